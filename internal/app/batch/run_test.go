package batch

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sextant/sextant/internal/core/limit"
)

func TestRunKeepsOrderAndStreams(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		seconds := []time.Duration{3, 1, 1, 5, 1}
		begin := time.Now()
		var order []int64
		var times []time.Duration
		err := Run(t.Context(), 5, 2, func(_ context.Context, i int64) int64 {
			time.Sleep(seconds[i] * time.Second)
			return i
		}, func(i int64) error {
			order, times = append(order, i), append(times, time.Since(begin)/time.Second)
			return nil
		})
		if err != nil || !slices.Equal(order, []int64{0, 1, 2, 3, 4}) || !slices.Equal(times, []time.Duration{3, 3, 3, 7, 7}) {
			t.Errorf("reported %v at seconds %d: %v", order, times, err)
		}
	})
}

func TestRunReportsAllItBeganBeforeCancelling(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		var begun atomic.Int64
		reported := int64(0)
		err := Run(ctx, math.MaxInt64, 3, func(ctx context.Context, i int64) int64 {
			if begun.Add(1); i == 0 {
				<-ctx.Done()
			}
			return i
		}, func(i int64) error {
			if i != reported {
				t.Errorf("case %d came in place %d", i, reported)
			}
			reported++
			return nil
		})
		if err != nil || reported != begun.Load() || reported < lookahead || reported > lookahead+3 {
			t.Errorf("began %d and reported %d: %v", begun.Load(), reported, err)
		}
	})
}

func TestRunStopsWhenOutputFails(t *testing.T) {
	closed, calls := errors.New("closed"), 0
	err := Run(t.Context(), math.MaxInt64, 2, func(_ context.Context, i int64) int64 { return i },
		func(int64) error { calls++; return closed })
	if !errors.Is(err, closed) || calls != 1 {
		t.Errorf("%d reports, then %v", calls, err)
	}
}

func TestMemoryGivesTheSameResultsToAnyNumberOfWorkers(t *testing.T) {
	const total = 1000
	need := func(i int64) int64 { return i * 37 % 1200 }
	for _, workers := range []int{1, 2, 7} {
		memory := &Memory{Total: total, Workers: workers}
		var lent atomic.Int64
		_ = Run(t.Context(), 200, workers, func(_ context.Context, i int64) (fits bool) {
			memory.WithShare(func(share int64) error {
				defer lent.Add(-share)
				if now := lent.Add(share); now > total {
					t.Errorf("%d workers hold %d", workers, now)
				}
				time.Sleep(10 * time.Microsecond)
				if fits = need(i) <= share; !fits {
					return &limit.MemoryError{}
				}
				return nil
			})
			if fits != (need(i) <= total) {
				t.Errorf("%d workers: a case that needs %d got %v", workers, need(i), fits)
			}
			return fits
		}, func(bool) error { return nil })
	}
}
