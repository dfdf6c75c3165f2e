package batch

import (
	"runtime"
	"runtime/metrics"
	"sync/atomic"
)

// A collector frees what a large case has left, so that the next can use that memory.
// Go's own collector would wait for the heap to double.
type collector struct {
	allocated atomic.Uint64 // by the process, at the last collection
}

const largeHeap = 24 << 20

// afterCase collects garbage if the heap is large and much of it is new. So the cost is
// in proportion to what cases allocate, however large the puzzle that they share.
func (c *collector) afterCase() {
	samples := [...]metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/heap/allocs:bytes"}}
	before := c.allocated.Load()
	metrics.Read(samples[:])
	heap, allocated := samples[0].Value.Uint64(), samples[1].Value.Uint64()
	if heap > largeHeap && allocated-before > heap/4 && c.allocated.CompareAndSwap(before, allocated) {
		runtime.GC()
	}
}
