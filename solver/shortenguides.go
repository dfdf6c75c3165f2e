package solver

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/feature"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/store"
	"github.com/sextant/sextant/solver/internal/novelty"
	"github.com/sextant/sextant/solver/internal/openlist"
)

// A guide is a best-first walk that chooses states for a shortener to expand.
type guide struct {
	shortener *shortener
	newOrder  func(*shortener, *limit.Account) (order, error)
	orders    int
	// It begins again once the solution costs less than this share of what it did.
	restartBelow float64

	order   order
	cost    float64 // of the solution when it began
	list    *openlist.Alternation
	depths  store.Column[int32] // in moves from where it began, plus one; 0 if not met
	account limit.Account
}

// An order ranks the states that a guide meets.
type order struct {
	first  []core.ID // the states at which it begins
	rating *rating   // that learns from the moves followed, or nil
	// priorities gives a state one that is not negative for each of the guide's orders.
	priorities func(id core.ID, depth int32) ([3]float64, error)
}

// newGuides returns the guides in their turns. The first also has the last turn.
func (s *shortener) newGuides() []*guide {
	near := &guide{shortener: s, newOrder: newNearOrder, orders: 1, restartBelow: 1}
	rare := &guide{shortener: s, newOrder: newRareOrder, orders: 3, restartBelow: 0.6}
	if !s.model.HasHeuristic {
		return []*guide{near, rare, rare}
	}
	weighted := &guide{shortener: s, newOrder: newWeightedOrder, orders: 1, restartBelow: 0.95}
	return []*guide{near, weighted, rare, weighted}
}

// resume readies the guide for a turn.
func (g *guide) resume() (err error) {
	s := g.shortener
	if g.list != nil && !core.Cheaper(s.best(), g.restartBelow*g.cost) {
		return nil
	}
	g.account.Close()
	g.account.Budget, g.cost = s.account.Budget, s.best()
	g.list, g.depths = openlist.NewAlternation(g.orders, s.meter, &g.account), store.NewColumn[int32](&g.account)
	g.order, err = g.newOrder(s, &g.account)
	for i := 0; i < len(g.order.first) && err == nil; i++ {
		err = g.meet(g.order.first[i], 1)
	}
	return err
}

// follow meets the successors of a state.
func (g *guide) follow(id core.ID) error {
	if t := g.order.rating; t != nil {
		if err := t.leave(g.shortener.run, id); err != nil {
			return err
		}
	}
	for next := range g.shortener.known.Successors(id) {
		if err := g.meet(next, g.depths.Get(id)+1); err != nil {
			return err
		}
	}
	return nil
}

func (g *guide) meet(id core.ID, depth int32) error {
	if g.depths.Get(id) != 0 || !g.shortener.promising(id) {
		return nil
	}
	*g.depths.Ensure(id) = depth
	if h, err := g.shortener.estimate(id); err != nil || math.IsInf(h, 1) {
		return err
	}
	priorities, err := g.order.priorities(id, depth)
	if err != nil {
		return err
	}
	var keys [len(priorities)]uint32
	for i, p := range priorities {
		keys[i] = math.Float32bits(float32(min(p, math.MaxFloat32)))
	}
	return g.list.Add(id, keys[:g.orders])
}

// nearOrder looks for shortcuts. It spreads out from the solution, and prefers a state
// that differs in few facts from a waypoint on it, and is cheaper to reach.
type nearOrder struct {
	*shortener
	waypoints []waypoint
	holders   map[uint64]uint64 // for each fact, a bit for each waypoint that has it
	facts     feature.Set
}

type waypoint struct {
	cost  float64
	facts int
}

const maxWaypoints = 64

func newNearOrder(s *shortener, account *limit.Account) (order, error) {
	o, route := &nearOrder{shortener: s, holders: map[uint64]uint64{}}, s.known.Best()
	n := min(len(route), maxWaypoints)
	for i := range n {
		id := route[(i+1)*len(route)/n-1]
		if err := s.describeState(id, &o.facts); err != nil {
			return order{}, err
		}
		for _, f := range o.facts.Facts {
			o.holders[f.Unordered] |= 1 << i
		}
		o.waypoints = append(o.waypoints, waypoint{s.known.Cost(id), len(o.facts.Facts)})
	}
	const bytesPerFact = 40
	return order{first: route, priorities: o.priorities}, account.Take(bytesPerFact * int64(len(o.holders)))
}

func (o *nearOrder) priorities(id core.ID, depth int32) ([3]float64, error) {
	err := o.describeState(id, &o.facts)
	// A fact that most waypoints have is counted for all, and taken back from the others.
	var shared [maxWaypoints]int
	sharedByAll, all := 0, uint64(1)<<len(o.waypoints)-1
	for _, f := range o.facts.Facts {
		holders, change := o.holders[f.Unordered], 1
		if 2*bits.OnesCount64(holders) > len(o.waypoints) {
			sharedByAll, holders, change = sharedByAll+1, all&^holders, -1
		}
		for ; holders != 0; holders &= holders - 1 {
			shared[bits.TrailingZeros64(holders)] += change
		}
	}
	least, cost := math.MaxInt32, o.known.Cost(id)
	for i, w := range o.waypoints {
		if core.Cheaper(cost, w.cost) {
			least = min(least, w.facts+len(o.facts.Facts)-2*(sharedByAll+shared[i]))
		}
	}
	return [3]float64{float64(max(least, 0)) + float64(depth)}, err
}

// newRareOrder looks for another way altogether. It is novelty search from the start, with
// a price on rarity: a state may cost a fifth of the solution more for being twice as rare.
func newRareOrder(s *shortener, account *limit.Account) (order, error) {
	t, price := &rating{rater: novelty.NewRater(account)}, s.best()/5
	return order{first: s.starts, rating: t, priorities: func(id core.ID, _ int32) (priorities [3]float64, err error) {
		if err := s.describeState(id, &t.facts); err != nil {
			return priorities, err
		}
		r, err := t.rate(0)
		for i, rarity := range []uint64{r.InShape, r.InScene, r.Unordered} {
			priorities[i] = s.known.Cost(id)/price + halvings(rarity)
		}
		return priorities, err
	}}, nil
}

// newWeightedOrder is weighted A* from the start. Its weight is the one by which the start's
// estimate would be the solution's cost, so it falls as that does.
func newWeightedOrder(s *shortener, _ *limit.Account) (order, error) {
	const maxWeight = 4
	h, err := s.estimate(s.known.Best()[0])
	weight := min(s.best()/cmp.Or(h, 1), maxWeight)
	return order{first: s.starts, priorities: func(id core.ID, _ int32) ([3]float64, error) {
		h, err := s.estimate(id)
		return [3]float64{s.known.Cost(id) + float64(weight*h)}, err
	}}, err
}
