package value

import (
	"cmp"
	"unsafe"

	"github.com/sextant/sextant/internal/core/limit"
)

// An account holds a script to its memory budget. Every allocation is charged.
// As Go does not say what has become garbage, an audit now and then walks what
// the script can still reach, and refunds the rest.
type account struct {
	// Held is the bytes that Go code keeps for the script, unseen by audits.
	Held int
	// Lent is the same for what a Go function keeps only while it calls Lua. Catching
	// an error puts it back as it was.
	Lent int

	credit  int   // claimed from the budget and not yet spent
	claimed int64 // in all
	audited int64 // in use at the last audit
	grown   int64 // claimed since loading or Reset, whatever has been refunded
	mark    uint8
}

const (
	valueSize = int(unsafe.Sizeof(Value{}))
	entrySize = 2 * valueSize
	// claimStep is the least that is claimed at a time.
	claimStep = 32 << 10
)

// Attach puts the machine under the limits of env, until Detach.
func (m *Machine) Attach(env *limit.Env) error {
	if err := env.Memory.Take(m.claimed); err != nil {
		return err
	}
	m.env = env
	return nil
}

// Detach returns the machine's memory to the budget.
func (m *Machine) Detach() {
	m.env.Memory.Give(m.claimed)
	m.env = nil
}

// Charge accounts for n bytes that are about to be allocated.
func (m *Machine) Charge(n int) {
	if m.credit -= n; m.credit < 0 {
		m.claim(n)
	}
}

// Hold is Charge for memory that lasts as long as the machine.
func (m *Machine) Hold(n int) {
	m.Charge(n)
	m.Held += n
}

func (m *Machine) claim(n int) {
	m.Poll()
	need := int64(claimStep - m.credit)
	m.grown += need
	if m.claimed+need > 2*m.audited+4<<20 || m.env.Memory.Take(need) != nil {
		live := m.audit()
		m.env.Memory.Give(m.claimed)
		m.claimed, m.audited = 0, live
		// The headroom keeps audits from following each other without end.
		need = live + live/8 + int64(n) + claimStep
		if budget := m.env.Memory; budget.Take(need) != nil {
			panic(Stop{&limit.MemoryError{Limit: budget.Limit, Rules: need > budget.Limit/2}})
		}
		m.claimed, m.credit = need, int(live/8)+claimStep
		return
	}
	m.claimed += need
	m.credit = claimStep
}

// Grow returns b with room for n more bytes, charged for.
func (m *Machine) Grow(b []byte, n int) []byte {
	if n <= cap(b)-len(b) {
		return b
	}
	if n > MaxString-len(b) {
		m.failLongString()
	}
	size := max(len(b)+n, len(b)+len(b)/2, 64)
	// An audit cannot see a buffer in a Go variable, so the old one is charged too.
	m.Charge(size + cap(b))
	return Enlarge(m, b, size)
}

// audit returns the bytes that the script can reach.
func (m *Machine) audit() int64 {
	m.mark = m.mark%0xFF + 1
	a := auditor{m: m, strings: map[unsafe.Pointer]int{}}
	a.total = int64(m.Held + m.Lent + cap(m.Buffer) + cap(m.Results)*valueSize)
	a.all([]Value{m.Globals.Value(), m.StringMeta.Value(), m.Registry.Value()})
	a.all(m.Arguments)
	a.all(m.Results)
	for _, t := range m.tables.items {
		if t.pooled {
			a.visit(t.Value())
		}
	}
	if m.Engine != nil {
		bytes := m.Engine.Roots(a.all)
		a.total += int64(bytes)
	}
	for len(a.pending) > 0 {
		last := len(a.pending) - 1
		v := a.pending[last]
		a.pending = a.pending[:last]
		a.open(v)
	}
	return a.total
}

type auditor struct {
	m       *Machine
	total   int64
	pending []Value
	strings map[unsafe.Pointer]int // the long ones, which count once however shared
}

func (a *auditor) all(values []Value) {
	for i, v := range values {
		if !v.IsNumber() {
			a.visit(v)
		} else if i%1024 == 1023 {
			a.m.Tick()
		}
	}
}

func (a *auditor) visit(v Value) {
	a.m.Tick()
	switch {
	case v.IsString():
		switch n := v.StrLen(); {
		case n > 128:
			a.total += int64(max(0, n-a.strings[v.ptr]))
			a.strings[v.ptr] = max(n, a.strings[v.ptr])
		case n > 1:
			a.total += int64(n + 8)
		}
	case v.IsObject():
		if o := v.object(); o.mark != a.m.mark {
			o.mark = a.m.mark
			if n := len(a.pending); n == cap(a.pending) {
				a.pending = Enlarge(a.m, a.pending, 2*n+64)
			}
			a.pending = append(a.pending, v)
		}
	}
}

func (a *auditor) open(v Value) {
	switch {
	case v.IsTable():
		t := v.Table()
		a.total += int64(int(unsafe.Sizeof(*t)) + (cap(t.List)+cap(t.Fields))*valueSize)
		a.all(t.List)
		a.all(t.Fields[:len(t.Shape.Keys)])
		if h := cmp.Or(t.Hash, t.spare); h != nil {
			a.total += int64(int(unsafe.Sizeof(*h)) + cap(h.Entries)*entrySize + 4*(cap(h.index)+cap(h.queue)))
			for _, e := range h.Entries {
				a.visit(e.Key)
				a.visit(e.Value)
			}
		}
		if t.Meta != nil {
			a.visit(t.Meta.Value())
		}
	case v.IsFunction():
		f := v.Function()
		a.total += int64(int(unsafe.Sizeof(*f)) + cap(f.Captures)*valueSize)
		a.all(f.Captures)
		if f.Native != nil && f.Native.Holds != nil {
			a.total += int64(f.Native.Holds.Size())
		}
	case v.IsCoroutine():
		if c := v.Coroutine(); c.Thread != nil && (c.Status == Suspended || c.Status == Dead) { // the engine has visited the others
			a.total += int64(c.Thread.Size())
			c.Thread.Roots(a.all)
		}
	default:
		a.total += int64(unsafe.Sizeof(Cell{}))
		a.visit(v.Cell().Content)
	}
}
