package command

import (
	"math"
	"os"
	"strconv"
	"strings"
	"syscall"
)

// machineMemory returns the most that this process could hold: the least of
// the machine's memory, its container's, and what is left under ulimit -v.
func machineMemory() int64 {
	least := uint64(math.MaxInt64)
	var info syscall.Sysinfo_t
	if syscall.Sysinfo(&info) == nil {
		least = min(least, uint64(info.Totalram)*uint64(info.Unit)) //nolint:unconvert // 32 bits on some machines
	}
	for _, path := range []string{"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"} {
		if limit, ok := firstNumber(path); ok {
			least = min(least, limit)
		}
	}
	var addresses syscall.Rlimit
	if pages, ok := firstNumber("/proc/self/statm"); ok && syscall.Getrlimit(syscall.RLIMIT_AS, &addresses) == nil {
		least = min(least, addresses.Cur-min(addresses.Cur, pages*uint64(os.Getpagesize())))
	}
	return int64(least)
}

func firstNumber(path string) (uint64, bool) {
	text, _ := os.ReadFile(path)
	word, _, _ := strings.Cut(strings.TrimSpace(string(text)), " ")
	n, err := strconv.ParseUint(word, 10, 64)
	return n, err == nil
}
