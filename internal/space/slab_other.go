//go:build !linux

package space

func preferHugePages([]byte) {}
