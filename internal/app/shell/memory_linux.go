package shell

import (
	"math"
	"os"
	"syscall"
)

// machineMemory returns the most that this process could hold: the least of
// the machine's memory, its control group's, and what is left under ulimit -v.
func machineMemory() int64 {
	root := os.DirFS("/")
	least := cgroupLimit(root)
	var info syscall.Sysinfo_t
	if syscall.Sysinfo(&info) == nil {
		least = min(least, uint64(info.Totalram)*uint64(info.Unit)) //nolint:unconvert // 32 bits on some machines
	}
	if pages, ok := numberAfter(root, "proc/self/statm", ""); ok && addressLimit() < math.MaxInt64 {
		// The heap takes addresses in large steps and never returns any, so it needs
		// far more of them than of memory.
		used := pages*uint64(os.Getpagesize()) + 128<<20
		least = min(least, (addressLimit()-min(addressLimit(), used))/2)
	}
	return int64(least)
}

func addressLimit() uint64 {
	limit := syscall.Rlimit{Cur: math.MaxUint64}
	_ = syscall.Getrlimit(syscall.RLIMIT_AS, &limit) // if it fails, there is no known limit
	return limit.Cur
}

// limitMallocArenas starts the program again if ulimit -v is set. Where it is linked
// with the C library, that would otherwise take 64 MiB of addresses for each thread.
func limitMallocArenas() {
	const setting = "MALLOC_ARENA_MAX"
	if addressLimit() < math.MaxInt64 && os.Getenv(setting) == "" {
		_ = syscall.Exec("/proc/self/exe", os.Args, append(os.Environ(), setting+"=1")) // or else go on as it is
	}
}
