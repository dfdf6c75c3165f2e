package analysis

import (
	"errors"
	"time"

	"github.com/sextant/sextant/internal/core/limit"
)

// A meter holds an analysis to its limits. Memory is taken a page at a time
// without asking, and the next tick reports a spent budget, so every loop ticks.
type meter struct {
	*limit.Meter
	held     int64
	ticks    uint32
	reported time.Duration
	spent    error
}

func (m *meter) take(bytes int64) {
	if err := m.Env.Memory.Take(bytes); err != nil {
		m.spent = err
		return
	}
	m.held += bytes
}

func (m *meter) give(bytes int64) {
	bytes = min(bytes, m.held)
	m.held -= bytes
	m.Env.Memory.Give(bytes)
}

// tick returns why the work must stop, or nil.
func (m *meter) tick() error {
	if m.ticks++; m.ticks%1024 != 0 {
		return m.spent
	}
	return m.attend()
}

// attend is tick for after a step that may have been slow.
func (m *meter) attend() error {
	if m.Report != nil && m.Alarmed() && m.Elapsed()-m.reported > time.Second/5 {
		m.Report()
		m.reported = m.Elapsed()
	}
	if m.spent != nil {
		return m.spent
	}
	return m.Env.Interrupted()
}

// orderly reports whether an error stopped the work between two expansions, with
// time and memory left to make the most of what is known.
func (m *meter) orderly(err error) bool {
	_, limit := errors.AsType[*limit.Error](err)
	return limit && m.attend() == nil
}
