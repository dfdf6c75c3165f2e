package core

import (
	"sync"
	"sync/atomic"
)

// Concurrently runs work for each worker in a goroutine, and waits for them all. The first
// to fail sets halt, for the others to notice, and its error or panic is the caller's.
func Concurrently[W any](workers []W, halt *atomic.Bool, work func(W) error) (first error) {
	var (
		group    sync.WaitGroup
		once     sync.Once
		panicked any
	)
	for _, w := range workers {
		group.Go(func() {
			var err error
			defer func() {
				if r := recover(); r != nil || err != nil {
					once.Do(func() { first, panicked = err, r })
					halt.Store(true)
				}
			}()
			err = work(w)
		})
	}
	if group.Wait(); panicked != nil {
		panic(panicked)
	}
	return first
}
