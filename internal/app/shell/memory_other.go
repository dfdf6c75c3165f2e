//go:build !linux

package shell

// machineMemory assumes a modest machine where it cannot ask.
func machineMemory() int64 { return 6 << 30 }

func limitMallocArenas() {}
