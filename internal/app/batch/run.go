package batch

import (
	"context"
	"errors"
	"sync"

	"github.com/sextant/sextant/internal/core/limit"
)

// lookahead is how many results may wait for a slow case before them.
const lookahead = 4096

// Run solves cases 0 to count-1 on several goroutines, and reports each result
// on the caller's as soon as all before it are reported. Once ctx is done no
// case is begun, but those begun are still reported. An error from report ends
// the run.
func Run[R any](ctx context.Context, count int64, workers int, solve func(context.Context, int64) R, report func(R) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	type job struct {
		index  int64
		result chan R
	}
	jobs, begun := make(chan job), make(chan job, lookahead)
	var garbage collector
	var running sync.WaitGroup
	defer running.Wait()
	for range workers {
		running.Go(func() {
			for j := range jobs {
				j.result <- solve(ctx, j.index)
				garbage.afterCase()
			}
		})
	}
	running.Go(func() {
		defer close(jobs)
		defer close(begun)
		for i := int64(0); i < count && ctx.Err() == nil; i++ {
			j := job{i, make(chan R, 1)}
			select {
			case jobs <- j:
				begun <- j
			case <-ctx.Done():
			}
		}
	})
	var err error
	for j := range begun {
		if result := <-j.result; err == nil {
			if err = report(result); err != nil {
				cancel()
			}
		}
	}
	return err
}

// Memory divides one limit between workers, such that no case fails for want
// of memory that it would have had alone.
type Memory struct {
	Total   int64
	Workers int

	turns sync.RWMutex
}

// WithShare calls try with one worker's share. If that ends in a *limit.MemoryError,
// WithShare waits for the other workers to pause and calls it again with the total.
func (m *Memory) WithShare(try func(share int64) error) {
	holding := func(lock sync.Locker, share int64) (outgrown bool) {
		lock.Lock()
		defer lock.Unlock()
		_, outgrown = errors.AsType[*limit.MemoryError](try(share))
		return outgrown
	}
	if holding(m.turns.RLocker(), max(m.Total/int64(m.Workers), 1)) && m.Workers > 1 {
		holding(&m.turns, m.Total)
	}
}
