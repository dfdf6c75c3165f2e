package limit

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestWatchdogCountsFromTheLastReset(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began, expired := time.Now(), make(chan struct{})
		watchdog := NewWatchdog(time.Second, func() { close(expired) })
		defer watchdog.Stop()
		time.Sleep(850 * time.Millisecond)
		watchdog.Reset()
		<-expired
		if took := time.Since(began); took != 1800*time.Millisecond {
			t.Errorf("it expired after %v", took)
		}
	})
}

func TestStoppedWatchdogDoesNotExpire(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, work := range []time.Duration{0, 850 * time.Millisecond} {
			watchdog := NewWatchdog(time.Second, func() { t.Errorf("it expired after work of %v", work) })
			time.Sleep(work)
			watchdog.Stop()
			time.Sleep(time.Minute)
		}
	})
}
