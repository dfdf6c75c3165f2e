package value

const (
	// MaxCopyDepth bounds the tables that Copy walks, and so catches cycles.
	MaxCopyDepth = 1000
	// maxPlainDepth is the same for CopyPlain, which is tried again at each level.
	maxPlainDepth = 20
)

// A copier copies a table, and the tables that are values in it down to some depth.
type copier struct {
	*Machine
	// shallow shares those tables instead, and plain makes it decline what CopyPlain does.
	shallow, plain bool
}

// Copy is sextant.copy: it copies a table and the tables that are values in it, and
// shares their keys and metatables.
func (m *Machine) Copy(from *Table) *Table {
	to := copier{Machine: m}.whole(from, MaxCopyDepth)
	if to == nil {
		m.Fail("the table contains itself, or is nested more than %d deep", MaxCopyDepth)
	}
	return to
}

// CopyPlain is Copy, but returns nil if it meets a metatable or a table as a key, or
// the tables nest deeply.
func (m *Machine) CopyPlain(from *Table) *Table {
	if from.Meta != nil {
		return nil
	}
	return copier{Machine: m, plain: true}.whole(from, maxPlainDepth)
}

// CopyPairs gives the contents of a table with no metatable to one that IsNew and
// that the machine Owns.
func (m *Machine) CopyPairs(to, from *Table) { copier{Machine: m, shallow: true}.fill(to, from, 1) }

// CopyItems is CopyPairs for the items of a list.
func (m *Machine) CopyItems(to *Table, items []Value) {
	m.Spend(1 + len(items)/8)
	appendPaced(m, m.Items(to, len(items))[:0], items)
}

// IsNew reports whether the table has never had a key.
func (t *Table) IsNew() bool { return t.IsDense() && len(t.List) <= 1 && len(t.Shape.Keys) == 0 }

func (c copier) whole(from *Table, depth int) *Table {
	to := c.NewTable()
	c.Results = append(c.Results[:0], to.Value()) // for audits to find
	if !c.fill(to, from, depth) {
		return nil
	}
	return to
}

func (c copier) fill(to, from *Table, depth int) (ok bool) {
	if depth == 0 || c.plain && from.Meta != nil {
		return false
	}
	c.Spend(1 + len(from.List)/8)
	if from.Meta != nil {
		to.Meta = from.Meta
	}
	if n := len(from.List); n > 1 || n == 1 && !from.List[0].IsNil() {
		if n > cap(to.List) {
			c.growList(to, n)
		}
		to.List = to.List[:n]
		if to.Length = from.Length; !c.values(to.List, from.List, depth) {
			return false
		}
	}
	if n := len(from.Shape.Keys); n > 0 && !c.values(c.Fields(to, from.Shape), from.Fields[:n], depth) {
		return false
	}
	return from.Hash == nil || from.Hash.live == 0 || c.entries(to, from, depth)
}

func (c copier) values(to, from []Value, depth int) (ok bool) {
	if half := len(from) / 2; half > paceBytes/valueSize {
		c.Poll()
		return c.values(to, from[:half], depth) && c.values(to[half:], from[half:], depth)
	}
	to = to[:len(from)]
	for i, v := range from {
		if !v.IsTable() || c.shallow {
			to[i] = v
		} else if !c.nested(&to[i], v.Table(), depth-1) {
			return false
		}
	}
	return true
}

// nested copies a table that is a value. The copy is stored before it is filled, for
// audits to find it.
func (c copier) nested(place *Value, from *Table, depth int) (ok bool) {
	to := c.NewTable()
	*place = to.Value()
	// Most are small records of numbers and strings, which need none of fill's steps.
	n := len(from.Shape.Keys)
	if depth == 0 || from.Meta != nil || !from.IsDense() || from.Length > 0 || n > len(to.Fields) {
		return c.fill(to, from, depth)
	}
	fields := to.Fields[:n]
	for i, v := range from.Fields[:n] {
		if v.IsTable() {
			return c.fill(to, from, depth)
		}
		fields[i] = v
	}
	to.Shape = from.Shape
	c.Fuel--
	return true
}

func (c copier) entries(to, from *Table, depth int) (ok bool) {
	c.copyHash(to, from.Hash)
	if from.Shape == dictionary {
		to.Shape = dictionary
	}
	for i := 0; i < len(to.Hash.Entries) && !c.shallow; i++ {
		if e := &to.Hash.Entries[i]; c.plain && e.Key.IsTable() || e.Value.IsTable() && !c.nested(&e.Value, e.Value.Table(), depth-1) {
			return false
		}
	}
	return true
}

func (m *Machine) copyHash(t *Table, from *Hash) {
	h := m.spareHash(t)
	if len(from.Entries) > cap(h.Entries) {
		m.growEntries(h, len(from.Entries))
	}
	if len(from.index) > cap(h.index) {
		m.Charge(4 * len(from.index))
		h.index = allocate[int32](m, len(from.index))
	}
	m.Spend(len(from.Entries) / 8)
	h.Entries, h.index = appendPaced(m, h.Entries, from.Entries), appendPaced(m, h.index[:0], from.index)
	h.shift, h.live, h.whole, h.sorted = from.shift, from.live, from.whole, from.sorted
	t.Hash = h
}
