package value

import (
	"encoding/binary"
	"slices"

	"github.com/sextant/sextant/lua/internal/syntax"
)

// A Shape is the set of string keys that a record has. A machine has one Shape for
// each set, however its records were built, so code that has seen a Shape knows
// where a field lies without looking for it.
type Shape struct {
	// Keys are in the order of pairs.
	Keys []Value
	// Signature spells out the keys: the length of each as a uvarint, then its bytes.
	Signature []byte

	// These are the places of "__index" and "__newindex" in Keys, or -1.
	indexSlot    int
	newIndexSlot int

	// places leads from the bits of each key, times multiplier, to its slot.
	multiplier uint64
	places     [128]uint8

	transitions []transition
	last        transition // the one that SetString last took
}

// A transition leads to the shape that has one more key, at slot.
type transition struct {
	key  Value
	next *Shape
	slot int
}

// dictionary stands for the shape of a table that keeps its string keys in its
// hash table, because they are too many or are data rather than names.
var dictionary = &Shape{indexSlot: -1}

// IsDictionary reports whether the table's string keys are in its hash table.
func (t *Table) IsDictionary() bool { return t.Shape == dictionary }

// Class returns the __index of the table's metatable, if that is a table and
// takes no search to find. Otherwise it is nil.
func (t *Table) Class() *Table {
	if meta := t.Meta; meta != nil && meta.Shape.indexSlot >= 0 {
		if class := meta.Fields[meta.Shape.indexSlot]; class.IsTable() {
			return class.Table()
		}
	}
	return nil
}

// MayHaveNewIndex reports whether a metatable may have a __newindex.
func (t *Table) MayHaveNewIndex() bool { return t.Shape.newIndexSlot >= 0 }

const (
	// MaxFields is the most keys that a shape has.
	MaxFields = 32
	// These bound the memory of a machine's shapes, and the search for a transition.
	maxShapes, maxTransitions, maxName = 2048, 64, 64
)

type shapes struct {
	empty       *Shape
	bySignature map[string]*Shape
	names       []map[string]string
}

// AddNames makes the strings of a source file fit to be the keys of shapes. Any
// other string is data, which would only breed shapes that are never seen again.
func (m *Machine) AddNames(names map[string]string) { m.shapes.names = append(m.shapes.names, names) }

// MayBeName reports whether a string looks enough like a name to be the key of a shape.
func MayBeName(key string) bool { return key != "" && key[0] > '9' && len(key) <= maxName }

// Name returns the copy of a string that shapes use, or nil if they cannot use it.
func (m *Machine) Name(key string) Value {
	if MayBeName(key) {
		for _, names := range m.shapes.names {
			if name, ok := names[key]; ok {
				return m.Literal(syntax.String(name))
			}
		}
	}
	return Value{}
}

// Slot returns the place of a string in Keys, or -1.
func (s *Shape) Slot(key Value) int {
	i := s.LikelySlot(key)
	if i >= 0 && key.bits&longFlag != 0 && s.Keys[i].Str() != key.Str() {
		return -1
	}
	return i
}

// LikelySlot is Slot, but may mistake a long string for another.
func (s *Shape) LikelySlot(key Value) int {
	if i := int(s.places[key.bits*s.multiplier>>57]); i < len(s.Keys) && s.Keys[i].bits == key.bits {
		return i
	}
	return -1
}

// findMultiplier looks for a hash function that gives each key a place of its own.
func (s *Shape) findMultiplier() bool {
	if slices.ContainsFunc(s.Keys, func(a Value) bool {
		return slices.ContainsFunc(s.Keys, func(b Value) bool { return a.bits == b.bits && a.ptr != b.ptr })
	}) {
		return false
	}
	for try := range uint64(1000) {
		s.multiplier = spread(spread(try+1)) | 1
		for i, key := range s.Keys {
			s.places[key.bits*s.multiplier>>57] = uint8(i)
		}
		if !slices.ContainsFunc(s.Keys, func(key Value) bool { return s.LikelySlot(key) < 0 }) {
			return true
		}
	}
	return false
}

// AppendSignature adds a key to a Shape.Signature.
func AppendSignature(signature []byte, key string) []byte {
	if len(key) == 1 { // a letter, as pieces are often named, is not worth a call to copy it
		return append(signature, 1, key[0])
	}
	return append(binary.AppendUvarint(signature, uint64(len(key))), key...)
}

// ShapeOf returns the shape with some distinct strings, given in order, or nil if
// a table with those keys must be a dictionary.
func (m *Machine) ShapeOf(keys []Value) *Shape {
	if len(keys) > MaxFields || slices.ContainsFunc(keys, func(k Value) bool { return m.Name(k.Str()).IsNil() }) {
		return nil
	}
	var room [128]byte
	signature := room[:0]
	for _, key := range keys {
		signature = AppendSignature(signature, key.Str())
	}
	if s := m.shapes.bySignature[string(signature)]; s != nil || len(m.shapes.bySignature) >= maxShapes {
		return s
	}
	s := &Shape{Keys: make([]Value, len(keys)), Signature: slices.Clone(signature)}
	for i, key := range keys {
		s.Keys[i] = m.Name(key.Str())
	}
	if !s.findMultiplier() {
		return nil
	}
	s.indexSlot, s.newIndexSlot = s.Slot(eventIndex), s.Slot(eventNewIndex)
	m.Hold(400 + 3*len(signature) + len(keys)*valueSize)
	m.shapes.bySignature[string(signature)] = s
	return s
}

// ShapeBySignature returns a shape that the machine already has, or nil.
func (m *Machine) ShapeBySignature(signature []byte) *Shape {
	return m.shapes.bySignature[string(signature)]
}

// Transition returns the shape with one more key, and the place of that key. The
// shape is nil if the table must become a dictionary.
func (m *Machine) Transition(from *Shape, key Value) (next *Shape, slot int) {
	for i := range from.transitions {
		if t := &from.transitions[i]; t.key.bits == key.bits && (key.bits&longFlag == 0 || t.key.Str() == key.Str()) {
			if next, slot = t.next, t.slot; i > 2 { // what is used most moves to the front
				*t, from.transitions[i-1] = from.transitions[i-1], *t
			}
			return next, slot
		}
	}
	if m.Name(key.Str()).IsNil() {
		return nil, 0
	}
	for slot < len(from.Keys) && lessString(from.Keys[slot], key) {
		slot++
	}
	var room [MaxFields + 1]Value
	next = m.ShapeOf(slices.Insert(append(room[:0], from.Keys...), slot, key))
	if next != nil && len(from.transitions) < maxTransitions {
		from.transitions = append(from.transitions, transition{next.Keys[slot], next, slot})
	}
	return next, slot
}

// AddField gives a table the shape that Transition returned, with v for the new key.
func (m *Machine) AddField(t *Table, next *Shape, slot int, v Value) {
	last := len(next.Keys) - 1
	if last >= len(t.Fields) {
		m.growFields(t, max(2, 2*last))
	}
	for ; last > slot; last-- {
		t.Fields[last] = t.Fields[last-1]
	}
	t.Fields[slot], t.Shape = v, next
}

// Fields gives a shape to a table that has no string keys. The caller fills the
// fields at once.
func (m *Machine) Fields(t *Table, s *Shape) []Value {
	if len(s.Keys) > len(t.Fields) {
		m.growFields(t, len(s.Keys))
	}
	t.Shape = s
	return t.Fields[:len(s.Keys)]
}

func (m *Machine) growFields(t *Table, n int) {
	m.Charge(n * valueSize)
	fields := make([]Value, n)
	copy(fields, t.Fields)
	t.Fields = fields
}

func (m *Machine) makeDictionary(t *Table) {
	if t.Hash == nil {
		m.addHash(t)
	}
	for slot, key := range t.Shape.Keys {
		m.setEntry(t, key, t.Fields[slot])
	}
	t.Shape = dictionary
}
