// Package generate searches for harder levels near a given one. It alters the
// characters of a level, and has the game's script load and solve the result, so
// it knows nothing of any one game.
//
// It is an evolutionary search. Each try alters one of the hardest levels so far,
// and a level competes for its place only with those that are like it, which keeps
// the search from closing in on one idea.
package generate

import (
	"cmp"
	"context"
	"errors"
	"math/bits"
	"math/rand/v2"
	"sync"

	"github.com/sextant/sextant/internal/app/audit"
	"github.com/sextant/sextant/internal/app/batch"
	"github.com/sextant/sextant/internal/text/pack"
	"github.com/sextant/sextant/solver"
)

// Without Options.Tries a run makes UsualTries, and then goes on to MostTries for
// as long as it has too few levels.
const (
	UsualTries = 2_000
	MostTries  = 100_000
)

const (
	// Without a limit on expansions, a search may make nodeFactor times as many as
	// the given level needs, and at least leastNodes.
	leastNodes, nodeFactor = 5_000, 4
	// inFlight is how many tries are under way at once. Each is drawn up from the
	// results of all but the last inFlight before it, whichever worker is the faster.
	inFlight = 32
	// leastPopulation is the fewest levels that the search climbs from.
	leastPopulation = 16
	// After so many draws without a new level, there is taken to be none.
	drawsPerShard, mostDraws = 500, 100_000
)

// Options say how levels may be altered, and which are wanted.
type Options struct {
	Pieces string // are moved, added and removed
	Move   string // are only moved
	Floor  rune   // stands where no piece does; with 0, pieces only change places

	Keep    int
	Require []string // events that every solution must have
	Unique  bool     // there must be one cheapest solution
	MinCost float64
	Known   []pack.Level // levels that are not to be found again

	Seed    uint64
	Tries   int64
	Shard   batch.Shard // no two shards try the same level
	Workers int
	// Search has the limits of each search, but MaxMemory is shared by the workers.
	Search solver.Options
	// Progress, if not nil, is called after each try.
	Progress func(*Result)
}

// A Result is what a run has found.
type Result struct {
	// Levels are the hardest that meet the options, from the easiest up.
	Levels []Level
	// From is the cost of the given level, or +Inf if it has no solution.
	From float64
	// Warnings are of mistakes in the script, as the given level shows them.
	Warnings []string

	Tries                                int64
	Unsolvable, Refused, TooBig, Stalled int64
	// FirstError is the script's first error on an altered level.
	FirstError error
	// FirstStalled is the first level on which the script did not return.
	FirstStalled string
	// MaxNodes is the limit that levels were TooBig for, if not that on memory.
	MaxNodes int64
	// Exhausted is true if the run ended because it could think of nothing new to try.
	Exhausted bool
	// KeyUnused is true if some searches did without the puzzle's key, as those for events do.
	KeyUnused bool
	// Overestimates is true if the heuristic hid the cheapest solution of some level.
	Overestimates bool
}

// A Level is one that was found.
type Level struct {
	Text  string   `json:"text"`
	Cost  float64  `json:"cost"`
	Moves []string `json:"moves"` // of a cheapest solution
}

// A run is one call of Run.
type run struct {
	Options
	game   audit.Game
	origin pack.Level
	layout *layout
	memory batch.Memory

	// The rest belongs to the goroutine that draws up the tries.
	random *rand.Rand
	tried  map[uint64]bool
	// wanted has the levels that meet the options, but perhaps for their cost, and
	// flawed has the others, from which a wanted one may yet come.
	wanted, flawed population
	result         Result
}

// Run searches from a level. If ctx ends it early, it returns what it has found beside
// the error. Otherwise its result depends on neither the clock nor Workers.
func Run(ctx context.Context, g audit.Game, origin pack.Level, o Options) (Result, error) {
	layout, err := newLayout(origin.Grid(), o)
	if err != nil {
		return Result{}, err
	}
	o.Workers = min(max(o.Workers, 1), inFlight)
	size := max(2*o.Keep, leastPopulation)
	r := &run{
		Options: o, game: g, origin: origin, layout: layout, tried: map[uint64]bool{},
		random: rand.New(rand.NewPCG(o.Seed, uint64(max(o.Shard.K, 1)))),
		wanted: population{size: size, layout: layout}, flawed: population{size: size, layout: layout},
	}
	r.memory.Total, r.memory.Workers = cmp.Or(o.Search.MaxMemory, solver.DefaultMaxMemory), o.Workers
	for _, level := range append([]pack.Level{origin}, o.Known...) {
		r.tried[hash(level.Text)] = true
	}
	if err := r.begin(ctx); err != nil {
		return Result{}, err
	}
	err = r.climb(ctx)
	return r.result, err
}

// climb keeps inFlight tries under way, and takes their results in order.
func (r *run) climb(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	jobs := make(chan *candidate, inFlight)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer close(jobs)
	defer cancel()
	for range r.Workers {
		workers.Go(func() {
			for c := range jobs {
				r.evaluate(ctx, c)
				close(c.done)
			}
		})
	}
	var pending []*candidate
	for !r.finished() {
		for len(pending) < inFlight && ctx.Err() == nil {
			c := r.propose()
			if c == nil {
				break
			}
			jobs <- c
			pending = append(pending, c)
		}
		if len(pending) == 0 {
			r.result.Exhausted = ctx.Err() == nil
			return ctx.Err()
		}
		if <-pending[0].done; ctx.Err() != nil {
			return ctx.Err()
		}
		r.record(pending[0])
		if pending = pending[1:]; r.Progress != nil {
			r.Progress(&r.result)
		}
	}
	return nil
}

func (r *run) finished() bool {
	if r.Tries > 0 {
		return r.result.Tries >= r.Tries
	}
	return r.result.Tries >= MostTries || r.result.Tries >= UsualTries && len(r.result.Levels) == r.Keep
}

// propose returns a level of this shard that has not been tried, or nil if none comes up.
func (r *run) propose() *candidate {
	shards, share := uint64(max(r.Shard.N, 1)), uint64(max(r.Shard.K, 1)-1)
	for draw := range min(drawsPerShard*shards, mostDraws) {
		// Where the nearest levels are tried or are another shard's, it looks further:
		// by one more edit each time that the draws have doubled.
		chars := r.layout.alter(r.random, r.parent().chars, 1+bits.Len64(draw/32))
		text := r.layout.text(chars)
		if h := hash(text); h%shards == share && !r.tried[h] {
			r.tried[h] = true
			return &candidate{
				Level: Level{Text: text}, chars: chars, done: make(chan struct{}),
				threshold: min(r.wanted.threshold(), r.flawed.threshold()), wantedThreshold: r.wanted.threshold(),
			}
		}
	}
	return nil
}

// parent picks a level to alter, mostly from the wanted ones.
func (r *run) parent() *candidate {
	if len(r.wanted.members) == 0 || r.flawed.best() > 0 && r.random.IntN(4) == 0 {
		return r.flawed.pick(r.random)
	}
	return r.wanted.pick(r.random)
}

// record takes in the result of a try.
func (r *run) record(c *candidate) {
	r.result.Tries++
	r.result.Overestimates = r.result.Overestimates || c.overestimates
	switch {
	case errors.Is(c.err, solver.ErrNoPath):
		r.result.Unsolvable++
		r.flawed.offer(c) // with nothing better, the search wanders through these
	case errors.Is(c.err, audit.ErrStalled):
		r.result.Stalled++
		r.result.FirstStalled = cmp.Or(r.result.FirstStalled, c.Text)
	case audit.GaveUp(c.err):
		r.result.TooBig++
	case c.err != nil:
		r.result.Refused++
		r.result.FirstError = cmp.Or(r.result.FirstError, c.err)
	case c.verdict == flawed:
		r.flawed.offer(c)
	case c.verdict == wanted && r.wanted.offer(c):
		// A newcomer can drive out several that are like it. The pack never shrinks for that.
		if levels := r.wanted.hardest(r.Keep, r.MinCost); len(levels) >= len(r.result.Levels) {
			r.result.Levels = levels
		}
	}
}
