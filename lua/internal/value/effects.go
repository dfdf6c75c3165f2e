package value

import (
	"slices"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/lua/internal/syntax"
)

// An Effect is a set of things that callbacks can do and that outlive the call.
type Effect uint8

// The effects.
const (
	Stored     Effect = 1 << iota // changed a table, a variable or an iterator made at load
	Printed                       // called print
	Random                        // drew a random number, or set the seed
	Resumed                       // resumed or closed a coroutine made at load
	CalledHost                    // called a host's function
	Addressed                     // saw a new object's address, which depends on the calls before
)

// Effects records what a script has done besides computing its answers.
type Effects struct {
	// Done is what callbacks have done since loading ended.
	Done Effect
	// FirstStore is where a callback first Stored, if that is known.
	FirstStore *syntax.Site
	// Speculating makes any Effect stop the callback with core.ErrSideEffect before
	// it happens. Once unwound, the machine is as it was before the callback.
	Speculating bool
}

// Effect must be called before anything is done that outlives a callback.
func (m *Machine) Effect(e Effect) {
	if !m.loaded {
		return
	}
	if m.Effects.Speculating {
		panic(Stop{core.ErrSideEffect})
	}
	if e == Stored && m.Effects.Done&Stored == 0 {
		m.Effects.FirstStore = m.Engine.Where(1)
	}
	m.Effects.Done |= e
}

// FinishLoading says that the script's main chunk has returned.
func (m *Machine) FinishLoading() {
	m.loaded, m.unstable = true, nil
	m.asLoaded, m.grown = baseline{m.lastID, m.claimed - int64(m.Held)}, 0
	m.dropCode()
}

// Loaded reports whether FinishLoading has been called.
func (m *Machine) Loaded() bool { return m.loaded }

// Owns reports whether t may be changed directly, to hold any value.
func (m *Machine) Owns(t *Table) bool { return t.owner == m.level }

// OwnsCell is Owns for a boxed variable.
func (m *Machine) OwnsCell(c *Cell) bool { return c.level == m.level }

// TakesNumbers reports whether numbers may be stored directly in the List of a table
// that the machine does not own, because there is no new Effect to record.
func (m *Machine) TakesNumbers(t *Table) bool {
	return t.level > 0 || m.Effects.Done&Stored != 0 && !m.Effects.Speculating
}

// ModifyCoroutine must be called before a coroutine runs.
func (m *Machine) ModifyCoroutine(c *Coroutine) {
	if c.level == 0 {
		m.Effect(Resumed)
	}
}

// Modify must be called before a table's List is changed directly. What is then
// stored must come from the table itself, or from Own.
func (m *Machine) Modify(t *Table) {
	if t.level == 0 {
		m.Effect(Stored)
	}
}

// ModifyFunction must be called before a Go function changes its own Captures.
func (m *Machine) ModifyFunction(f *Function) {
	if f.level == 0 {
		m.Effect(Stored)
	}
}

// admit prepares to store *v in a table that the machine does not own. It reports
// false if the store would change nothing.
func (m *Machine) admit(t *Table, key Value, v *Value) bool {
	if t.level == 0 {
		pinned := t.owner == noOwner && key.IsString() && m.isPinned(t, key)
		if pinned || m.loaded && (m.Effects.Done&Stored == 0 || m.Effects.Speculating) {
			if Identical(t.Get(key), *v) {
				return false
			}
			if m.Effect(Stored); pinned {
				m.unstable = append(m.unstable, m.Keep(key))
				m.dropCode()
			}
		}
	}
	if !v.IsNumber() {
		*v = m.promote(*v, t.level)
	}
	return true
}

// SetCell assigns to a boxed variable.
func (m *Machine) SetCell(c *Cell, v Value) {
	if c.level != m.level {
		if c.level == 0 && !Identical(c.Content, v) {
			m.Effect(Stored)
		}
		v = m.promote(v, c.level)
	}
	c.Content = v
}

// pins are the fields that compiled code takes for constants.
type pins struct {
	pinned map[*Table][]Value
	// filter has a bit for the hash of every pinned name, to spare most stores the map.
	filter [16]uint64
	// unstable are the names that changed while they were pinned.
	unstable []Value
}

// maxUnstable bounds how often a script can have its code compiled again.
const maxUnstable = 32

// Pin reports whether compiled code may take t[name] for a constant. If so,
// Engine.Deoptimize is called before it changes.
func (m *Machine) Pin(t *Table, name Value) bool {
	if m.isPinned(t, name) {
		return true
	}
	// Data is likelier to change than functions and tables are, above all while loading.
	if t.level > 0 || len(m.unstable) >= maxUnstable || !t.GetString(name).IsObject() && (!m.loaded || len(m.unstable) >= maxUnstable/2) ||
		slices.ContainsFunc(m.unstable, func(v Value) bool { return Identical(v, name) }) {
		return false
	}
	bit := spread(name.bits) >> 54
	m.filter[bit/64] |= 1 << (bit % 64)
	t.owner, m.pinned[t] = noOwner, append(m.pinned[t], name)
	return true
}

func (m *Machine) isPinned(t *Table, name Value) bool {
	bit := spread(name.bits) >> 54
	return m.filter[bit/64]>>(bit%64)&1 != 0 && slices.ContainsFunc(m.pinned[t], func(v Value) bool { return Identical(v, name) })
}

func (m *Machine) dropCode() {
	for t := range m.pinned {
		t.owner = t.level
	}
	clear(m.pinned)
	clear(m.filter[:])
	m.Engine.Deoptimize()
}
