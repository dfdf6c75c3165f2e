package value

import (
	"hash/maphash"
	"math/bits"
	"unsafe"
)

// A Hash is the part of a table that takes any key. The entries lie side by side,
// so that a small set is quick to clear, copy and put in order.
type Hash struct {
	// Entries may include removed ones, whose value is nil.
	Entries []Entry

	index  []int32 // open addressing over Entries, from 1, at most half full
	shift  uint8   // takes a hash to a place in index
	live   int32   // how many entries have a value
	whole  int32   // how many of those have an integer from 0 up as their key
	sorted int32   // how many entries, from the first, are in order
	// queue, unless it is empty, is a heap of places in Entries that includes every
	// live one, with the first key on top. See Machine.firstEntry.
	queue []int32
}

// The seed shows in nothing that a script can see: order comes from sorting.
var seed = maphash.MakeSeed()

func spread(word uint64) uint64 { return (word ^ word>>32) * golden }

// hash is for anything but a string.
func (v Value) hash() uint64 { return (v.bits ^ uint64(uintptr(v.ptr))) * golden }

// The bits of a string up to this length depend on all of its bytes.
const maxHashedByBits = 16

// textHash is for a string of at most maxHashedByBits bytes.
func (v Value) textHash() uint64 { return (v.bits ^ v.bits>>32) * golden }

func hash(key Value) uint64 {
	switch {
	case !key.IsString():
		return key.hash()
	case key.StrLen() <= maxHashedByBits:
		return key.textHash()
	}
	return maphash.String(seed, key.Str())
}

// GetInt returns the value of an integer key. The Hash may be nil.
func (h *Hash) GetInt(i int64) Value {
	if h == nil {
		return Value{}
	}
	return h.Lookup(Integer(i))
}

// Lookup returns the value of a key that is neither a string nor a float.
func (h *Hash) Lookup(key Value) (v Value) {
	for slot := int(key.hash() >> (h.shift & 63)); ; slot++ {
		at := h.index[slot&(len(h.index)-1)]
		if at == 0 {
			return v
		}
		if e := &h.Entries[at-1]; e.Key == key {
			return e.Value
		}
	}
}

// LookupShort is Lookup for a short string.
func (h *Hash) LookupShort(key Value) (v Value) {
	for slot := int(key.textHash() >> (h.shift & 63)); ; slot++ {
		at := h.index[slot&(len(h.index)-1)]
		if at == 0 {
			return v
		}
		if e := &h.Entries[at-1]; e.Key.bits == key.bits && !e.Key.IsNumber() {
			return e.Value
		}
	}
}

// TrySet gives a key a value that is not nil, in a table that the machine Owns, if that
// leaves the table's length alone and takes no more room. It reports whether it did.
func (m *Machine) TrySet(t *Table, key, v Value) bool {
	// whole is what the key adds to Hash.whole.
	h, code, whole := t.Hash, key.hash(), int32(0)
	switch i := key.Int(); {
	case key.IsInt() && key.bits < uint64(len(t.List)) && int(i) != t.Length+1:
		t.List[i], t.lowest = v, min(t.lowest, int32(i))
		return true
	case h == nil || len(h.queue) > 0:
		return false
	case key.IsInt() && i >= int64(len(t.List)) && !t.suitsList(i):
		whole = 1
	case key.IsShortString() && t.Shape == dictionary:
		code = key.textHash()
	case !key.IsTable():
		return false
	}
	// The key belongs in the Hash. This is probe, for the three kinds of key that are left.
	n, slot := len(h.Entries), int(code>>(h.shift&63))
	for ; h.index[slot] != 0; slot = (slot + 1) & (len(h.index) - 1) {
		if e := &h.Entries[h.index[slot]-1]; e.Key.bits == key.bits && (e.Key.ptr == key.ptr || key.IsString() && !e.Key.IsNumber()) {
			if e.Value.IsNil() {
				h.live, h.whole = h.live+1, h.whole+whole
			}
			e.Value = v
			return true
		}
	}
	if 2*n >= len(h.index) || n == cap(h.Entries) {
		return false
	}
	if key.IsTable() {
		m.ID(key)
	}
	h.Entries = h.Entries[:n+1]
	h.Entries[n], h.index[slot] = Entry{key, v}, int32(n+1)
	h.live, h.whole = h.live+1, h.whole+whole
	return true
}

func (h *Hash) get(key Value) Value {
	if at, _ := h.probe(key); at >= 0 {
		return h.Entries[at].Value
	}
	return Value{}
}

// Find returns the place in Entries of a key that is no whole float, or -1.
func (h *Hash) Find(key Value) int {
	at, _ := h.probe(key)
	return at
}

// probe returns the place of a key in Entries, or -1 and where index would have it.
func (h *Hash) probe(key Value) (at, slot int) {
	for slot = int(hash(key) >> (h.shift & 63)); ; slot = (slot + 1) & (len(h.index) - 1) {
		at = int(h.index[slot]) - 1
		if at < 0 {
			return at, slot
		}
		if k := h.Entries[at].Key; k.bits == key.bits && (k.ptr == key.ptr || equalStrings(k, key)) {
			return at, slot
		}
	}
}

// An index starts with one of these sizes. Pooled memory is cheap.
const oldIndexSize, youngIndexSize = 8, 64

// spareHash returns an empty Hash for a table, whose index is yet to be made.
func (m *Machine) spareHash(t *Table) *Hash {
	h := t.spare
	if h == nil {
		m.Charge(int(unsafe.Sizeof(*h)))
		h = new(Hash)
		t.spare = h
	}
	h.Entries, h.queue, h.live, h.whole, h.sorted = h.Entries[:0], h.queue[:0], 0, 0, 0
	return h
}

func (m *Machine) addHash(t *Table) {
	h := m.spareHash(t)
	if t.pooled {
		m.reindex(h, youngIndexSize)
	} else {
		m.reindex(h, oldIndexSize)
	}
	t.Hash = h
}

func (m *Machine) setEntry(t *Table, key, v Value) {
	if t.Hash == nil {
		if v.IsNil() {
			return
		}
		m.addHash(t)
	}
	h := t.Hash
	at, slot := h.probe(key)
	change := int32(1)
	switch {
	case at >= 0:
		e := &h.Entries[at]
		was := e.Value
		if e.Value = v; was.IsNil() == v.IsNil() {
			return
		} else if v.IsNil() {
			change = -1
		}
	case v.IsNil():
		return
	case 2*len(h.Entries) >= len(h.index):
		if m.makeRoom(t); key.IsInt() {
			m.setInt(t, key.Int(), v)
		} else {
			m.setEntry(t, key, v)
		}
		return
	default:
		if key.IsObject() {
			m.ID(key)
		}
		if t.level != m.level {
			key = m.promote(key, t.level)
		}
		if at = len(h.Entries); at == cap(h.Entries) {
			m.growEntries(h, max(2, 2*at))
		}
		h.Entries = h.Entries[:at+1]
		h.Entries[at], h.index[slot] = Entry{key, v}, int32(at+1)
	}
	if h.live += change; key.IsInt() && key.Int() >= 0 {
		h.whole += change
	}
	if len(h.queue) > 0 && change > 0 {
		m.enqueue(h, at)
	}
}

func (m *Machine) growEntries(h *Hash, room int) {
	m.Charge(room * entrySize)
	h.Entries = Enlarge(m, h.Entries, room)
}

// makeRoom prepares for more entries, by moving them to List if they are dense
// enough, dropping the removed ones and enlarging the index.
func (m *Machine) makeRoom(t *Table) {
	h, sparsest := t.Hash, int64(8)
	if t.pooled && h.whole <= 256 {
		sparsest = 64
	}
	if h.whole > 0 {
		if largest := h.largestWhole(); largest < sparsest*(int64(h.whole)+int64(t.Length)) {
			m.extend(t, int(largest)+1)
		}
	}
	h.sweep()
	size := 1 << bits.Len(uint(3*len(h.Entries)))
	if t.pooled && size <= 512 {
		size *= 2
	}
	m.reindex(h, max(size, oldIndexSize))
}

func (h *Hash) largestWhole() (largest int64) {
	for _, e := range h.Entries {
		if e.Key.IsInt() && !e.Value.IsNil() {
			largest = max(largest, e.Key.Int())
		}
	}
	return largest
}

// compact drops the removed entries.
func (m *Machine) compact(h *Hash) {
	h.sweep()
	m.reindex(h, max(1<<bits.Len(uint(3*len(h.Entries))), oldIndexSize))
}

// sweep is compact, but leaves the index to be rebuilt.
func (h *Hash) sweep() {
	if h.queue = h.queue[:0]; int(h.live) == len(h.Entries) {
		return
	}
	kept, sorted := h.Entries[:0], int32(0)
	for i, e := range h.Entries {
		if e.Value.IsNil() {
			continue
		}
		if kept = append(kept, e); i < int(h.sorted) {
			sorted++
		}
	}
	clear(h.Entries[len(kept):])
	h.Entries, h.sorted = kept, sorted
}

func (m *Machine) reindex(h *Hash, size int) {
	if size > cap(h.index) {
		m.Charge(4 * size)
		h.index = allocate[int32](m, size)
	}
	h.index, h.shift = h.index[:size], uint8(bits.LeadingZeros64(uint64(size))+1)
	clearPaced(m, h.index)
	for i := range h.Entries {
		m.Tick()
		slot := int(hash(h.Entries[i].Key) >> (h.shift & 63))
		for h.index[slot] != 0 {
			slot = (slot + 1) & (size - 1)
		}
		h.index[slot] = int32(i + 1)
	}
}
