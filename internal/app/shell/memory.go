package shell

import (
	"runtime"
	"runtime/debug"
)

// limitRuntime keeps the process's garbage in proportion to the memory that a
// command may use, and its threads to the workers, unless those are 0.
func limitRuntime(memory int64, workers int) (undo func(freeMemory bool)) {
	const overhead = 64 << 20
	before, cores := debug.SetMemoryLimit(-1), runtime.GOMAXPROCS(0)
	debug.SetMemoryLimit(min(memory+memory/4+overhead, before))
	if workers > 0 {
		runtime.GOMAXPROCS(min(workers, cores))
	}
	return func(freeMemory bool) {
		debug.SetMemoryLimit(before)
		if workers > 0 {
			runtime.GOMAXPROCS(cores)
		}
		if freeMemory {
			debug.FreeOSMemory()
		}
	}
}
