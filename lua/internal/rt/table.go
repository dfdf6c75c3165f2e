package rt

import (
	"math"
	"slices"
)

// A Table is a Lua table. Which keys sit in List and which in Entries is a
// matter of speed alone: length and order depend only on the contents.
//
// Other packages may read the exported fields, and may replace a value that is
// not nil by a number.
type Table struct {
	object
	// List holds the values of the keys 0, 1, 2..., with nil in the gaps.
	List []Value
	// Length is the # of the table: List[1:Length+1] holds no nil, and the key
	// Length+1 is absent.
	Length int
	// Entries holds all other keys. One whose value is nil was removed.
	Entries []Entry
	Meta    *Table

	index  []int32 // open addressing over Entries, from 1; empty while they are few
	sorted int32   // how many Entries, from the first, are in order
	whole  int32   // how many Entries have a value, and a key fit for List
	// Unless hole is 0, List[hole+1:run+1] holds no nil. So taking an item out and
	// putting it back does not mean measuring the rest again.
	hole, run int32
	pins      *[]string
}

// An Entry is a key and its value.
type Entry struct{ Key, Value Value }

func (t *Table) reset() {
	t.List, t.Entries, t.index = t.List[:0], t.Entries[:0], t.index[:0]
	t.Length, t.sorted, t.whole, t.hole, t.id = 0, 0, 0, 0, 0
	if t.Meta != nil {
		t.Meta = nil
	}
}

// listKey returns the place in List that a key would have, or a negative number.
func listKey(key Value) int {
	if n := key.Number(); key.IsNumber() && n < math.MaxInt32 && float64(int32(n)) == n {
		return int(int32(n))
	}
	return -1
}

// Get returns t[key], without metamethods.
func (t *Table) Get(key Value) Value {
	if i := listKey(key); i >= 0 {
		return t.At(i)
	}
	return t.entry(key)
}

// At returns t[i], without metamethods.
func (t *Table) At(i int) Value {
	if uint(i) < uint(len(t.List)) {
		return t.List[i]
	}
	return t.entry(Int(i))
}

// Field returns t[name], without metamethods.
func (t *Table) Field(name string) Value { return t.entry(String(name)) }

func (t *Table) entry(key Value) Value {
	if i := t.Find(key); i >= 0 {
		return t.Entries[i].Value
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

// Accepts reports whether v may simply overwrite a value of t that is not nil,
// provided that its key is not pinned.
func (t *Table) Accepts(v Value) bool { return v.IsNumber() || t.young && !v.IsNil() || v.IsBool() }

// Set performs t[key] = v, without metamethods.
func (m *Machine) Set(t *Table, key, v Value) {
	if i := listKey(key); i >= 0 {
		m.SetAt(t, i, v)
		return
	}
	m.checkKey(key)
	if t.pins != nil && key.IsString() && slices.Contains(*t.pins, key.Str()) && t.entry(key) != v {
		panic(&Retry{Site: m.Site, Field: m.Keep(key).Str(), Reason: "a field taken for a constant was changed"})
	}
	m.setEntry(t, key, v)
}

func (m *Machine) checkKey(key Value) {
	if key.IsNil() {
		m.Fail("table index is nil")
	}
	if key.IsNumber() && math.IsNaN(key.Number()) {
		m.Fail("table index is NaN")
	}
}

// SetField performs t[name] = v, without metamethods.
func (m *Machine) SetField(t *Table, name string, v Value) { m.Set(t, String(name), v) }

// SetAt performs t[i] = v, without metamethods.
func (m *Machine) SetAt(t *Table, i int, v Value) {
	if uint(i) >= uint(len(t.List)) {
		if v.IsNil() || !t.suitsList(i) {
			m.setEntry(t, Int(i), v)
			return
		}
		m.extend(t, i+1)
	}
	if !t.young && !v.IsNumber() {
		v = m.Keep(v)
	}
	t.List[i] = v
	switch {
	case v.IsNil():
		if 0 < i && i <= t.Length {
			t.hole, t.run, t.Length = int32(i), int32(t.Length), i-1
		} else if int(t.hole) < i && i <= int(t.run) {
			t.run = int32(i - 1)
		}
	case i == t.Length+1:
		if t.Length = i; i == int(t.hole) {
			t.Length, t.hole = int(t.run), 0
		}
		if n := t.Length + 1; n < len(t.List) && !t.List[n].IsNil() || t.whole > 0 {
			m.measure(t)
		}
	}
}

// Append performs t[#t+1] = v.
func (m *Machine) Append(t *Table, v Value) {
	if n := len(t.List); n == t.Length+1 && n < cap(t.List) && t.whole == 0 && t.Accepts(v) {
		t.List = t.List[:n+1]
		t.List[n], t.Length = v, n
		return
	}
	if len(t.List) == 0 && cap(t.List) > 1 && t.whole == 0 && t.Accepts(v) {
		t.List, t.Length = append(t.List, Value{}, v), 1
		return
	}
	m.SetAt(t, t.Length+1, v)
}

// Pop removes and returns the last item of a table that has one.
func (t *Table) Pop() Value {
	v := t.List[t.Length]
	if t.List[t.Length] = (Value{}); t.Length == len(t.List)-1 {
		t.List = t.List[:t.Length]
	}
	t.Length, t.hole = t.Length-1, 0
	return v
}

// Items gives a new table n items, which the caller fills at once with
// anything but nil, passing each through Own.
func (m *Machine) Items(t *Table, n int) []Value {
	if n == 0 {
		return nil
	}
	if n >= cap(t.List) {
		m.Charge((n + 1) * valueSize)
		t.List = make([]Value, n+1)
	}
	t.List, t.Length = t.List[:n+1], n
	t.List[0] = Value{}
	return t.List[1:]
}

// Own returns v fit to be stored in t.
func (m *Machine) Own(t *Table, v Value) Value {
	if t.young {
		return v
	}
	return m.Keep(v)
}

// SetMeta sets the metatable, or removes it if meta is nil.
func (m *Machine) SetMeta(t, meta *Table) {
	if t.Meta = meta; meta != nil {
		m.Own(t, meta.Value())
	}
}

// suitsList reports whether List should grow to hold a key. A young table may
// be sparser, since its memory is reused.
func (t *Table) suitsList(i int) bool {
	return i >= 0 && (i < 2*t.Length+32 || i == len(t.List) || t.young && i < 1024)
}

// thin moves the items beyond Length to Entries if they are too few for a table
// that lasts.
func (m *Machine) thin(t *Table) {
	from, list, count := t.Length+1, t.List, 0
	if len(list) < from+32 {
		return
	}
	for _, v := range list[from:] {
		if !v.IsNil() {
			count++
		}
	}
	if 8*count >= len(list)-from {
		return
	}
	t.List, t.hole = slices.Clone(list[:from]), 0
	for i, v := range list[from:] {
		if !v.IsNil() {
			m.SetAt(t, from+i, v)
		}
	}
}

// extend lengthens List to n, and moves into it the entries that it then covers.
func (m *Machine) extend(t *Table, n int) {
	old := len(t.List)
	if n > cap(t.List) {
		room := max(n, 2*old, 4)
		if old > 1<<16 {
			room = max(n, old+old/2)
		}
		m.Charge(room * valueSize)
		t.List = appendPaced(m, make([]Value, 0, room), t.List)
	}
	t.List = t.List[:n]
	clear(t.List[old:])
	for i := old; i < n && t.whole > 0; i++ {
		m.Tick()
		if at := t.Find(Int(i)); at >= 0 && !t.Entries[at].Value.IsNil() {
			t.List[i], t.Entries[at].Value = t.Entries[at].Value, Value{}
			t.whole--
		}
	}
}

// measure advances Length over the items that follow it.
func (m *Machine) measure(t *Table) {
	before := t.Length
	t.hole = 0
	for !t.At(t.Length + 1).IsNil() {
		if t.Length++; t.Length == len(t.List) {
			m.extend(t, t.Length+1)
		}
	}
	m.Spend((t.Length - before) / 32)
}

// Spread moves a table's whole keys into List if they are all below limit,
// which trades memory for speed.
func (m *Machine) Spread(t *Table, limit int) {
	if t.whole == 0 || len(t.Entries) > limit {
		return
	}
	if _, largest := t.wholeKeys(); len(t.List) <= largest && largest < limit {
		m.extend(t, largest+1)
	}
}

func (t *Table) wholeKeys() (count, largest int) {
	largest = -1
	for _, e := range t.Entries {
		if i := listKey(e.Key); i >= 0 && !e.Value.IsNil() {
			count, largest = count+1, max(largest, i)
		}
	}
	return count, largest
}

// Pin records that compiled code takes t[name] for a constant. Changing it then
// raises a Retry.
func (t *Table) Pin(name string) {
	if t.pins == nil {
		t.pins = new([]string)
	}
	if !slices.Contains(*t.pins, name) {
		*t.pins = append(*t.pins, name)
	}
}
