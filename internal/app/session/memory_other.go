//go:build !linux

package session

// machineMemory assumes a modest machine where it cannot ask.
func machineMemory() int64 { return 6 << 30 }

func spareAddresses() {}
