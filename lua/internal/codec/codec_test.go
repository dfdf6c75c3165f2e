package codec

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/sextant/sextant/lua/internal/value"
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

func TestIntegersKeepEveryDigit(t *testing.T) {
	for _, n := range []int64{0, 199, 200, -1, 1<<53 + 1, math.MaxInt64, math.MinInt64} {
		encoded, err := FromPlain(n, true)
		if err != nil || Plain(encoded, true) != any(n) || Label(encoded) != fmt.Sprint(n) {
			t.Errorf("%d came back as %v, %v", n, Plain(encoded, true), err)
		}
	}
	if encoded, _ := FromPlain([]float64{1, 1 << 60, 0.5}, true); !reflect.DeepEqual(Plain(encoded, true), []any{int64(1), int64(1 << 60), 0.5}) {
		t.Errorf("got %#v", Plain(encoded, true))
	}
	if _, err := FromPlain(int64(1<<53+1), false); err == nil {
		t.Error("Lua 5.1 took an integer that it cannot hold")
	}
}

// A machine keeps a record in a shape only if it knows the names, and a shape keeps the
// keys that were removed. Neither may show in the bytes.
func TestRecordsHaveOneEncoding(t *testing.T) {
	names := []string{"a", "b", "c", "position", "direction", "2nd"}
	shaped := scratch(false)
	known := map[string]string{}
	for _, name := range names[1:] {
		known[name] = name
	}
	shaped.m.AddNames(known)
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 0))
		var build func(depth int) (value.Value, any)
		build = func(depth int) (value.Value, any) {
			if depth == 0 {
				return value.Int(7), 7
			}
			table, plain := shaped.m.NewTable(), map[string]any{}
			for range random.IntN(6) {
				name := names[random.IntN(len(names))]
				v, item := build(depth - 1)
				if plain[name] = item; random.IntN(5) == 0 {
					v = value.Value{}
					delete(plain, name)
				}
				shaped.m.SetField(table, name, v)
			}
			return table.Value(), plain
		}
		shaped.m.Begin()
		v, plain := build(3)
		want, _ := FromPlain(plain, false)
		if string(shaped.Append(nil, v, "")) != want || string(shaped.Append(nil, shaped.Decode([]byte(want)), "")) != want {
			t.Fatalf("%s has two encodings", Label(want))
		}
		if again, _ := FromPlain(Plain(want, false), false); again != want {
			t.Fatalf("%v came back as %s", plain, Label(again))
		}
		shaped.m.End()
	}
}

func TestRecordSpellsItsKeysOnce(t *testing.T) {
	point := map[string]int{"x": 1, "y": 2}
	one, _ := FromPlain([]any{point}, false)
	two, _ := FromPlain([]any{point, point}, false)
	if len(two)-len(one) != 3 {
		t.Errorf("a second point takes %d bytes", len(two)-len(one))
	}
}
