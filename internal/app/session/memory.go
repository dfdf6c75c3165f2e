package session

import (
	"cmp"
	"time"

	"github.com/sextant/sextant/internal/app/term"
)

// memoryLimit returns --max-memory, or less where the process could not hold
// that much: running out for real cannot be recovered from. The default is
// 3 GiB, or less where that would crowd the machine.
func (c *call) memoryLimit() int64 {
	machine := c.config.MachineMemory()
	given, usual := c.flags.MaxMemory, min(3<<30, max(machine/2, 16<<20))
	if most := max(machine/4*3, usual); given > most {
		c.advisef("--max-memory is lowered to %s, to fit what this process may use", term.Bytes(most))
		return most
	}
	return cmp.Or(given, usual)
}

// limitRuntime fits the process to --max-memory and --workers until undo is called.
func (c *call) limitRuntime() (undo func()) {
	if c.config.LimitRuntime == nil {
		return func() {}
	}
	memory := c.options.MaxMemory
	if c.paused != nil {
		memory += c.paused.Stats().Memory
	}
	restore := c.config.LimitRuntime(memory, c.flags.Workers)
	return func() { restore(c.repl && time.Since(c.began) > slow) } // a prompt may sit idle for hours
}
