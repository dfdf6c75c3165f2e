package limit

import (
	"sync/atomic"
	"time"
)

// A Watchdog ends work that seems to hang. It counts the ticks that it sees and not the
// time on the clock, so a process that was suspended, as by Ctrl-Z, loses only one tick.
type Watchdog struct {
	ticks   atomic.Int64 // since the last Reset
	first   *time.Timer  // so that short work needs no goroutine
	stopped chan struct{}
}

// NewWatchdog calls expire once the process has run for about so long without a call of Reset.
func NewWatchdog(patience time.Duration, expire func()) *Watchdog {
	const tick = 100 * time.Millisecond
	w := &Watchdog{stopped: make(chan struct{})}
	w.first = time.AfterFunc(tick, func() {
		for w.ticks.Add(1) < int64(patience/tick) {
			select {
			case <-w.stopped:
				return
			case <-time.After(tick):
			}
		}
		expire()
	})
	return w
}

// Reset says that the work has made progress. It is safe for concurrent use.
func (w *Watchdog) Reset() { w.ticks.Store(0) }

// Stop says that the work has ended. It must be called once.
func (w *Watchdog) Stop() {
	w.first.Stop()
	close(w.stopped)
}
