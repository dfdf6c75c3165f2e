package solver

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sextant/sextant/internal/core/limit"
)

// DefaultMaxMemory is the memory limit of a search that sets none: 2 GiB.
const DefaultMaxMemory = limit.DefaultMemory

const (
	maxWeight  = 1e6
	maxWorkers = 1024
)

// Options choose an algorithm and limit it. The zero value is A* on the calling
// goroutine, with no limit but [DefaultMaxMemory].
type Options struct {
	Algorithm Algorithm
	// Weight multiplies the heuristic of AStar, IDAStar and Beam, which makes the
	// first two faster and their cost at most Weight times the optimum. It is 1 or
	// more, and 1 by default. Anytime starts from it, by default from 3. Other
	// algorithms ignore it.
	Weight float64
	// Width is the number of states that Beam keeps at each depth, by default 1000.
	Width int
	// Shorten improves a solution that is not known to be optimal, for about as many
	// expansions again as it took to find, or 10,000 if that is more. They count
	// toward the limits, and at a limit the best so far is the result.
	Shorten bool
	// Workers is the number of goroutines that may call the puzzle's callbacks at once,
	// by default one, or else [AllCores]. The path, the counts and the error are those
	// of one worker, except that IDAStar's path and counts may vary. Workers call ahead
	// of the search, so a callback may be given a state more than once, or one that
	// the search then has no need of, and it must still return.
	//
	// BranchAndBound and Bidirectional have one worker, and so have all but IDAStar on a
	// grid or a graph. Each worker has its own instance of a script, and the search
	// goes on alone once a callback of that has a side effect.
	Workers int

	MaxNodes  int64         // expansions
	MaxMemory int64         // bytes that the search holds
	MaxCost   float64       // of a solution
	Timeout   time.Duration // of searching; a paused Search spends none

	// Partial asks, where no solution is found, for the path to the state with the
	// least estimate. A puzzle without a heuristic has none. On a grid it is the
	// path to the cell nearest a goal.
	Partial bool
	// StopAtGoal keeps Explore from going on past a goal, as a game ends when it is won.
	StopAtGoal bool

	// Progress, if not nil, is called about ten times a second, and whenever Anytime or
	// Shorten finds a better solution. Calls do not overlap.
	Progress func(Progress)
}

// Progress is a report from a search under way.
type Progress struct {
	Stats
	Open       int64   // states waiting
	LowerBound float64 // no solution costs less
	Solved     bool    // Anytime or Shorten has a solution,
	Cost       float64 // and this is its cost
	Improved   bool    // it has just been found

	// Task, if not empty, names slow work that the puzzle is doing for the search,
	// such as building a table, and Done and Total measure it. The rest is then zero.
	Task        string
	Done, Total int64
}

func (o Options) check() error {
	switch {
	case int(o.Algorithm) >= len(algorithms):
		return fmt.Errorf("unknown algorithm %v", o.Algorithm)
	case o.Weight != 0 && !(o.Weight >= 1 && o.Weight <= maxWeight):
		return fmt.Errorf("the weight must be from 1 to %.0f, not %v", maxWeight, o.Weight)
	case o.Width < 0:
		return fmt.Errorf("the width must be at least 1, not %d", o.Width)
	case o.Workers < 0 || o.Workers > maxWorkers && o.Workers != AllCores:
		return fmt.Errorf("the number of workers must be from 1 to %d, not %d", maxWorkers, o.Workers)
	case o.MaxNodes < 0 || o.MaxMemory < 0 || o.Timeout < 0 || !(o.MaxCost >= 0):
		return errors.New("a limit must be zero or more")
	}
	return nil
}

// meter returns a meter, not yet started, for the limits of checked options. It
// reports the counts and the puzzle's tasks to o.Progress.
func (o Options) meter(ctx context.Context) *limit.Meter {
	m := limit.Outer(ctx).Child(limit.Limits{MaxNodes: o.MaxNodes, MaxMemory: o.MaxMemory, Timeout: o.Timeout})
	if o.Progress != nil {
		m.Report = func() { o.report(m, Progress{Stats: measured(m)}) }
		m.Env.Progress = func(task string, done, total int64) {
			o.report(m, Progress{Task: task, Done: done, Total: total})
		}
	}
	return m
}

func (o Options) report(m *limit.Meter, p Progress) {
	m.Reporting.Lock()
	defer m.Reporting.Unlock()
	o.Progress(p)
}
