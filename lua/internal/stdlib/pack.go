package stdlib

import (
	"math"
	"slices"

	"github.com/sextant/sextant/lua/internal/value"
)

var packFunctions = []value.Native{
	{Name: "string.pack", Call: packString},
	{Name: "string.packsize", Call: packSize},
	{Name: "string.unpack", Call: unpackString},
}

// An itemKind is what an option of string.pack's format stands for.
type itemKind uint8

// The kinds before padding each hold a value.
const (
	signedItem itemKind = iota
	unsignedItem
	floatItem
	fixedString
	countedString
	terminatedString
	padding
	alignment
	setting
)

// A layout reads a format. What is native is as on 64-bit little-endian Linux, on
// every machine.
type layout struct {
	m         *value.Machine
	format    string
	bigEndian bool
	maxAlign  int
}

const (
	wordSize    = 8
	maxItemSize = 16
)

func newLayout(m *value.Machine, args value.Args) layout {
	return layout{m: m, format: beforeZero(m, m.StringArg(args, 0)), maxAlign: 1}
}

func (l *layout) number(otherwise int) int {
	if l.format == "" || !is(l.format[0], decimal) {
		return otherwise
	}
	n := 0
	for ; l.format != "" && is(l.format[0], decimal) && n <= (math.MaxInt32-9)/10; l.format = l.format[1:] {
		l.m.Tick()
		n = 10*n + int(l.format[0]-'0')
	}
	return n
}

func (l *layout) size(otherwise int) int {
	n := l.number(otherwise)
	if n < 1 || n > maxItemSize {
		l.m.Fail("integral size (%d) out of limits [1,%d]", n, maxItemSize)
	}
	return n
}

func (l *layout) option() (kind itemKind, size int) {
	l.m.Tick()
	name := l.format[0]
	if l.format = l.format[1:]; is(name, upper) {
		kind = unsignedItem
	}
	switch name {
	case 'b', 'B':
		return kind, 1
	case 'h', 'H':
		return kind, 2
	case 'i', 'I':
		return kind, l.size(4)
	case 'l', 'L', 'j', 'J', 'T':
		return kind, wordSize
	case 'f':
		return floatItem, 4
	case 'd', 'n':
		return floatItem, 8
	case 's':
		return countedString, l.size(wordSize)
	case 'c':
		if size = l.number(-1); size < 0 {
			l.m.Fail("missing size for format option 'c'")
		}
		return fixedString, size
	case 'z':
		return terminatedString, 0
	case 'x':
		return padding, 1
	case 'X':
		return alignment, 0
	case '<', '>', '=':
		l.bigEndian = name == '>'
	case '!':
		l.maxAlign = l.size(wordSize)
	case ' ':
	default:
		l.m.Fail("invalid format option '%s'", value.Char(name).Str())
	}
	return setting, 0
}

// next reads an option, and returns with it the gap that aligns it after offset bytes.
func (l *layout) next(offset int) (kind itemKind, size, gap int) {
	kind, size = l.option()
	align := size
	if kind == alignment {
		like := fixedString
		if l.format != "" {
			like, align = l.option()
		}
		if like == fixedString || align == 0 {
			l.m.FailArg(0, "invalid next option for option 'X'")
		}
	}
	if align <= 1 || kind == fixedString {
		return kind, size, 0
	}
	if align = min(align, l.maxAlign); align&(align-1) != 0 {
		l.m.FailArg(0, "format asks for alignment not power of 2")
	}
	return kind, size, -offset & (align - 1)
}

func (l *layout) write(out *text, word uint64, size int, negative bool) {
	from := len(out.bytes)
	for i := range size {
		if negative && i >= wordSize {
			out.addByte(0xFF)
		} else {
			out.addByte(byte(word >> (8 * i)))
		}
	}
	if l.bigEndian {
		slices.Reverse(out.bytes[from:])
	}
}

func (l *layout) read(data string, isSigned bool) int64 {
	var room [maxItemSize]byte
	bytes := append(room[:0], data...)
	if l.bigEndian {
		slices.Reverse(bytes)
	}
	var n int64
	for i, b := range bytes[:min(len(bytes), wordSize)] {
		n |= int64(b) << (8 * i)
	}
	if spare := 8 * (wordSize - len(bytes)); isSigned && spare > 0 {
		return n << spare >> spare
	}
	var extension byte
	if isSigned && n < 0 {
		extension = 0xFF
	}
	for i := wordSize; i < len(bytes); i++ {
		if bytes[i] != extension {
			l.m.Fail("%d-byte integer does not fit into Lua Integer", len(bytes))
		}
	}
	return n
}

func packString(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	l, out, arg := newLayout(m, args), newText(m), 0
	for l.format != "" {
		kind, size, gap := l.next(len(out.bytes))
		if out.repeat(0, gap); kind >= padding {
			out.repeat(0, size)
			continue
		}
		if arg++; arg == len(args) {
			args = append(args[:arg:arg], value.Value{}) // Lua reports it as nil
		}
		if kind <= floatItem {
			l.packNumber(&out, kind, size, args, arg)
		} else {
			l.packText(&out, kind, size, m.StringArg(args, arg), arg)
		}
	}
	return out.finish()
}

func (l *layout) packNumber(out *text, kind itemKind, size int, args value.Args, arg int) {
	m := l.m
	if kind == floatItem {
		x := m.NumberArg(args, arg)
		if size == 4 {
			l.write(out, uint64(math.Float32bits(float32(x))), size, false)
		} else {
			l.write(out, math.Float64bits(x), size, false)
		}
		return
	}
	n := m.IntegerArg(args, arg)
	if sign := n >> (8*size - 1); kind == signedItem && sign != 0 && sign != -1 {
		m.FailArg(arg, "integer overflow")
	}
	if kind == unsignedItem && uint64(n)>>(8*size) != 0 {
		m.FailArg(arg, "unsigned overflow")
	}
	l.write(out, uint64(n), size, kind == signedItem && n < 0)
}

func (l *layout) packText(out *text, kind itemKind, size int, s string, arg int) {
	switch kind {
	case fixedString:
		if len(s) > size {
			l.m.FailArg(arg, "string longer than given size")
		}
		out.add(s)
		out.repeat(0, size-len(s))
	case countedString:
		if len(s)>>(8*size) != 0 {
			l.m.FailArg(arg, "string length does not fit in given size")
		}
		l.write(out, uint64(len(s)), size, false)
		out.add(s)
	default:
		if indexByte(l.m, s, 0) >= 0 {
			l.m.FailArg(arg, "string contains zeros")
		}
		out.add(s)
		out.addByte(0)
	}
}

func packSize(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	total := 0
	for l := newLayout(m, args); l.format != ""; {
		kind, size, gap := l.next(total)
		if kind == countedString || kind == terminatedString {
			m.FailArg(0, "variable-length format")
		}
		if total > math.MaxInt32-size-gap {
			m.FailArg(0, "format result too large")
		}
		total += gap + size
	}
	return value.Int(total)
}

func unpackString(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	l, data := newLayout(m, args), m.StringArg(args, 1)
	at := max(position(data, m.OptionalInt(args, 2, 1)), 1) - 1
	if at > len(data) {
		m.FailArg(2, "initial position out of string")
	}
	// take returns the next n bytes.
	take := func(n int64) string {
		if uint64(n) > uint64(len(data)-at) {
			m.FailArg(1, "data string too short")
		}
		at += int(n)
		return data[at-int(n) : at]
	}
	for m.Results = m.Results[:0]; l.format != ""; {
		kind, size, gap := l.next(at)
		take(int64(gap))
		item := take(int64(size))
		var v value.Value
		switch kind {
		case signedItem, unsignedItem:
			v = value.Integer(l.read(item, kind == signedItem))
		case floatItem:
			v = floatFromBits(uint64(l.read(item, false)), size)
		case fixedString:
			v = m.Substring(data, at-size, at)
		case countedString:
			n := len(take(l.read(item, false)))
			v = m.Substring(data, at-n, at)
		case terminatedString:
			n := indexByte(m, data[at:], 0)
			if n < 0 {
				m.FailArg(1, "unfinished string for format 'z'")
			}
			v, at = m.Substring(data, at, at+n), at+n+1
		default:
			continue
		}
		if m.Results = append(m.Results, v); len(m.Results) >= value.MaxValues {
			m.Fail("stack overflow (too many results)")
		}
	}
	m.Results = append(m.Results, value.Int(at+1))
	return m.Many()
}

func floatFromBits(word uint64, size int) value.Value {
	x := math.Float64frombits(word)
	if size == 4 {
		x = float64(math.Float32frombits(uint32(word)))
	}
	if math.IsNaN(x) { // some NaNs are the machine's tags
		x = math.NaN()
	}
	return value.Float(x)
}
