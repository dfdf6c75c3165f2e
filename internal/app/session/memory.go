package session

import (
	"errors"
	"regexp"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	"github.com/sextant/sextant/internal/app/term"
)

// defaultMemory is the limit where none is given: 3 GiB, or less where that
// would crowd the machine.
func defaultMemory() int64 { return min(3<<30, max(machineMemory()/2, 16<<20)) }

// memoryLimit returns --max-memory, or less where the process could not hold
// that much: running out for real cannot be recovered from.
func (c *call) memoryLimit() int64 {
	given := int64(c.flags.maxMemory)
	if given == 0 {
		return defaultMemory()
	}
	if most := max(machineMemory()/4*3, defaultMemory()); given > most {
		c.notef("note: --max-memory is lowered to %s, to fit what this process may use", term.Bytes(most))
		return most
	}
	return given
}

// fitRuntime keeps the process's garbage in proportion to --max-memory, and its
// threads to --workers. It returns the function that undoes this.
func (c *call) fitRuntime() (undo func()) {
	if !c.config.Standalone {
		return func() {}
	}
	const overhead = 64 << 20
	limit := c.options.MaxMemory + c.options.MaxMemory/4 + overhead
	if c.paused != nil {
		limit += c.paused.Stats().Memory
	}
	before := debug.SetMemoryLimit(-1)
	debug.SetMemoryLimit(min(limit, before))
	cores := runtime.GOMAXPROCS(0)
	if c.flags.workers > 0 {
		runtime.GOMAXPROCS(min(c.flags.workers, cores))
	}
	return func() {
		debug.SetMemoryLimit(before)
		if c.flags.workers > 0 {
			runtime.GOMAXPROCS(cores)
		}
		if c.repl && time.Since(c.began) > slow {
			debug.FreeOSMemory() // a prompt may sit idle for hours
		}
	}
}

// A byteSize is a flag such as 512MiB.
type byteSize int64

func (b *byteSize) Type() string { return "SIZE" }

func (b *byteSize) String() string {
	if *b == 0 {
		return "0"
	}
	return term.Bytes(int64(*b))
}

func (b *byteSize) Set(text string) error {
	parts := regexp.MustCompile(`^([0-9.]+) *([kmgt]?)(i?b?)$`).FindStringSubmatch(strings.ToLower(text))
	if parts == nil {
		return errors.New("write a size such as 512MiB or 2GiB")
	}
	size, err := strconv.ParseFloat(parts[1], 64)
	step := 1024.0
	if parts[3] == "b" {
		step = 1000
	}
	for range strings.Index("kmgt", parts[2]) + len(parts[2]) {
		size *= step
	}
	switch {
	case err != nil || size < 1 || size > 1<<60:
		return errors.New("write a size such as 512MiB or 2GiB")
	case parts[2]+parts[3] == "" && size < 1<<16:
		return errors.New("give a unit, as in 512MiB")
	}
	*b = byteSize(size)
	return nil
}
