package store

import (
	"errors"
	"math"
	"slices"
	"unsafe"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/feature"
	"github.com/sextant/sextant/internal/core/limit"
)

// A generator is one goroutine's instance of the rules.
type generator[S, K any] interface {
	// neighbours returns the moves from a state, or to it, with their hashes. They are good
	// until the next call, unless keep has copied what they point to.
	neighbours(state S, backward bool) ([]emitted[S, K], error)
	keep(e *emitted[S, K], buffer []byte) []byte
	estimate(S) (float64, error)
	isGoal(S) (bool, error)
	Moves(core.State) ([]core.Move, error)
	features(state *S, key *K, out *feature.Set) error
	Speculate(on bool)
	Close()
}

// A call is one that a worker made, with the work of any inner searches.
type call struct {
	made  bool
	inner limit.Counts
}

type answer[T any] struct {
	call
	value T
}

// An expansion is what a worker found out about one state.
type expansion[S, K any] struct {
	goal  answer[bool]
	call              // of Successors
	edges []core.Edge // to None, where the graph did not hold the state
	// successors holds those states. With a key it holds the others too, for Adopt.
	successors []successor[S, K]
	bytes      []byte         // what they point to
	facts      []feature.Fact // and their facts

	// These are only for a Plan that is Whole.
	h    answer[float64]
	back *expansion[S, K]

	owner   *worker[S, K]
	charged int64
}

type successor[S, K any] struct {
	emitted[S, K]
	index int32
	h     answer[float64]
	goal  answer[bool]
	facts []feature.Fact // or nil, and the shape of the state
	shape uint64
	next  *expansion[S, K] // its own expansion, or nil
}

// recycle returns an expansion, if there is one, to its worker.
func (x *expansion[S, K]) recycle() {
	if x == nil {
		return
	}
	for i := range x.successors {
		x.successors[i].next.recycle()
	}
	x.back.recycle()
	x.owner.free = append(x.owner.free, x)
}

// A worker expands states during a round.
type worker[S, K any] struct {
	generator[S, K]
	graph   sharedGraph[S, K]
	keyed   bool
	plan    Plan
	meter   *limit.Meter // counts the inner searches of its callbacks
	account limit.Account
	free    []*expansion[S, K]
	set     feature.Set

	followed map[uint64]bool // the hashes of the new states expanded in this round
	quota    int             // how many more may be, below this job's state
	made     int

	_ [64]byte // keeps the next worker out of this one's cache lines
}

// maxFollowed bounds the expansions below one job's state.
const maxFollowed = 64

var errUnstable = errors.New("a callback gave two answers")

// ask makes a call, and makes it again if the plan says so.
func ask[S, K any, T comparable](w *worker[S, K], f func() (T, error)) (a answer[T], err error) {
	before := w.meter.Counts()
	if a.value, err = f(); err != nil {
		return a, err
	}
	a.call = call{true, w.meter.Counts().Minus(before)}
	if w.plan.Twice {
		if again, err := f(); err != nil || again != a.value {
			return a, errUnstable
		}
	}
	return a, nil
}

func (w *worker[S, K]) newExpansion() *expansion[S, K] {
	last := len(w.free) - 1
	if last < 0 {
		return &expansion[S, K]{owner: w}
	}
	x := w.free[last]
	w.free = w.free[:last]
	*x = expansion[S, K]{edges: x.edges[:0], successors: x.successors[:0], bytes: x.bytes[:0], facts: x.facts[:0], owner: w, charged: x.charged}
	return x
}

// expand makes the calls that the search will for a state. It goes on to the new
// successors whose priority is within bound, where the state's own g counts as 0.
func (w *worker[S, K]) expand(state S, bound float64) (_ *expansion[S, K], err error) {
	x := w.newExpansion()
	w.made++
	if !w.plan.TestsNew {
		if x.goal, err = ask(w, func() (bool, error) { return w.isGoal(state) }); err != nil || x.goal.value {
			return x, err
		}
	}
	if err := w.generate(state, false, x); err != nil {
		return nil, err
	}
	if w.plan.Features {
		if err := w.describe(x); err != nil {
			return nil, err
		}
	}
	if w.plan.Whole {
		if w.plan.Estimates {
			x.h, err = ask(w, func() (float64, error) { return w.estimate(state) })
		}
		if x.back = w.newExpansion(); err == nil {
			err = w.generate(state, true, x.back)
		}
		return x, err
	}
	// Of successors that tie, the search takes the last first.
	for i := len(x.successors) - 1; i >= 0; i-- {
		if s := &x.successors[i]; x.edges[s.index].To == core.None && s.cost <= math.MaxFloat64 {
			if err := w.evaluate(s, bound); err != nil {
				return nil, err
			}
		}
	}
	return x, nil
}

// generate gives an expansion its edges and successors.
func (w *worker[S, K]) generate(state S, backward bool, x *expansion[S, K]) error {
	var out []emitted[S, K]
	digest, err := ask(w, func() (digest uint64, err error) {
		out, err = w.neighbours(state, backward)
		for i := 0; w.plan.Twice && i < len(out); i++ {
			digest = hashWord(hashWord(digest^out[i].hash) ^ math.Float64bits(out[i].cost))
		}
		return digest, err
	})
	if err != nil {
		return err
	}
	x.call, x.edges = digest.call, slices.Grow(x.edges, len(out))[:len(out)]
	w.graph.locate(out, x.edges)
	kept := 0
	for _, edge := range x.edges {
		if w.keyed || edge.To == core.None {
			kept++
		}
	}
	if kept > cap(x.successors) { // append would leave as much again unused, and in garbage
		x.successors = make([]successor[S, K], 0, kept)
	}
	for i := range out {
		if w.keyed || x.edges[i].To == core.None {
			x.bytes = w.keep(&out[i], x.bytes)
			x.successors = append(x.successors, successor[S, K]{emitted: out[i], index: int32(i)})
		}
	}
	size := int64(unsafe.Sizeof(*x)) + int64(cap(x.bytes)) + int64(cap(x.edges))*sizeOf[core.Edge]() + int64(cap(x.successors))*sizeOf[successor[S, K]]()
	if size > x.charged {
		err, x.charged = w.account.Take(size-x.charged), size
	}
	return err
}

// evaluate makes the calls that the search will for a new state.
func (w *worker[S, K]) evaluate(s *successor[S, K], bound float64) (err error) {
	if w.plan.TestsNew {
		if s.goal, err = ask(w, func() (bool, error) { return w.isGoal(s.state) }); err != nil {
			return err
		}
	}
	if !w.plan.Estimates {
		return nil
	}
	if s.h, err = ask(w, func() (float64, error) { return w.estimate(s.state) }); err != nil {
		return err
	}
	bound -= w.plan.GWeight * s.cost
	if w.plan.HWeight > 0 && w.plan.HWeight*s.h.value <= bound && w.quota > 0 && !w.followed[s.hash] {
		w.quota, w.followed[s.hash] = w.quota-1, true
		s.next, err = w.expand(s.state, bound)
	}
	return err
}
