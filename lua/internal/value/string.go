package value

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// A string's pointer leads to its bytes. The bits of a short string repeat them,
// first byte highest, above a byte with stringFlag and the length. So short strings
// are compared, ordered and hashed as one word, as if interned, with no table to
// look them up in. The bits of a long string hold its length, then a hash of its
// two ends, then a byte with both flags.
const (
	stringFlag = 0x10
	longFlag   = 0x08
	// MaxShort is the length of the longest short string.
	MaxShort = 7
	// MaxString is the length of the longest string that a script can make.
	MaxString = 1 << 30

	golden = 0x9E3779B97F4A7C15
)

// String returns a string that shares the bytes of s, which must never change.
// Strings that a script makes come from Machine.Text or Machine.NewBytes.
func String(s string) Value { return Bytes(unsafe.Slice(unsafe.StringData(s), len(s))) }

// Bytes is String for bytes, such as those of Machine.NewBytes once they are filled.
func Bytes(b []byte) Value {
	var word uint64
	n := len(b)
	switch {
	case n > MaxShort:
		ends := binary.LittleEndian.Uint64(b) + bits.RotateLeft64(binary.LittleEndian.Uint64(b[n-8:]), 29)
		return Value{unsafe.Pointer(&b[0]), uint64(n)<<32 | ends*golden>>40<<8 | stringFlag | longFlag}
	case n >= 4:
		word = uint64(binary.BigEndian.Uint32(b))<<32 | uint64(binary.BigEndian.Uint32(b[n-4:]))<<((64-8*n)&63)
	case n > 0:
		word = uint64(b[0])<<56 | uint64(b[n/2])<<((56-8*(n/2))&63) | uint64(b[n-1])<<((64-8*n)&63)
	default:
		return Value{unsafe.Pointer(&marks.other), stringFlag}
	}
	return Value{unsafe.Pointer(&b[0]), word | stringFlag | uint64(n)}
}

var everyByte = func() (all [256]byte) {
	for i := range all {
		all[i] = byte(i)
	}
	return all
}()

// Char returns a string of one byte.
func Char(b byte) Value { return Value{unsafe.Pointer(&everyByte[b]), uint64(b)<<56 | stringFlag | 1} }

// IsShortString reports whether v is a string of at most MaxShort bytes.
func (v Value) IsShortString() bool {
	return v.bits&(stringFlag|longFlag) == stringFlag && !v.IsNumber()
}

// Str returns v, which must be a string. During a callback the bytes may be
// reused once it ends: clone what Go code keeps.
func (v Value) Str() string { return unsafe.String((*byte)(v.ptr), v.StrLen()) }

// StrLen returns the length of v, which must be a string.
func (v Value) StrLen() int {
	if v.bits&longFlag == 0 {
		return int(v.bits & MaxShort)
	}
	return int(v.bits >> 32)
}

// PutShort writes a short string to the first of eight bytes, and spoils the rest.
func (v Value) PutShort(room []byte) { binary.BigEndian.PutUint64(room, v.bits) }

// lessString reports whether one string sorts before another.
func lessString(a, b Value) bool {
	if (a.bits|b.bits)&longFlag == 0 {
		return a.bits < b.bits
	}
	return a.Str() < b.Str()
}

// NewBytes returns room for a string of n bytes. The caller fills it, and then
// makes the string with Bytes.
func (m *Machine) NewBytes(n int) []byte {
	if room := m.text; n <= cap(room)-len(room) {
		m.text = m.text[:len(room)+n]
		return room[len(room) : len(room)+n : len(room)+n]
	}
	if n > MaxString {
		m.failLongString()
	}
	if m.Charge(n); n > bytesPerPoll/pollEvery {
		m.haste = max(m.haste, pollEvery-max(bytesPerPoll/n, 1))
	}
	return allocate[byte](m, n)
}

func (m *Machine) failLongString() {
	m.Abort("a string would be over the limit of %d MiB", MaxString>>20)
}

// Text returns a string with a copy of the bytes.
func (m *Machine) Text(bytes []byte) Value {
	if len(bytes) == 1 {
		return Char(bytes[0])
	}
	room := m.NewBytes(len(bytes))
	if len(bytes) > paceBytes {
		return Bytes(appendPaced(m, room[:0], bytes))
	}
	copy(room, bytes)
	return Bytes(room)
}

// Substring returns s[from:to]. A small part of a long string is copied, or it
// would keep the whole alive unseen.
func (m *Machine) Substring(s string, from, to int) Value {
	switch n := to - from; {
	case n == 1:
		return Char(s[from])
	case len(s) <= 256 || n == len(s):
		return String(s[from:to])
	default:
		return Bytes(m.AppendString(m.NewBytes(n)[:0], s[from:to]))
	}
}

// Joinable reports whether .. takes v without a metamethod.
func (v Value) Joinable() bool { return v.IsNumber() || v.bits&stringFlag != 0 }

// Concat returns parts[0] .. parts[1] .. and so on. It may change parts.
func (m *Machine) Concat(parts []Value) Value {
	if v, ok := m.JoinQuickly(parts, ""); ok {
		return v
	}
	for len(parts) > 1 {
		last := len(parts) - 1
		from := last + 1
		for from > 0 && parts[from-1].Joinable() {
			from--
		}
		if from < last {
			parts[from] = m.Join(parts[from:], "")
			parts = parts[:from+1]
			continue
		}
		a, b := parts[last-1], parts[last]
		handler := m.either(a, b, eventConcat)
		if handler.IsNil() {
			if a.Joinable() {
				m.FailOn("concatenate", b, last)
			}
			m.FailOn("concatenate", a, last-1)
		}
		parts[last-1] = m.handle(eventConcat, handler, a, b)
		parts = parts[:last]
	}
	return parts[0]
}

// JoinQuickly is Join in one pass, for any values. It is not ok if one is not
// Joinable, or the callback has no room left for the text.
func (m *Machine) JoinQuickly(parts []Value, separator string) (joined Value, ok bool) {
	room, n := m.text[len(m.text):cap(m.text)], 0
	for _, part := range parts {
		if len(room)-n < maxNumberText+len(separator) {
			return joined, false
		}
		switch {
		case part.IsInt() && part.bits < 10:
			room[n] = '0' + byte(part.bits)
			n++
		case part.IsInt() && part.bits < 100:
			room[n], room[n+1] = '0'+byte(part.bits)/10, '0'+byte(part.bits)%10
			n += 2
		case part.IsNumber():
			n = len(m.AppendNumber(room[:n], part))
		case part.bits&(stringFlag|longFlag) == stringFlag:
			part.PutShort(room[n:])
			n += int(part.bits & MaxShort)
		case part.bits&stringFlag == 0 || len(room)-n < part.StrLen()+len(separator):
			return joined, false
		default:
			n += copy(room[n:], part.Str())
		}
		if len(separator) == 1 {
			room[n] = separator[0]
		} else if separator != "" {
			copy(room[n:], separator)
		}
		n += len(separator)
	}
	n = max(n-len(separator), 0)
	m.text = m.text[:len(m.text)+n]
	m.Spend(len(parts) / 8)
	return Bytes(room[:n]), true
}

// Join joins strings and numbers, with a separator between them.
func (m *Machine) Join(parts []Value, separator string) Value {
	if v, ok := m.JoinQuickly(parts, separator); ok {
		return v
	}
	// Sizing first makes a long result cost its length once, not twice.
	var digits [maxNumberText]byte
	size := int64(max(len(parts)-1, 0)) * int64(len(separator))
	for _, part := range parts {
		if m.Tick(); part.IsNumber() {
			size += int64(len(m.AppendNumber(digits[:0], part)))
		} else {
			size += int64(part.StrLen())
		}
	}
	text := m.NewBytes(int(min(size, MaxString+1)))[:0]
	for i, part := range parts {
		if m.Tick(); i > 0 {
			text = append(text, separator...)
		}
		if part.IsNumber() {
			text = append(text, m.AppendNumber(digits[:0], part)...)
		} else {
			text = m.AppendString(text, part.Str())
		}
	}
	return Bytes(text)
}
