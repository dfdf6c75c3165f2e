// Package feature breaks a state into facts, such as "the second piece is at 3, 4",
// which novelty search counts. Facts only ever choose the order of a search, so a poor
// guess at a state's meaning, or two facts with one hash, can cost nothing but time.
package feature

import (
	"bytes"
	"math/bits"
)

// A Fact is one thing that is true of a state. Its hashes are the same in every run.
type Fact struct {
	ID uint64 // of a value and its place in the state
	// Unordered leaves the positions in lists out of the place, so that it is about
	// any piece rather than the second.
	Unordered uint64
	// Kind, which is below Kinds, is shared by the facts that play one part: those
	// under one field, or the cells of a board that hold one character.
	Kind uint8
}

// Kinds is the number of kinds of fact.
const Kinds = 64

const (
	// A record, string or list of up to this many plain values is one fact.
	maxSmallLen = 6
	// A number below this is taken for a coordinate or a colour. A larger one may be a cell.
	maxSmallNumber = 32
	// A number from this up is taken to be packed.
	minPacked = 1 << 16
	// maxFacts bounds the work for one state. Its other values are left out.
	maxFacts = 1 << 12
)

// A Set gathers the facts of one state. After Reset, describe the state by a call of
// Int, Text or Atom, or by Begin, the values in a table, and End.
type Set struct {
	Facts []Fact
	// Shape is a hash of how many things of each sort the state has, wherever they are:
	// the sizes of its tables, the characters on a board, the bits set in a packed number.
	Shape uint64

	tables []table // being described, after one that stands for the state itself
}

type table struct {
	place, unordered uint64
	first, len       int    // its first fact, and its number of values
	key              uint64 // of the next value, or 0 in a list
	contents         uint64 // a hash of its plain values
	plain            int    // how many of those there are
	named            bool   // it has fields
	loose            bool   // its values are separate things: it is a set, or a list of cells
}

// Mix hashes two numbers, in order.
func Mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xd1b54a32d192ed03)
	return high ^ low
}

// Hash hashes text.
func Hash[T string | []byte](text T) (hash uint64) {
	for i := range len(text) {
		hash = Mix(hash, uint64(text[i]))
	}
	return hash
}

// Reset empties the set.
func (s *Set) Reset() { s.Facts, s.Shape, s.tables = s.Facts[:0], 0, append(s.tables[:0], table{}) }

// full reports whether the set takes no more facts.
func (s *Set) full() bool { return len(s.Facts) >= maxFacts }

// Add adds a fact that the puzzle has chosen itself. The nth fact of one state is taken
// to be of a kind with the nth of another.
func (s *Set) Add(fact uint64) {
	id := Mix(fact, 0)
	s.add(id, id, uint64(len(s.Facts)))
	s.Shape++
}

func (s *Set) add(id, unordered, kind uint64) {
	if !s.full() {
		s.Facts = append(s.Facts, Fact{id, unordered, uint8(kind % Kinds)})
	}
}

func (s *Set) table() *table { return &s.tables[len(s.tables)-1] }

// Field says that the next value is a record's field, whose name has a hash.
func (s *Set) Field(hash uint64) {
	t := s.table()
	t.key, t.named = hash|1<<63, true
}

// Key says that the next value is that of a key in a set or a map.
func (s *Set) Key(hash uint64) {
	t := s.table()
	t.key, t.loose = hash|1<<63, true
}

// next returns the place of the next value, and its kind.
func (s *Set) next() (t *table, place, unordered, kind uint64) {
	t = s.table()
	if t.len++; t.key == 0 {
		place, unordered = Mix(t.place, uint64(t.len)), t.unordered+1
	} else {
		place, unordered, t.key = Mix(t.place, t.key), Mix(t.unordered, t.key), 0
	}
	if len(s.tables) <= 2 {
		return t, place, unordered, place
	}
	return t, place, unordered, t.unordered
}

// Atom describes a value that has no parts, by its hash.
func (s *Set) Atom(hash uint64) {
	t, place, unordered, kind := s.next()
	id := Mix(place, hash)
	t.contents += id
	t.plain++
	s.add(id, Mix(unordered, hash), kind)
}

// Int describes a whole number. Where the fields of a packed one lie is unknown, so
// each four bits are a fact.
func (s *Set) Int(n int64) {
	size := uint64(max(n, -n))
	if size < minPacked && len(s.tables) > 1 {
		if t := s.table(); size >= maxSmallNumber && t.key == 0 {
			t.loose = true
		}
		s.Atom(uint64(n))
		return
	}
	_, place, unordered, _ := s.next()
	s.Shape += uint64(bits.OnesCount64(uint64(n)))
	for i, rest := uint64(0), uint64(n); i == 0 || rest > 0; i, rest = i+1, rest>>4 {
		s.add(Mix(place, i<<4|rest&15), Mix(unordered, i<<4|rest&15), place+i)
	}
}

// Text describes a string. One with separators, such as "3,4;5,6", is a list of its
// parts. Any other long one is a board, with a fact for each character.
func (s *Set) Text(text []byte) {
	short := len(text) <= maxSmallLen && len(s.tables) > 1
	if separator := separatorIn(text); separator != 0 {
		s.Begin()
		for more := true; more && !s.full(); {
			var part []byte
			part, text, more = bytes.Cut(text, []byte{separator})
			s.part(part)
		}
		s.End()
	} else if short {
		s.Atom(Hash(text))
	} else {
		s.board(text)
	}
}

// separatorIn returns the separator in a text that binds least, or 0.
func separatorIn(text []byte) (separator byte) {
	for _, c := range text {
		switch {
		case c == '|':
			return c
		case c == ';', c == ',' && separator == 0:
			separator = c
		}
	}
	return separator
}

// part describes what lies between separators.
func (s *Set) part(text []byte) {
	var n int64
	for _, c := range text {
		if c < '0' || c > '9' || len(text) > maxSmallLen {
			s.Text(text)
			return
		}
		n = 10*n + int64(c-'0')
	}
	s.Int(n)
}

func (s *Set) board(text []byte) {
	_, place, unordered, _ := s.next()
	for i, c := range text[:min(len(text), maxFacts)] {
		id := Mix(place+uint64(i), uint64(c))
		s.add(id, id, uint64(c))
		s.Shape += Mix(unordered, uint64(c))
	}
}

// Begin begins a table: a list, a record, a set or a map.
func (s *Set) Begin() {
	_, place, unordered, _ := s.next()
	s.tables = append(s.tables, table{place: place, unordered: unordered, first: len(s.Facts)})
}

// End ends a table.
func (s *Set) End() {
	t := s.table()
	s.tables = s.tables[:len(s.tables)-1]
	facts, whole := s.Facts[t.first:], len(s.tables) == 1
	switch flat := t.plain == t.len && !t.loose; {
	case flat && t.len <= maxSmallLen && !whole:
		s.join(t, facts)
		return
	case flat && t.len > maxSmallLen && !t.named:
		// It is a board, or a row of one.
		for i := range facts {
			s.Shape += facts[i].Unordered
			facts[i].Unordered, facts[i].Kind = facts[i].ID, uint8(facts[i].Unordered%Kinds)
		}
	case whole && t.named && 1 < t.plain && t.plain < t.len:
		// The plain fields beside the tables often belong together, as a player's x and y do.
		s.add(t.contents, t.contents, 0)
	}
	s.Shape += Mix(t.place, uint64(t.len))
}

// join replaces the facts of a small table that has ended by one.
func (s *Set) join(t *table, facts []Fact) {
	unordered, kind := t.unordered, s.table().unordered
	for _, f := range facts {
		unordered = Mix(unordered, f.Unordered)
	}
	if len(s.tables) == 2 {
		kind = t.place
	}
	s.Facts = s.Facts[:t.first]
	s.add(t.contents+t.place, unordered, kind)
}
