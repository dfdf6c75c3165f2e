package rt

import (
	"slices"
	"strings"
	"unsafe"
)

// What a callback makes is young: it comes from pools that the next callback
// reuses. Storing a young value in an old table or cell makes it old first, so
// nothing old ever refers to reused memory. See Keep.
type nursery struct {
	inCallback bool
	tables     pool[Table]
	functions  pool[Function]
	cells      pool[Cell]
	text       *[textSize]byte
	textUsed   int
}

// Past these sizes a callback's values come from Go's heap, and are old.
const (
	poolSize = 4096
	textSize = 128 << 10
)

type pool[T any] struct {
	items []*T
	used  int
}

// object is what tables, functions and cells have in common.
type object struct {
	young bool
	mark  uint16 // the audit that last counted it
	id    uint32 // see Machine.ID
}

// Begin starts a callback, and reclaims what the last one made.
func (m *Machine) Begin() {
	if m.text == nil {
		m.text = new([textSize]byte)
	}
	m.inCallback = true
	m.tables.used, m.functions.used, m.cells.used, m.textUsed = 0, 0, 0, 0
}

// InCallback reports whether loading is over.
func (m *Machine) InCallback() bool { return m.inCallback }

// NewTable returns an empty table.
func (m *Machine) NewTable() *Table {
	p := &m.tables
	if p.used < len(p.items) {
		if t := p.items[p.used]; t.young {
			p.used++
			t.reset()
			return t
		}
	}
	t := new(Table)
	t.young = enrol(m, p, t)
	return t
}

// NewFunction returns a blank function with room for its captures, which the
// caller gives it through Capture.
func (m *Machine) NewFunction(captures int) *Function {
	p := &m.functions
	if p.used < len(p.items) {
		if f := p.items[p.used]; f.young {
			p.used++
			f.id, f.Def, f.Native, f.Compiled, f.Interpreted, f.Captures = 0, nil, nil, nil, nil, f.Captures[:0]
			return f
		}
	}
	m.Charge(captures * valueSize)
	f := &Function{Captures: make([]Value, 0, captures)}
	f.young = enrol(m, p, f)
	return f
}

// Capture appends to the captures of a new function.
func (m *Machine) Capture(f *Function, v Value) {
	if !f.young {
		v = m.Keep(v)
	}
	f.Captures = append(f.Captures, v)
}

// Young reports whether the function may be gone after this callback.
func (f *Function) Young() bool { return f.young }

// NewCell returns a boxed variable.
func (m *Machine) NewCell(v Value) *Cell {
	p := &m.cells
	if p.used < len(p.items) {
		if c := p.items[p.used]; c.young {
			p.used++
			c.Content = v
			return c
		}
	}
	c := &Cell{Loaded: !m.inCallback}
	c.young = enrol(m, p, c)
	m.SetCell(c, v)
	return c
}

// enrol charges for a new object, and makes it the pool's next if it may.
func enrol[T any](m *Machine, p *pool[T], item *T) (young bool) {
	m.Charge(int(unsafe.Sizeof(*item)))
	switch {
	case !m.inCallback || p.used == poolSize:
		return false
	case p.used == len(p.items):
		p.items = append(p.items, item)
	default:
		p.items[p.used] = item
	}
	p.used++
	return true
}

// MaxString is the length of the longest string that a script can make.
const MaxString = 1 << 30

// NewString returns a string of n bytes, which the caller fills at once.
func (m *Machine) NewString(n int) (Value, []byte) {
	if n == 0 {
		return String(""), nil
	}
	var bytes []byte
	if m.inCallback && n <= textSize-m.textUsed {
		bytes = m.text[m.textUsed : m.textUsed+n]
		m.textUsed += n
	} else {
		if n > MaxString {
			m.Fail("a string would be over the limit of %d MiB", MaxString>>20)
		}
		m.Charge(n)
		bytes = make([]byte, n)
	}
	return Value{unsafe.Pointer(&bytes[0]), stringBits | uint64(n)}, bytes
}

// Text returns a string with a copy of the bytes.
func (m *Machine) Text(bytes []byte) Value {
	if len(bytes) == 1 {
		return Char(bytes[0])
	}
	v, room := m.NewString(len(bytes))
	copy(room, bytes)
	return v
}

// Substring returns s[from:to]. A small part of a long string is copied, or it
// would keep the whole alive unseen.
func (m *Machine) Substring(s string, from, to int) Value {
	switch n := to - from; {
	case n == 1:
		return Char(s[from])
	case len(s) <= 256 || n == len(s):
		return String(s[from:to])
	default:
		v, room := m.NewString(n)
		copy(room, s[from:to])
		return v
	}
}

var everyByte = func() (all [256]byte) {
	for i := range all {
		all[i] = byte(i)
	}
	return all
}()

// Char returns a string of one byte.
func Char(b byte) Value { return Value{unsafe.Pointer(&everyByte[b]), stringBits | 1} }

// Keep returns v in a form that outlives the callback.
func (m *Machine) Keep(v Value) Value {
	switch {
	case v.IsString():
		if m.text != nil && uintptr(v.ptr)-uintptr(unsafe.Pointer(m.text)) < textSize {
			m.Charge(len(v.Str()))
			return String(strings.Clone(v.Str()))
		}
	case v.IsTable():
		if t := v.Table(); t.young {
			m.keepTable(t)
		}
	case v.IsFunction():
		if f := v.Function(); f.young {
			f.young, f.Interpreted = false, nil
			m.keepAll(f.Captures)
		}
	case v.IsCell():
		if c := v.Cell(); c.young {
			c.young = false
			c.Content = m.Keep(c.Content)
		}
	}
	return v
}

func (m *Machine) keepAll(values []Value) {
	for i, v := range values {
		values[i] = m.Keep(v)
	}
}

func (m *Machine) keepTable(t *Table) {
	t.young = false
	m.thin(t)
	// The room that earlier callbacks needed is no use to this table.
	if cap(t.List) > 2*len(t.List)+8 {
		t.List = slices.Clone(t.List)
	}
	if cap(t.Entries) > 2*len(t.Entries)+4 {
		t.Entries, t.index = slices.Clone(t.Entries), slices.Clone(t.index)
	}
	m.keepAll(t.List)
	for i, e := range t.Entries {
		t.Entries[i] = Entry{m.Keep(e.Key), m.Keep(e.Value)}
	}
	if t.Meta != nil {
		m.Keep(t.Meta.Value())
	}
}

// ID numbers tables and functions in the order in which they are first asked
// about. It stands in for an address, which would differ from run to run.
func (m *Machine) ID(v Value) uint32 {
	o := (*object)(v.ptr)
	if o.id == 0 {
		m.lastID++
		o.id = m.lastID
	}
	return o.id
}
