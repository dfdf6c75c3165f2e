package codec

import (
	"math"
	"reflect"
	"strings"
	"testing"
)

// A source builds a plain value from any bytes.
type source []byte

func (s *source) next() (b byte) {
	if len(*s) > 0 {
		b, *s = (*s)[0], (*s)[1:]
	}
	return b
}

func (s *source) scalar() any {
	switch kind, n := s.next()%7, float64(s.next()); kind {
	case 0:
		return n
	case 1:
		return -n - 1
	case 2:
		return math.Ldexp(n+1, int(s.next())-100)
	case 3:
		return n > 127
	case 4:
		return math.Inf(int(n) - 128)
	}
	return strings.Repeat(string([]byte{s.next()}), int(s.next()))
}

func (s *source) value(depth int) any {
	kind, n := s.next()%4, int(s.next()%60)
	switch {
	case kind < 2 || depth > 4:
		return s.scalar()
	case kind == 2:
		list := make([]any, min(n, len(*s)))
		for i := range list {
			list[i] = s.value(depth + 1)
		}
		return list
	}
	// These two keys keep it from being a list or a record, which decode as other types.
	table := map[any]any{false: true, "key": 1.0}
	for range min(n, len(*s)) {
		table[s.scalar()] = s.value(depth + 1)
	}
	return table
}

// Equal contents give equal bytes, in whatever order Go's maps yield them, and
// the bytes give the contents back.
func FuzzEncoding(f *testing.F) {
	f.Add([]byte("\x02\x32" + strings.Repeat("\x00\x00\x00\xc7\x00\x00\x00\xc8", 25)))
	f.Add([]byte("\x03\x20 a table with many kinds of keys \x00\x01\x02\x03\x00\x02\x03\x04 and values that go on for a while"))
	f.Add([]byte("\x00\x00\x05\x00\xcd\xc8"))
	f.Fuzz(func(t *testing.T, data []byte) {
		s := source(data)
		want := s.value(0)
		first, err := FromPlain(want, false)
		if err != nil {
			t.Fatal(err)
		}
		if got := Plain(first, false); !reflect.DeepEqual(got, want) {
			t.Fatalf("%#v came back as %#v", want, got)
		}
		c := scratch(false)
		c.m.Begin()
		if second, _ := FromPlain(want, false); second != first || string(c.Append(nil, c.Decode([]byte(first)), "")) != first {
			t.Fatalf("%#v has two encodings", want)
		}
		if a, err := NewAlphabet(first); err == nil {
			if row, ok := a.Row(nil, []byte(first)); !ok || string(a.State(nil, row)) != first {
				t.Fatalf("%#v does not survive its alphabet", want)
			}
		}
	})
}

func TestLabel(t *testing.T) {
	for want, value := range map[string]any{
		`plain`:                               "plain",
		`"a\nb"`:                              "a\nb",
		`{1, "x", {}}`:                        []any{1, "x", []int{}},
		`{[0.5] = true, ["a b"] = 1, n = -2}`: map[any]any{"n": -2, "a b": 1, 0.5: true},
	} {
		if encoded, err := FromPlain(value, false); err != nil || Label(encoded) != want {
			t.Errorf("got %s, %v; want %s", Label(encoded), err, want)
		}
	}
}
