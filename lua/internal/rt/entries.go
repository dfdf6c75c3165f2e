package rt

import (
	"cmp"
	"hash/maphash"
	"math/bits"
	"slices"
	"strings"
)

// fewEntries is the most that are searched without an index.
const fewEntries = 8

// The seed shows in nothing that a script can see: order comes from sorting.
var seed = maphash.MakeSeed()

func hash(key Value) int {
	h := key.bits
	switch {
	case key.IsString():
		return int(maphash.String(seed, key.Str()) >> 33)
	case !key.IsNumber():
		h ^= uint64(uintptr(key.ptr))
	}
	high, low := bits.Mul64(h^h>>32, 0x9E3779B97F4A7C15)
	return int((high ^ low) >> 33)
}

// Find returns the place of a key in Entries, or -1.
func (t *Table) Find(key Value) int {
	if len(t.index) == 0 {
		for i := range t.Entries {
			if sameKey(t.Entries[i].Key, key) {
				return i
			}
		}
		return -1
	}
	mask := len(t.index) - 1
	for slot := hash(key) & mask; ; slot = (slot + 1) & mask {
		i := int(t.index[slot]) - 1
		if i < 0 || sameKey(t.Entries[i].Key, key) {
			return i
		}
	}
}

func (m *Machine) setEntry(t *Table, key, v Value) {
	if i := t.Find(key); i >= 0 {
		switch was := t.Entries[i].Value; {
		case was.IsNil() == v.IsNil() || listKey(key) < 0:
		case v.IsNil():
			t.whole--
		default:
			t.whole++
		}
		t.Entries[i].Value = m.Own(t, v)
		return
	}
	if v.IsNil() {
		return
	}
	n := len(t.Entries)
	if n >= fewEntries && 2*n >= len(t.index) {
		m.makeRoom(t)
		m.Set(t, key, v)
		return
	}
	if listKey(key) >= 0 {
		t.whole++
	} else if key.IsTable() || key.IsFunction() {
		m.ID(key)
	}
	m.addEntry(t, key, v)
	if len(t.index) > 0 {
		t.link(n)
	}
}

func (m *Machine) addEntry(t *Table, key, v Value) {
	if n := len(t.Entries); n == cap(t.Entries) {
		room := max(2, 2*n)
		m.Charge(room * entrySize)
		t.Entries = appendPaced(m, make([]Entry, 0, room), t.Entries)
	}
	if !t.young {
		key, v = m.Keep(key), m.Keep(v)
	}
	t.Entries = append(t.Entries, Entry{key, v})
}

// AddSorted is Set for a new table that is given, in order, distinct string
// keys and values that are not nil.
func (m *Machine) AddSorted(t *Table, key, v Value) {
	if n := len(t.Entries); t.young && n == int(t.sorted) && n < min(cap(t.Entries), fewEntries) {
		t.Entries = t.Entries[:n+1]
		t.Entries[n] = Entry{key, v}
		t.sorted++
	} else {
		m.addSorted(t, key, v)
	}
}

func (m *Machine) addSorted(t *Table, key, v Value) {
	if len(t.Entries) < fewEntries {
		m.addEntry(t, key, v)
	} else {
		m.setEntry(t, key, v)
	}
	if int(t.sorted) == len(t.Entries)-1 && t.Entries[0].Key.IsString() {
		t.sorted++
	}
}

func (t *Table) link(i int) {
	mask := len(t.index) - 1
	slot := hash(t.Entries[i].Key) & mask
	for t.index[slot] != 0 {
		slot = (slot + 1) & mask
	}
	t.index[slot] = int32(i + 1)
}

// makeRoom prepares for more entries, by moving them to List if they are dense
// enough, dropping the removed ones and enlarging the index.
func (m *Machine) makeRoom(t *Table) {
	if t.whole > 0 {
		if count, largest := t.wholeKeys(); len(t.List) <= largest && largest < 8*(count+t.Length) {
			m.extend(t, largest+1)
		}
	}
	t.sweep()
	m.reindex(t)
}

func (t *Table) sweep() {
	kept, sorted := t.Entries[:0], int32(0)
	t.whole = 0
	for i, e := range t.Entries {
		if e.Value.IsNil() {
			continue
		}
		kept = append(kept, e)
		if i < int(t.sorted) {
			sorted++
		}
		if listKey(e.Key) >= 0 {
			t.whole++
		}
	}
	clear(t.Entries[len(kept):])
	t.Entries, t.sorted = kept, sorted
}

func (m *Machine) reindex(t *Table) {
	if len(t.Entries) < fewEntries {
		t.index = t.index[:0]
		return
	}
	size := 1 << bits.Len(uint(3*len(t.Entries)))
	if size > cap(t.index) {
		m.Charge(4 * size)
		t.index = make([]int32, size)
	}
	t.index = t.index[:size]
	clear(t.index)
	for i := range t.Entries {
		m.Tick()
		t.link(i)
	}
}

// rank gives the order of kinds of key.
func rank(key Value) int {
	switch {
	case key.IsString():
		return 2
	case key.IsNumber():
		if n := key.Number(); n >= 0 && n == float64(int64(n)) && n < 1<<53 {
			return 0
		}
		return 1
	case !key.Truthy():
		return 3
	case key.IsBool():
		return 4
	}
	return 5
}

// compareKeys is the order of pairs: whole numbers from 0 up, other numbers,
// strings by their bytes, false, true, then tables and functions by ID.
func compareKeys(a, b Value) int {
	if a.IsString() && b.IsString() {
		return strings.Compare(a.Str(), b.Str())
	}
	switch ra, rb := rank(a), rank(b); {
	case ra != rb:
		return ra - rb
	case ra <= 1:
		return cmp.Compare(a.Number(), b.Number())
	case ra == 5:
		return cmp.Compare((*object)(a.ptr).id, (*object)(b.ptr).id)
	}
	return 0
}

// Sort puts Entries in the order of pairs. Removed ones may remain.
func (m *Machine) Sort(t *Table) {
	if int(t.sorted) != len(t.Entries) {
		m.sort(t)
	}
}

func (m *Machine) sort(t *Table) {
	t.sweep()
	slices.SortFunc(t.Entries[t.sorted:], func(a, b Entry) int {
		m.Tick()
		return compareKeys(a.Key, b.Key)
	})
	if n := int(t.sorted); 0 < n && n < len(t.Entries) {
		var few [fewEntries]Entry
		tail := append(few[:0], t.Entries[n:]...)
		for to := len(t.Entries) - 1; len(tail) > 0; to-- {
			if last := tail[len(tail)-1]; n > 0 && compareKeys(t.Entries[n-1].Key, last.Key) > 0 {
				n--
				t.Entries[to] = t.Entries[n]
			} else {
				t.Entries[to], tail = last, tail[:len(tail)-1]
			}
		}
	}
	t.sorted = int32(len(t.Entries))
	m.reindex(t)
}

// Next returns the first entry whose key follows key in the order of pairs, or
// a nil key. Any key may be given, and t may change between calls.
//
// It is quickest when hint is the place that the previous call returned.
func (m *Machine) Next(t *Table, key Value, hint int) (e Entry, place int) {
	from := listKey(key)
	if key.IsNil() || 0 <= from && from < len(t.List) {
		for i := from + 1; i < len(t.List); i++ {
			if v := t.List[i]; !v.IsNil() {
				return Entry{Int(i), v}, 0
			}
			if i%4096 == 0 {
				m.Poll()
			}
		}
		return m.firstEntry(t), 0
	}
	m.Sort(t)
	if hint >= len(t.Entries) || t.Entries[hint].Key != key {
		if hint = t.Find(key); hint < 0 {
			after, _ := slices.BinarySearchFunc(t.Entries, key, func(e Entry, key Value) int {
				return cmp.Or(compareKeys(e.Key, key), -1)
			})
			hint = after - 1
		}
	}
	for i := hint + 1; i < len(t.Entries); i++ {
		if e := t.Entries[i]; !e.Value.IsNil() {
			return e, i
		}
	}
	return Entry{}, 0
}

// firstEntry does not sort for the sake of a few new keys, so that a loop that
// takes next(set) and adds to the set stays quick.
func (m *Machine) firstEntry(t *Table) (first Entry) {
	if fresh := len(t.Entries) - int(t.sorted); fresh*fresh > len(t.Entries) {
		m.sort(t)
	}
	m.Spend(len(t.Entries) / 256)
	for _, e := range t.Entries[:t.sorted] {
		if !e.Value.IsNil() {
			first = e
			break
		}
	}
	for _, e := range t.Entries[t.sorted:] {
		if !e.Value.IsNil() && (first.Key.IsNil() || compareKeys(e.Key, first.Key) < 0) {
			first = e
		}
	}
	return first
}

// Pairs iterates over a table in order.
func (m *Machine) Pairs(t *Table) func(yield func(key, value Value) bool) {
	return func(yield func(key, value Value) bool) {
		e, place := m.Next(t, Value{}, 0)
		for !e.Key.IsNil() && yield(e.Key, e.Value) {
			m.Tick()
			e, place = m.Next(t, e.Key, place)
		}
	}
}
