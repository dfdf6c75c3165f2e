package stdlib

import (
	"strings"

	"github.com/sextant/sextant/lua/internal/value"
)

// stride is how many bytes are copied or scanned between looks at the limits.
const stride = 64 << 10

// A text builds a string of unknown length in the machine's buffer.
type text struct {
	m     *value.Machine
	bytes []byte
}

func newText(m *value.Machine) text { return text{m, m.Buffer[:0]} }

// reserve makes room to append n bytes.
func (t *text) reserve(n int) {
	if n > cap(t.bytes)-len(t.bytes) {
		t.m.Buffer = t.m.Grow(t.bytes, n)
		t.bytes = t.m.Buffer
	}
}

func (t *text) add(s string) {
	if len(s) < 256 && len(s) <= cap(t.bytes)-len(t.bytes) {
		t.bytes = append(t.bytes, s...)
	} else {
		t.addLong(s)
	}
}

func (t *text) addLong(s string) {
	t.reserve(len(s))
	for ; len(s) > stride; s = s[stride:] {
		t.bytes = append(t.bytes, s[:stride]...)
		t.m.Poll()
	}
	t.bytes = append(t.bytes, s...)
	t.m.Spend(len(s) / 256)
}

func (t *text) addByte(b byte) {
	if len(t.bytes) == cap(t.bytes) {
		t.reserve(1)
	}
	t.bytes = append(t.bytes, b)
}

func (t *text) repeat(b byte, n int) {
	for i := range n {
		t.addByte(b)
		pace(t.m, i)
	}
}

// addValue adds a string or a number.
func (t *text) addValue(v value.Value) {
	if v.IsString() {
		t.add(v.Str())
		return
	}
	t.reserve(32)
	t.bytes = t.m.AppendNumber(t.bytes, v)
}

// lend leaves the unused end of the buffer to a call into Lua, until reclaim.
func (t *text) lend() {
	t.m.Buffer = t.bytes[len(t.bytes):]
	t.m.Lent += len(t.bytes)
}

func (t *text) reclaim() {
	t.m.Buffer = t.bytes
	t.m.Lent -= len(t.bytes)
}

// finish returns the string, and ends the use of the buffer.
func (t *text) finish() value.Value {
	v := t.m.Text(t.bytes)
	t.release()
	return v
}

// release keeps one long result from counting against the script for good.
func (t *text) release() {
	if cap(t.bytes) > stride {
		t.m.Buffer = nil
	}
}

// indexByte is strings.IndexByte, but can be interrupted.
func indexByte(m *value.Machine, s string, b byte) int {
	for from := 0; from < len(s); from += stride {
		part := s[from:min(from+stride, len(s))]
		if i := strings.IndexByte(part, b); i >= 0 {
			m.Spend(i / 256)
			return from + i
		}
		m.Spend(len(part) / 256)
	}
	return -1
}

// beforeZero returns what C would take a string to be.
func beforeZero(m *value.Machine, s string) string {
	if i := indexByte(m, s, 0); i >= 0 {
		return s[:i]
	}
	return s
}
