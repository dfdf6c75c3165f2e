package value

import "slices"

// rank gives the order of kinds of key.
func (m *Machine) rank(key Value) int {
	switch {
	case key.IsInt() && key.Int() >= 0 && (m.Lua54 || key.Int() < MaxExact):
		return 0
	case key.IsNumber():
		return 1
	case key.IsString():
		return 2
	case !key.Truthy():
		return 3
	case key.IsBool():
		return 4
	}
	return 5
}

// precedes is the order of pairs: whole numbers from 0 up, other numbers, strings
// by their bytes, false, true, then objects by ID.
func (m *Machine) precedes(a, b Value) bool {
	if a.IsInt() && b.IsInt() && a.bits|b.bits < MaxExact {
		return a.bits < b.bits
	}
	if a.IsString() && b.IsString() {
		return lessString(a, b)
	}
	switch ra, rb := m.rank(a), m.rank(b); {
	case ra != rb:
		return ra < rb
	case ra <= 1:
		return LessNumber(a, b)
	case ra == 5:
		return a.object().id < b.object().id
	}
	return false
}

// Sorted returns the entries of a table's Hash in the order of pairs. Removed ones
// may remain.
func (m *Machine) Sorted(t *Table) []Entry {
	h := t.Hash
	if h == nil || h.live == 0 {
		return nil
	}
	if int(h.sorted) != len(h.Entries) {
		m.sort(h)
	}
	return h.Entries
}

// fewEntries is the most that are sorted by insertion, or searched for the first.
const fewEntries = 16

func (m *Machine) sort(h *Hash) {
	moved := int(h.live) != len(h.Entries)
	h.sweep()
	entries, n := h.Entries, max(int(h.sorted), 1)
	for n < len(entries) && m.precedes(entries[n-1].Key, entries[n].Key) {
		m.Tick()
		n++
	}
	if moved = moved || n < len(entries); len(entries) <= fewEntries {
		for ; n < len(entries); n++ {
			e, i := entries[n], n
			for ; i > 0 && m.precedes(e.Key, entries[i-1].Key); i-- {
				entries[i] = entries[i-1]
			}
			entries[i] = e
		}
	} else if n < len(entries) {
		m.sortAndMerge(entries, n)
	}
	if h.sorted = int32(len(entries)); moved {
		m.reindex(h, len(h.index))
	}
}

// sortAndMerge sorts entries of which the first n are in order already.
func (m *Machine) sortAndMerge(entries []Entry, n int) {
	if len(entries)-n > n {
		n = 0
	}
	slices.SortFunc(entries[n:], func(a, b Entry) int {
		if m.Tick(); m.precedes(a.Key, b.Key) {
			return -1
		}
		return 1
	})
	if n == 0 {
		return
	}
	var few [fewEntries]Entry
	tail := append(few[:0], entries[n:]...)
	for to := len(entries) - 1; len(tail) > 0; to-- {
		m.Tick()
		if last := tail[len(tail)-1]; n > 0 && m.precedes(last.Key, entries[n-1].Key) {
			n--
			entries[to] = entries[n]
		} else {
			entries[to], tail = last, tail[:len(tail)-1]
		}
	}
}

// Next returns the first entry whose key follows key in the order of pairs, or
// a nil key. Any key may be given, and t may change between calls.
//
// It is quickest when hint is the place that the previous call returned.
func (m *Machine) Next(t *Table, key Value, hint int) (e Entry, place int) {
	if key = normal(key); key.IsNil() || key.IsInt() && key.bits < uint64(len(t.List)) {
		if i := m.nextInList(t, key); i < len(t.List) {
			return Entry{Int(i), t.List[i]}, 0
		}
		key = Value{}
	}
	if h := t.Hash; h != nil && h.live > 0 {
		if key.IsNil() {
			place = m.firstEntry(h)
		} else {
			place = m.entryAfter(t, key, hint)
		}
		if place < len(h.Entries) {
			if e = h.Entries[place]; !m.Lua54 && e.Key.IsInt() && !Exact(e.Key.Int()) {
				e.Key = Float(e.Key.Number())
			}
		}
	}
	if e.Key.IsNumber() {
		return e, place
	}
	// The keys of a shape come after the numbers in the hash table, and before the rest.
	keys, slot := t.Shape.Keys, 0
	if hint < len(keys) && keys[hint] == key {
		slot = hint + 1
	} else if !key.IsNil() {
		for slot < len(keys) && !m.precedes(key, keys[slot]) {
			slot++
		}
	}
	for ; slot < len(keys); slot++ {
		if v := t.Fields[slot]; !v.IsNil() {
			return Entry{keys[slot], v}, slot
		}
	}
	return e, place
}

// NextEntry is a quick Next for a table that has its keys in order, and no fields, if
// the key is the entry before a place. The result is nil after the last.
func (t *Table) NextEntry(key Value, place int) (e *Entry, ok bool) {
	h := t.Hash
	if h == nil || int(h.sorted) != len(h.Entries) || len(t.Shape.Keys) > 0 || uint(place-1) >= uint(len(h.Entries)) {
		return nil, false
	}
	if last := &h.Entries[place-1]; last.Key != key || last.Value.IsNil() {
		return nil, false
	}
	if place == len(h.Entries) {
		return nil, true
	}
	e = &h.Entries[place]
	return e, !e.Value.IsNil() && (!e.Key.IsInt() || Exact(e.Key.Int()))
}

// nextInList returns the place of the next item after a key that is nil or in List.
func (m *Machine) nextInList(t *Table, key Value) int {
	from := 0
	if !key.IsNil() {
		from = int(key.bits) + 1
	}
	i := from
	for ; i < len(t.List) && t.List[i].IsNil(); i++ {
		if i == 1 {
			i = max(i, int(t.lowest)-1)
		}
	}
	if from == 0 && i > 1 {
		t.lowest = int32(min(i, len(t.List)))
	}
	m.Spend((i - max(from, min(i, int(t.lowest)))) / 64)
	return i
}

func (m *Machine) entryAfter(t *Table, key Value, hint int) int {
	entries := m.Sorted(t)
	if hint >= len(entries) || entries[hint].Key != key {
		if hint = t.Hash.Find(key); hint < 0 {
			hint, _ = slices.BinarySearchFunc(entries, key, func(e Entry, key Value) int {
				if m.precedes(key, e.Key) {
					return 1
				}
				return -1
			})
			hint--
		}
	}
	for hint++; hint < len(entries) && entries[hint].Value.IsNil(); hint++ {
		m.Tick()
	}
	return hint
}

// firstEntry returns the place of the first key, of which there must be one. A
// script may use a table as a work list, taking next(t) while it adds and removes
// keys, so a large table that is out of order gets a heap instead of a sort.
func (m *Machine) firstEntry(h *Hash) int {
	if len(h.Entries) <= fewEntries && int(h.sorted) != len(h.Entries) {
		m.sort(h)
	}
	if len(h.queue) == 0 {
		if int(h.sorted) == len(h.Entries) {
			for i := range min(len(h.Entries), fewEntries) {
				if !h.Entries[i].Value.IsNil() {
					return i
				}
			}
		}
		m.buildQueue(h)
	}
	for h.Entries[h.queue[0]].Value.IsNil() {
		last := len(h.queue) - 1
		h.queue[0], h.queue = h.queue[last], h.queue[:last]
		m.siftDown(h, 0)
	}
	return int(h.queue[0])
}

func (m *Machine) buildQueue(h *Hash) {
	if cap(h.queue) < len(h.index) {
		m.Charge(4 * len(h.index))
		h.queue = allocate[int32](m, len(h.index))[:0]
	}
	for i := range h.Entries {
		if !h.Entries[i].Value.IsNil() {
			m.Tick()
			h.queue = append(h.queue, int32(i))
		}
	}
	for i := len(h.queue)/2 - 1; i >= 0; i-- {
		m.siftDown(h, i)
	}
}

func (m *Machine) siftDown(h *Hash, i int) {
	m.Tick()
	for q := h.queue; 2*i+1 < len(q); {
		child := 2*i + 1
		if child+1 < len(q) && m.precedes(h.Entries[q[child+1]].Key, h.Entries[q[child]].Key) {
			child++
		}
		if !m.precedes(h.Entries[q[child]].Key, h.Entries[q[i]].Key) {
			return
		}
		q[i], q[child], i = q[child], q[i], child
	}
}

// enqueue adds an entry to the heap. A key that comes and goes can be there many
// times, so a full heap is dropped, to be built afresh when it is next needed.
func (m *Machine) enqueue(h *Hash, at int) {
	if len(h.queue) == cap(h.queue) {
		h.queue = h.queue[:0]
		return
	}
	h.queue = append(h.queue, int32(at))
	for q, i := h.queue, len(h.queue)-1; i > 0 && m.precedes(h.Entries[q[i]].Key, h.Entries[q[(i-1)/2]].Key); i = (i - 1) / 2 {
		q[i], q[(i-1)/2] = q[(i-1)/2], q[i]
	}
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

// ID returns the Machine.ID of an object, or 0 if it has none yet.
func (v Value) ID() uint32 { return v.object().id }

// ID numbers objects in the order in which they are first asked about. It stands
// in for an address, which would differ from run to run.
func (m *Machine) ID(v Value) uint32 {
	o := v.object()
	if o.id == 0 {
		if o.level == 0 {
			m.Effect(Stored) // it fixes the order of pairs for later callbacks
		}
		m.lastID++
		o.id = m.lastID
	}
	return o.id
}

// Address is ID for a script to see. That of a new object tells how many have been
// numbered before it, and so would differ from one worker to another.
func (m *Machine) Address(v Value) uint32 {
	if v.object().level > 0 {
		m.Effect(Addressed)
	}
	return m.ID(v)
}
