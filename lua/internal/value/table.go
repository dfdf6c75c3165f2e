package value

import (
	"math"
	"slices"
)

// A Table is a Lua table. It keeps its keys in three parts: small whole numbers in
// List, the names of a record in Shape, and the rest in a hash table. Which part
// has a key is a matter of speed alone: length and order depend only on the contents.
//
// Other packages may read the exported fields. They may overwrite a value that is
// not nil with another if Machine.Owns the table, or after Machine.Modify.
type Table struct {
	object
	Shape *Shape
	// Fields holds a value for each of Shape.Keys, nil if it was removed. Any more
	// are spare room.
	Fields []Value
	// List holds the values of the keys 0, 1, 2..., with nil in the gaps.
	List []Value
	// Length is the # of the table: List[1:Length+1] holds no nil, and the key
	// Length+1 is absent.
	Length int
	Meta   *Table
	// Hash is nil until it is needed. Its whole keys lie beyond List.
	Hash *Hash

	spare *Hash // from an earlier use of a pooled table
	// Unless hole is 0, List[hole+1:run+1] holds no nil. So taking an item out and
	// putting it back does not mean measuring the rest again.
	hole, run int32
	// List holds only nil from 2 up to lowest, unless Length is above 0.
	lowest int32
}

// An Entry is a key and its value.
type Entry struct{ Key, Value Value }

// normal returns a key as tables hold it: a whole float becomes an integer.
func normal(key Value) Value {
	if key.IsFloat() {
		if i, whole := FloatToInt(key.Float()); whole {
			return Integer(i)
		}
	}
	return key
}

// Get returns t[key], without metamethods.
func (t *Table) Get(key Value) Value {
	switch key = normal(key); {
	case key.IsInt():
		return t.GetInt(key.Int())
	case key.IsString():
		return t.GetString(key)
	case t.Hash == nil:
		return Value{}
	}
	return t.Hash.get(key)
}

// At returns t[i], without metamethods.
func (t *Table) At(i int) Value { return t.GetInt(int64(i)) }

// GetInt is At for an int64.
func (t *Table) GetInt(i int64) Value {
	if uint64(i) < uint64(len(t.List)) {
		return t.List[i]
	}
	return t.Hash.GetInt(i)
}

// Field returns t[name], without metamethods.
func (t *Table) Field(name string) Value { return t.GetString(String(name)) }

// GetString is Get for a key that is a string.
func (t *Table) GetString(key Value) Value {
	if t.Shape == dictionary {
		return t.Hash.get(key)
	}
	if slot := t.Shape.Slot(key); slot >= 0 {
		return t.Fields[slot]
	}
	return Value{}
}

// Items returns t[1] to t[#t], in place.
func (t *Table) Items() []Value {
	if t.Length == 0 {
		return nil
	}
	return t.List[1 : t.Length+1]
}

// Count returns how many keys the table has.
func (t *Table) Count() int {
	n := t.Length + countValues(t.Fields[:len(t.Shape.Keys)])
	if len(t.List) > 0 {
		n += countValues(t.List[:1]) + countValues(t.List[t.Length+1:])
	}
	if t.Hash != nil {
		n += int(t.Hash.live)
	}
	return n
}

func countValues(values []Value) (n int) {
	for _, v := range values {
		if !v.IsNil() {
			n++
		}
	}
	return n
}

// IsDense reports whether the table has no keys but 1 to #t and those of its shape,
// and that takes no search to tell.
func (t *Table) IsDense() bool {
	return t.Hash == nil && (len(t.List) == 0 || len(t.List) == t.Length+1 && t.List[0].IsNil())
}

// IsList reports whether the keys of t are 1 to #t.
func (t *Table) IsList() bool { return t.Count() == t.Length }

// Set performs t[key] = v, without metamethods.
func (m *Machine) Set(t *Table, key, v Value) {
	switch key = normal(key); {
	case key.IsInt():
		m.SetInt(t, key.Int(), v)
	case key.IsString():
		m.SetString(t, key, v)
	default:
		if m.checkKey(key); m.Owns(t) || m.admit(t, key, &v) {
			m.setEntry(t, key, v)
		}
	}
}

func (m *Machine) checkKey(key Value) {
	if key.IsNil() {
		m.Fail("table index is nil")
	}
	if key.IsFloat() && math.IsNaN(key.Float()) {
		m.Fail("table index is NaN")
	}
}

// SetField performs t[name] = v, without metamethods.
func (m *Machine) SetField(t *Table, name string, v Value) { m.SetString(t, String(name), v) }

// SetString is Set for a key that is a string.
func (m *Machine) SetString(t *Table, key, v Value) {
	if !m.Owns(t) && !m.admit(t, key, &v) {
		return
	}
	if t.Shape != dictionary {
		if last := &t.Shape.last; last.key == key && !v.IsNil() {
			m.AddField(t, last.next, last.slot, v)
			return
		}
		if slot := t.Shape.Slot(key); slot >= 0 {
			t.Fields[slot] = v
			return
		}
		if v.IsNil() {
			return
		}
		if next, slot := m.Transition(t.Shape, key); next != nil {
			t.Shape.last = transition{next.Keys[slot], next, slot}
			m.AddField(t, next, slot, v)
			return
		}
		m.makeDictionary(t)
	}
	m.setEntry(t, key, v)
}

// SetAt performs t[i] = v, without metamethods.
func (m *Machine) SetAt(t *Table, i int, v Value) { m.SetInt(t, int64(i), v) }

// SetInt is SetAt for an int64.
func (m *Machine) SetInt(t *Table, key int64, v Value) {
	if m.Owns(t) || m.admit(t, Integer(key), &v) {
		m.setInt(t, key, v)
	}
}

func (m *Machine) setInt(t *Table, key int64, v Value) {
	if uint64(key) >= uint64(len(t.List)) {
		if v.IsNil() || !t.suitsList(key) {
			m.setEntry(t, Integer(key), v)
			return
		}
		m.extend(t, int(key)+1)
	}
	i := int(key)
	t.List[i], t.lowest = v, min(t.lowest, int32(i))
	switch {
	case v.IsNil():
		if 0 < i && i <= t.Length {
			t.hole, t.run, t.Length, t.lowest = int32(i), int32(t.Length), i-1, 0
		} else if int(t.hole) < i && i <= int(t.run) {
			t.run = int32(i - 1)
		}
	case i == t.Length+1:
		if t.Length = i; i == int(t.hole) {
			t.Length, t.hole = int(t.run), 0
		}
		if n := t.Length + 1; n < len(t.List) && !t.List[n].IsNil() || t.hasWholeEntries() {
			m.measure(t)
		}
	}
}

func (t *Table) hasWholeEntries() bool { return t.Hash != nil && t.Hash.whole > 0 }

// TryAppend is Append for a table that the machine Owns and a value that is not
// nil, if there is room. It reports whether there was.
func (t *Table) TryAppend(v Value) bool {
	n := t.Length + 1
	if n != len(t.List) || n == cap(t.List) || t.Hash != nil {
		return false
	}
	t.List = t.List[:n+1]
	t.List[n], t.Length = v, n
	return true
}

// Append performs t[#t+1] = v.
func (m *Machine) Append(t *Table, v Value) {
	if !m.Owns(t) || v.IsNil() || !t.TryAppend(v) {
		m.SetAt(t, t.Length+1, v)
	}
}

// Pop removes and returns the last item of a table that has one. The machine must
// own the table, or Modify must come first.
func (t *Table) Pop() Value {
	v := t.List[t.Length]
	if t.List[t.Length] = (Value{}); t.Length == len(t.List)-1 {
		t.List = t.List[:t.Length]
	}
	t.Length, t.hole = t.Length-1, 0
	return v
}

// Remove is Pop for any of the items 1 to #t. Those after it move down.
func (m *Machine) Remove(t *Table, at int) Value {
	v, rest := t.List[at], t.List[at:t.Length+1]
	if len(rest) > 8 {
		m.Spend(len(rest) / 16) // first, so that a limit leaves the list as it was
		copy(rest, rest[1:])
	} else {
		for i, next := range rest[1:] { //nolint:staticcheck // quicker than a copy, for a few
			rest[i] = next
		}
	}
	t.Pop()
	return v
}

// Items gives a new table n items, which the caller fills at once with anything but nil.
func (m *Machine) Items(t *Table, n int) []Value {
	if n >= cap(t.List) {
		if n == 0 {
			return nil
		}
		m.growList(t, n+1)
	}
	t.List = t.List[:n+1]
	t.Length = n
	return t.List[1:]
}

func (m *Machine) growList(t *Table, room int) {
	m.Charge(room * valueSize)
	t.List = Enlarge(m, t.List, room)
}

// SetMeta sets the metatable, or removes it if meta is nil.
func (m *Machine) SetMeta(t, meta *Table) {
	if !m.Owns(t) && t.Meta != meta {
		if m.Modify(t); meta != nil {
			m.promote(meta.Value(), t.level)
		}
	}
	t.Meta = meta
}

// suitsList reports whether List should grow to hold a key. A young table may
// be sparser, since its memory is reused.
func (t *Table) suitsList(key int64) bool {
	i, n := uint64(key), uint64(len(t.List))
	return i < 2*uint64(t.Length)+32 || i == n || t.level > 0 && i < min(2*n+48, 4096)
}

// thin moves the items beyond Length to the hash table if they are too few for a
// table that lasts.
func (m *Machine) thin(t *Table) {
	from, list := t.Length+1, t.List
	if len(list) < from+32 || 8*countValues(list[from:]) >= len(list)-from {
		return
	}
	t.List, t.hole = slices.Clone(list[:from]), 0
	for i, v := range list[from:] {
		if !v.IsNil() {
			m.setInt(t, int64(from+i), v)
		}
	}
}

// extend lengthens List to n, and moves into it the entries that it then covers.
func (m *Machine) extend(t *Table, n int) {
	old := len(t.List)
	if n > cap(t.List) {
		if old > 1<<16 {
			m.growList(t, max(n, old+old/2))
		} else {
			m.growList(t, max(n, 2*old, 4))
		}
	}
	t.List = t.List[:n]
	clearPaced(m, t.List[old:])
	if !t.hasWholeEntries() {
		return
	}
	h := t.Hash
	t.lowest = 0
	move := func(e *Entry) {
		if i := e.Key.bits; e.Key.IsInt() && i < uint64(n) && !e.Value.IsNil() {
			t.List[i], e.Value = e.Value, Value{}
			h.whole, h.live = h.whole-1, h.live-1
		}
	}
	if len(h.Entries) < 4*(n-old) {
		for i := range h.Entries {
			move(&h.Entries[i])
		}
	} else {
		for i := old; i < n; i++ {
			if at := h.Find(Int(i)); at >= 0 {
				move(&h.Entries[at])
			}
		}
	}
	m.Spend((n - old) / 8)
}

// measure advances Length over the items that follow it.
func (m *Machine) measure(t *Table) {
	before := t.Length
	t.hole = 0
	for !t.At(t.Length + 1).IsNil() {
		if t.Length+1 == len(t.List) {
			m.Tick()
			m.extend(t, t.Length+2)
		}
		t.Length++
	}
	m.Spend((t.Length - before) / 32)
}

// Spread moves a table's whole keys into List if they are all below limit,
// which trades memory for speed.
func (m *Machine) Spread(t *Table, limit int) {
	if t.hasWholeEntries() && len(t.Hash.Entries) <= limit {
		if largest := t.Hash.largestWhole(); largest < int64(limit) {
			m.extend(t, int(largest)+1)
			m.compact(t.Hash)
		}
	}
}
