//go:build !linux

package command

// machineMemory assumes a modest machine where it cannot ask.
func machineMemory() int64 { return 6 << 30 }

func spareAddresses() {}
