package pattern

import (
	"cmp"
	"container/heap"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/store"
)

// A backwardSearch is Dijkstra's algorithm, backwards from the goal over abstract states
// of type K. All the states of one cost are expanded at once, in parallel, and
// nothing is settled meanwhile, so the workers need no locks.
type backwardSearch[K any] struct {
	plan    *Plan
	env     *limit.Env
	account *limit.Account
	task    string
	total   int64 // states, or 0 if that is not known

	// settle gives a state its level, unless it has one.
	settle func(K, level) (isNew bool)
	expand func(*worker[K], K) error
	sizeOf func(K) int64
	keeps  bool // a state still takes its size once it is settled

	workers  []*worker[K]
	waiting  map[float64][][]K
	queue    costHeap // the keys of waiting
	done     atomic.Int64
	reported time.Time
	mutex    sync.Mutex // guards that and the account
}

// chunk is how many states a worker takes at a time.
const chunk = 512

type worker[K any] struct {
	*backwardSearch[K]
	rules Rules
	state []byte
	batch core.Batch
	found []costGroup[K]
	size  int64 // of those, not yet claimed
}

// groupSize is roughly what a costGroup takes while it waits, beside its states.
const groupSize = 128

// A costGroup lists the states that a move of some cost leads from.
type costGroup[K any] struct {
	cost   float64
	states []K
}

func (w *worker[K]) predecessors() error {
	w.batch.Reset()
	if err := w.rules.Predecessors(w.state, &w.batch); err != nil {
		return err
	}
	for _, move := range w.batch.Moves {
		if !(move.Cost >= 0) {
			return fmt.Errorf("a move to %s costs %v; a cost must be zero or more", w.plan.spec.Label(w.state), move.Cost)
		}
	}
	return nil
}

func (w *worker[K]) record(state K, cost float64) {
	w.size += w.sizeOf(state)
	// Looking at only the latest few keeps this quick where costs are many.
	for i := len(w.found) - 1; i >= max(len(w.found)-16, 0); i-- {
		if o := &w.found[i]; o.cost == cost {
			o.states = append(o.states, state)
			return
		}
	}
	w.size += groupSize
	w.found = append(w.found, costGroup[K]{cost, []K{state}})
}

// run returns the cost of each level.
func (s *backwardSearch[K]) run(goal K) (costs []float64, err error) {
	for range max(s.plan.spec.Workers, 1) {
		w := &worker[K]{backwardSearch: s, rules: s.plan.spec.Open()}
		defer w.rules.Close()
		s.workers = append(s.workers, w)
	}
	s.waiting, s.queue = map[float64][][]K{0: {{goal}}}, costHeap{0}
	for len(s.queue) > 0 {
		cost := heap.Pop(&s.queue).(float64)
		lists := s.waiting[cost]
		delete(s.waiting, cost)
		// Past the last level, dearer states get its cost.
		grown := costs
		if n := len(costs); n == 0 || n < math.MaxUint16 && core.Cheaper(costs[n-1], cost) {
			grown = append(costs, cost)
		}
		layer, err := s.settleAll(lists, level(len(grown)))
		if err == nil && len(layer) > 0 {
			costs, err = grown, s.expandAll(layer, cost)
		}
		if err != nil {
			return nil, err
		}
	}
	return costs, nil
}

// settleAll settles the states that have waited, and returns those that were new.
func (s *backwardSearch[K]) settleAll(lists [][]K, l level) (layer []K, err error) {
	freed := groupSize * int64(len(lists))
	for _, list := range lists {
		for part := range slices.Chunk(list, 16*chunk) {
			for _, state := range part {
				isNew := s.settle(state, l)
				if isNew {
					layer = append(layer, state)
				}
				if !isNew || !s.keeps {
					freed += s.sizeOf(state)
				}
			}
			if err := s.env.Interrupted(); err != nil {
				return nil, err
			}
		}
	}
	return layer, s.account.Take(-min(freed, s.account.Held()))
}

func (s *backwardSearch[K]) expandAll(layer []K, cost float64) error {
	var next atomic.Int64
	var halt atomic.Bool
	err := core.Concurrently(s.workers[:min(len(s.workers), 1+len(layer)/chunk)], &halt, func(w *worker[K]) error {
		for {
			from := int(next.Add(chunk)) - chunk
			if err := w.checkIn(); err != nil || halt.Load() || from >= len(layer) {
				return err
			}
			if err := w.expandEach(layer[from:min(from+chunk, len(layer))]); err != nil {
				return err
			}
		}
	})
	if err != nil {
		return err
	}
	return s.collect(cost)
}

// checkIn is called between chunks. It claims the worker's memory, and reports progress.
func (w *worker[K]) checkIn() (err error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	err, w.size = cmp.Or(w.env.Interrupted(), w.account.Take(w.size)), 0
	if w.env.Progress != nil && time.Since(w.reported) > time.Second/10 {
		w.env.Progress(w.task, w.done.Load(), w.total)
		w.reported = time.Now()
	}
	return err
}

func (w *worker[K]) expandEach(states []K) (err error) {
	defer store.Catch(&err)
	for _, state := range states {
		if err := w.expand(w, state); err != nil {
			return err
		}
		if w.size > w.env.Memory.Limit {
			return &limit.MemoryError{Limit: w.env.Memory.Limit}
		}
	}
	w.done.Add(int64(len(states)))
	return nil
}

// collect queues what the workers found beside states of some cost.
func (s *backwardSearch[K]) collect(cost float64) error {
	for _, w := range s.workers {
		for i, o := range w.found {
			if i%chunk == chunk-1 {
				if err := s.env.Interrupted(); err != nil {
					return err
				}
			}
			total := min(cost+o.cost, math.MaxFloat64)
			if s.waiting[total] == nil {
				heap.Push(&s.queue, total)
			}
			s.waiting[total] = append(s.waiting[total], o.states)
		}
		w.found = nil
	}
	return nil
}

type costHeap []float64

func (h costHeap) Len() int           { return len(h) }
func (h costHeap) Less(i, j int) bool { return h[i] < h[j] }
func (h costHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *costHeap) Push(cost any)     { *h = append(*h, cost.(float64)) }

func (h *costHeap) Pop() (cost any) {
	*h, cost = (*h)[:len(*h)-1], (*h)[len(*h)-1]
	return cost
}
