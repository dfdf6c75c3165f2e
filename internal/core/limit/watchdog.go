package limit

import (
	"context"
	"sync/atomic"
	"time"
)

// A Watchdog ends work that seems to hang. It counts the ticks that it sees and not
// the time on the clock, so a process that was suspended is not taken for one that hangs.
type Watchdog struct {
	ticks  atomic.Int64 // since the last Reset
	cancel context.CancelCauseFunc
}

// WithWatchdog returns a context that is cancelled with a cause once the process has
// run for about so long without a call of Reset. Stop must follow.
func WithWatchdog(ctx context.Context, patience time.Duration, cause error) (context.Context, *Watchdog) {
	const tick = 100 * time.Millisecond
	ctx, cancel := context.WithCancelCause(ctx)
	w := &Watchdog{cancel: cancel}
	go func() {
		ticker := time.NewTicker(tick)
		defer ticker.Stop()
		for {
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
				if w.ticks.Add(1) >= int64(patience/tick) {
					cancel(cause)
				}
			}
		}
	}()
	return ctx, w
}

// Reset says that the work has made progress. It is safe for concurrent use.
func (w *Watchdog) Reset() { w.ticks.Store(0) }

// Stop cancels the context.
func (w *Watchdog) Stop() { w.cancel(nil) }
