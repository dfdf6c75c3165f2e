package batch

import (
	"context"
	"runtime"
	"testing"
)

func TestALargeCaseLeavesItsMemoryToTheNext(t *testing.T) {
	const size = 2 * largeHeap
	err := Run(t.Context(), 3, 1, func(context.Context, int64) uint64 {
		var before runtime.MemStats
		runtime.ReadMemStats(&before)
		held := make([]byte, size)
		runtime.GC() // which sets the next one at twice this
		runtime.KeepAlive(held)
		return before.HeapAlloc
	}, func(left uint64) error {
		if left >= size {
			t.Errorf("a case began with %d bytes on the heap", left)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
