package value

import (
	"slices"
	"strings"
	"unsafe"
)

// What a callback makes is young: it comes from pools that are reused once the
// callback ends. Callbacks nest, so each object has the level of the one that made
// it, and what is made outside any has level 0. Storing a value in an object of a
// lower level first promotes the value to that level, which takes it out of its
// pool. So nothing ever refers to reused memory.
type pools struct {
	level     uint8
	tables    pool[Table]
	functions pool[Function]
	cells     pool[Cell]
	text      []byte // has no room at level 0
	arena     *[arenaSize]byte
	outer     []usage // as each callback but the outermost began
}

// Past these sizes a callback's values come from Go's heap.
const (
	poolSize  = 4096
	arenaSize = 128 << 10
)

type pool[T any] struct {
	items []*T
	used  int
}

// object is what tables, functions, coroutines and cells have in common.
type object struct {
	level uint8
	// owner is the level at which the object may be changed without further ado:
	// its own, or none if compiled code depends on its contents.
	owner  uint8
	pooled bool
	mark   uint8  // the audit that last counted it
	id     uint32 // see Machine.ID
}

const (
	noOwner = 255
	// maxLevel is how deep callbacks may nest.
	maxLevel = 100
)

// Young reports whether the object may be gone after the running callback.
func (o *object) Young() bool { return o.level > 0 }

// A usage is how much of each pool is in use.
type usage struct{ tables, functions, cells, text int32 }

// Begin starts a callback, which may be inside another.
func (m *Machine) Begin() {
	if m.level == 0 {
		if m.arena == nil {
			m.arena = new([arenaSize]byte)
		}
		m.text = m.arena[:0]
	} else {
		if m.level == maxLevel {
			m.Abort("searches are nested more than %d deep", maxLevel)
		}
		m.outer = append(m.outer, usage{int32(m.tables.used), int32(m.functions.used), int32(m.cells.used), int32(len(m.text))})
	}
	m.level++
}

// End ends the callback last begun. What it made is gone, unless that was stored
// in something older or passed to Keep.
func (m *Machine) End() {
	if m.level--; m.level == 0 {
		m.tables.used, m.functions.used, m.cells.used, m.text = 0, 0, 0, m.text[:0:0]
		return
	}
	u := m.outer[m.level-1]
	m.outer, m.text = m.outer[:m.level-1], m.text[:u.text]
	m.tables.used, m.functions.used, m.cells.used = int(u.tables), int(u.functions), int(u.cells)
}

// fresh returns the header of a pooled object of the running callback.
func (m *Machine) fresh() object { return object{level: m.level, owner: m.level, pooled: true} }

// InCallback reports whether a callback is running, which may be one of a search
// that the script makes while it loads.
func (m *Machine) InCallback() bool { return m.level > 0 }

// NewTable returns an empty table.
func (m *Machine) NewTable() *Table {
	if p := &m.tables; uint(p.used) < uint(len(p.items)) && m.level > 0 {
		if t := p.items[p.used]; t.pooled {
			p.used++
			t.object, t.Length, t.hole, t.lowest = m.fresh(), 0, 0, 0
			t.Shape, t.Meta, t.Hash = m.shapes.empty, nil, nil
			t.List = t.List[:1]
			t.List[0] = Value{}
			return t
		}
	}
	if m.level > 0 && m.tables.used < poolSize {
		return m.newRoomyTable()
	}
	t := &Table{Shape: m.shapes.empty}
	t.object = enrol(m, &m.tables, t)
	return t
}

// smallList is the room for items that comes with a table in one allocation.
const smallList = 4

func (m *Machine) newRoomyTable() *Table {
	both := new(struct {
		Table
		list [smallList]Value
	})
	t := &both.Table
	t.Shape, t.List = m.shapes.empty, both.list[:1]
	t.object = enrol(m, &m.tables, t)
	return t
}

// NewList returns a table with n items, which the caller fills at once with anything but nil.
func (m *Machine) NewList(n int) (t *Table, items []Value) {
	if m.level == 0 && 0 < n && n < smallList {
		m.Charge(smallList * valueSize)
		t = m.newRoomyTable()
	} else {
		t = m.NewTable()
	}
	return t, m.Items(t, n)
}

// NewFunction returns a blank function with room for its captures, which the
// caller appends at once.
func (m *Machine) NewFunction(captures int) *Function {
	if p := &m.functions; p.used < len(p.items) && m.level > 0 {
		if f := p.items[p.used]; f.pooled {
			p.used++
			f.object, f.Def, f.Native, f.Code, f.Captures = m.fresh(), nil, nil, nil, f.Captures[:0]
			return f
		}
	}
	m.Charge(captures * valueSize)
	f := &Function{Captures: make([]Value, 0, captures)}
	f.object = enrol(m, &m.functions, f)
	return f
}

// Capture appends to the captures of a function.
func (m *Machine) Capture(f *Function, v Value) {
	if f.level != m.level {
		v = m.promote(v, f.level)
	}
	f.Captures = append(f.Captures, v)
}

// NewCell returns a boxed variable.
func (m *Machine) NewCell(v Value) *Cell {
	if p := &m.cells; p.used < len(p.items) && m.level > 0 {
		if c := p.items[p.used]; c.pooled {
			p.used++
			c.object, c.Content = m.fresh(), v
			return c
		}
	}
	c := &Cell{Content: v, topLevel: !m.loaded && m.Running == nil && m.level == 0}
	c.object = enrol(m, &m.cells, c)
	return c
}

// enrol charges for a new object, makes it the pool's next if it may, and returns
// its header.
func enrol[T any](m *Machine, p *pool[T], item *T) object {
	m.Charge(int(unsafe.Sizeof(*item)))
	switch {
	case m.level == 0 || p.used == poolSize:
		return object{level: m.level, owner: m.level}
	case p.used == len(p.items):
		p.items = append(p.items, item)
	default:
		p.items[p.used] = item
	}
	p.used++
	return m.fresh()
}

// Keep returns v in a form that outlives every callback.
func (m *Machine) Keep(v Value) Value { return m.promote(v, 0) }

// Outlive returns v in a form that outlives the running callback.
func (m *Machine) Outlive(v Value) Value { return m.promote(v, m.level-1) }

// Own returns v fit to be stored in t.
func (m *Machine) Own(t *Table, v Value) Value {
	if t.level == m.level {
		return v
	}
	return m.promote(v, t.level)
}

// promote returns v in a form that lasts as long as objects of a level do.
func (m *Machine) promote(v Value, level uint8) Value {
	if v.IsNumber() {
		return v
	}
	// A list, not recursion: a chain of tables may be longer than Go's stack.
	base := len(m.promoted)
	v = m.promoteOne(v, level)
	for len(m.promoted) > base {
		last := len(m.promoted) - 1
		next := m.promoted[last]
		m.promoted[last], m.promoted = Value{}, m.promoted[:last]
		m.promoteContents(next, level)
	}
	return v
}

func (m *Machine) promoteOne(v Value, level uint8) Value {
	switch {
	case v.IsString():
		if m.arena != nil && uintptr(v.ptr)-uintptr(unsafe.Pointer(m.arena)) < arenaSize {
			m.Charge(v.StrLen())
			v.ptr = unsafe.Pointer(unsafe.StringData(strings.Clone(v.Str())))
		}
	case v.IsObject() && v.object().level > level:
		o := v.object()
		o.level, o.owner, o.pooled = level, level, false
		m.promoted = append(m.promoted, v)
	}
	return v
}

func (m *Machine) promoteAll(values []Value, level uint8) {
	m.Spend(1 + len(values)/16)
	for i, v := range values {
		values[i] = m.promoteOne(v, level)
	}
}

func (m *Machine) promoteContents(v Value, level uint8) {
	switch {
	case v.IsFunction():
		m.promoteAll(v.Function().Captures, level)
	case v.IsCell():
		v.Cell().Content = m.promoteOne(v.Cell().Content, level)
	case v.IsCoroutine():
		// One that is running is promoted as it yields; see Machine.Suspend.
		if c := v.Coroutine(); c.Status == Suspended || c.Status == Dead {
			c.Thread.Roots(func(values []Value) { m.promoteAll(values, level) })
		}
	default:
		t := v.Table()
		m.promoteAll(t.List, level)
		m.promoteAll(t.Fields[:len(t.Shape.Keys)], level)
		if h := t.Hash; h != nil {
			for i, e := range h.Entries {
				h.Entries[i] = Entry{m.promoteOne(e.Key, level), m.promoteOne(e.Value, level)}
			}
		}
		if t.Meta != nil {
			m.promoteOne(t.Meta.Value(), level)
		}
		m.trim(t)
	}
}

// trim frees the room that earlier callbacks needed, which is no use to a table that lasts.
func (m *Machine) trim(t *Table) {
	if m.thin(t); cap(t.List) > 2*len(t.List)+8 {
		t.List = slices.Clone(t.List)
	} else if len(t.List) == 1 && t.List[0].IsNil() {
		t.List = nil
	}
	if n := len(t.Shape.Keys); len(t.Fields) > n+2 {
		t.Fields = append([]Value(nil), t.Fields[:n]...)
	}
	t.spare = nil
	if h := t.Hash; h != nil && (cap(h.Entries) > 2*len(h.Entries)+4 || cap(h.index) > 8*len(h.Entries)) {
		h.Entries, h.index, h.queue = slices.Clone(h.Entries), nil, nil
		m.compact(h)
	}
}
