package limit

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestWatchdogCountsFromTheLastReset(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hung, began := errors.New("hung"), time.Now()
		ctx, watchdog := WithWatchdog(t.Context(), time.Second, hung)
		defer watchdog.Stop()
		time.Sleep(850 * time.Millisecond)
		watchdog.Reset()
		<-ctx.Done()
		if took := time.Since(began); took != 1800*time.Millisecond || !errors.Is(context.Cause(ctx), hung) {
			t.Errorf("it ended after %v with %v", took, context.Cause(ctx))
		}
	})
}
