package codec

import (
	"encoding/binary"
	"errors"
	"slices"
)

// An Alphabet turns states that are rearrangements of one flat list, or of one
// string, into rows of a byte for each value, and back.
type Alphabet struct {
	head    string   // the bytes before the values
	tokens  []string // the bytes of each symbol
	symbols map[string]byte
	short   [256]int16 // the symbol for a token of one byte, plus 1
	text    bool
}

// NewAlphabet returns the alphabet of a state.
func NewAlphabet(state string) (*Alphabet, error) {
	b, head := []byte(state), 1
	switch {
	case b[0] == tagString, b[0] == tagList:
		_, size := binary.Uvarint(b[1:])
		head += size
	case b[0] < tagShortString:
		return nil, errNotFlat
	}
	a := &Alphabet{head: state[:head], symbols: map[string]byte{}, text: b[0] == tagString || isShortString(b[0])}
	for rest := b[head:]; len(rest) > 0; {
		n := a.tokenSize(rest)
		if n == 0 {
			return nil, errNotFlat
		}
		token := string(rest[:n])
		if rest = rest[n:]; slices.Contains(a.tokens, token) {
			continue
		}
		if len(a.tokens) == 255 {
			return nil, errors.New("groups allow at most 255 values")
		}
		if a.symbols[token] = byte(len(a.tokens)); n == 1 {
			a.short[token[0]] = int16(len(a.tokens) + 1)
		}
		a.tokens = append(a.tokens, token)
	}
	return a, nil
}

func isShortString(tag byte) bool { return tagShortString <= tag && tag < tagShortList }

var errNotFlat = errors.New("groups need a goal that is a flat list or a string; for other states use an abstraction function")

// tokenSize returns the size of the first value, or 0 if that is a table.
func (a *Alphabet) tokenSize(b []byte) int {
	switch tag := b[0]; {
	case a.text, tag <= tagTrue:
		return 1
	case tag == tagFloat:
		return 9
	case isShortString(tag):
		return 1 + int(tag-tagShortString)
	case tag > tagString:
		return 0
	}
	n, size := binary.Uvarint(b[1:])
	if b[0] == tagString {
		size += int(n)
	}
	return 1 + size
}

// Symbol returns the symbol of an encoded value, if it has one.
func (a *Alphabet) Symbol(value string) (symbol byte, ok bool) {
	if a.text {
		if len(value) != 2 || value[0] != tagShortString+1 {
			return 0, false
		}
		value = value[1:]
	}
	symbol, ok = a.symbols[value]
	return symbol, ok
}

// Name returns the value of a symbol, as Label would.
func (a *Alphabet) Name(symbol byte) string {
	if a.text {
		return quote(a.tokens[symbol])
	}
	return Label(a.tokens[symbol])
}

// Row appends the symbols of a state, and reports whether all its values have one.
func (a *Alphabet) Row(dst, state []byte) ([]byte, bool) {
	if len(state) < len(a.head) || string(state[:len(a.head)]) != a.head {
		return dst, false
	}
	for i := len(a.head); i < len(state); i++ {
		dst = slices.Grow(dst, len(state)-i)
		run := a.shortRun(dst[len(dst):cap(dst)], state[i:])
		if dst, i = dst[:len(dst)+run], i+run; i == len(state) {
			break
		}
		n := a.tokenSize(state[i:])
		symbol, ok := a.symbols[string(state[i:i+n])]
		if !ok {
			return dst, false
		}
		dst, i = append(dst, symbol), i+n-1
	}
	return dst, true
}

// shortRun writes the symbols of values up to the first that takes more than a byte.
func (a *Alphabet) shortRun(room, values []byte) int {
	room = room[:len(values)]
	for i, b := range values {
		symbol := a.short[b]
		if symbol == 0 {
			return i
		}
		room[i] = byte(symbol - 1)
	}
	return len(values)
}

// State appends the state that a row stands for.
func (a *Alphabet) State(dst, row []byte) []byte {
	dst = append(dst, a.head...)
	for _, symbol := range row {
		if token := a.tokens[symbol]; len(token) == 1 {
			dst = append(dst, token[0])
		} else {
			dst = append(dst, token...)
		}
	}
	return dst
}
