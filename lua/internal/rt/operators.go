package rt

import (
	"math"
	"unsafe"

	"github.com/sextant/sextant/lua/internal/syntax"
)

// maxChain is how many __index or __newindex tables Lua follows.
const maxChain = 100

// Metamethod returns a field of the metatable of v, or nil.
func (m *Machine) Metamethod(v Value, event string) Value {
	switch {
	case v.IsTable() && v.Table().Meta != nil:
		return v.Table().Meta.Field(event)
	case v.IsString():
		return m.StringMeta.Field(event)
	}
	return Value{}
}

// Index returns object[key].
func (m *Machine) Index(object, key Value) Value {
	for step := range maxChain {
		if object.IsTable() {
			if v := object.Table().Get(key); !v.IsNil() || object.Table().Meta == nil {
				return v
			}
		}
		handler := m.Metamethod(object, "__index")
		switch {
		case handler.IsFunction():
			return m.First(m.Call(handler, object, key))
		case !handler.IsNil():
			object = handler
		case object.IsTable():
			return Value{}
		default:
			m.failOn("index", object, -step)
		}
	}
	m.Fail("loop in gettable")
	return Value{}
}

// Store performs object[key] = v.
func (m *Machine) Store(object, key, v Value) {
	for step := range maxChain {
		var handler Value
		if !object.IsTable() || object.Table().Meta != nil && object.Table().Get(key).IsNil() {
			if object.IsTable() {
				m.checkKey(key)
			}
			handler = m.Metamethod(object, "__newindex")
		}
		switch {
		case handler.IsFunction():
			m.Call(handler, object, key, v)
			return
		case !handler.IsNil():
			object = handler
		case object.IsTable():
			m.Set(object.Table(), key, v)
			return
		default:
			m.failOn("index", object, -step)
		}
	}
	m.Fail("loop in settable")
}

// Len returns #v.
func (m *Machine) Len(v Value) int {
	if v.IsTable() {
		return v.Table().Length
	}
	if !v.IsString() {
		m.failOn("get length of", v, 0)
	}
	return len(v.Str())
}

// Mod is Lua's %. The conversion keeps the compiler from fusing operations.
func Mod(a, b float64) float64 { return a - float64(math.Floor(a/b)*b) }

// Calculate applies an arithmetic operator to numbers.
func Calculate(op syntax.Op, a, b float64) float64 {
	switch op {
	case syntax.Add:
		return a + b
	case syntax.Sub:
		return a - b
	case syntax.Mul:
		return a * b
	case syntax.Div:
		return a / b
	case syntax.Mod:
		return Mod(a, b)
	case syntax.Pow:
		return Pow(a, b)
	}
	return -a
}

// ArithEvent returns the name of the metamethod of an arithmetic operator.
func ArithEvent(op syntax.Op) string {
	return [...]string{"__add", "__sub", "__mul", "__div", "__mod", "__pow", "__unm"}[op]
}

// Arith applies an arithmetic operator to any values. Neg has its operand twice.
func (m *Machine) Arith(op syntax.Op, a, b Value) Value {
	if x, ok := ToNumber(a); ok {
		if y, ok := ToNumber(b); ok {
			return Number(Calculate(op, x, y))
		}
	}
	return m.First(m.Call(m.ArithHandler(op, a, b), a, b))
}

// ArithHandler returns the metamethod for operands that are not both numbers.
func (m *Machine) ArithHandler(op syntax.Op, a, b Value) Value {
	handler := m.either(a, b, ArithEvent(op))
	if handler.IsNil() {
		if _, ok := ToNumber(a); ok {
			m.failOn("perform arithmetic on", b, 1)
		}
		m.failOn("perform arithmetic on", a, 0)
	}
	return handler
}

func (m *Machine) either(a, b Value, event string) Value {
	if handler := m.Metamethod(a, event); !handler.IsNil() {
		return handler
	}
	return m.Metamethod(b, event)
}

// both calls the metamethod for a comparison, if the operands share one.
func (m *Machine) both(a, b Value, event string) (result, ok bool) {
	handler := m.Metamethod(a, event)
	if handler.IsNil() || !RawEqual(handler, m.Metamethod(b, event)) {
		return false, false
	}
	return m.First(m.Call(handler, a, b)).Truthy(), true
}

// Equal returns a == b.
func (m *Machine) Equal(a, b Value) bool {
	if RawEqual(a, b) {
		return true
	}
	if !a.IsTable() || !b.IsTable() || a.Table().Meta == nil {
		return false
	}
	result, _ := m.both(a, b, "__eq")
	return result
}

// Compare applies <, <=, > or >=.
func (m *Machine) Compare(op syntax.Op, a, b Value) bool {
	if op == syntax.Gt || op == syntax.Ge {
		a, b = b, a
	}
	strict := op == syntax.Lt || op == syntax.Gt
	switch {
	case a.IsNumber() && b.IsNumber():
		return a.Number() < b.Number() || !strict && a.Number() == b.Number()
	case a.IsString() && b.IsString():
		m.Spend(len(a.Str()) / 1024)
		return a.Str() < b.Str() || !strict && a.Str() == b.Str()
	case a.TypeName() != b.TypeName():
		m.Fail("attempt to compare %s with %s", a.TypeName(), b.TypeName())
	}
	if !strict {
		if result, ok := m.both(a, b, "__le"); ok {
			return result
		}
		a, b = b, a
	}
	result, ok := m.both(a, b, "__lt")
	if !ok {
		m.Fail("attempt to compare two %s values", a.TypeName())
	}
	return result == strict
}

// Joinable reports whether .. takes v without a metamethod.
func (v Value) Joinable() bool { return v.IsString() || v.IsNumber() }

// Concat returns parts[0] .. parts[1] .. and so on. It may change parts.
func (m *Machine) Concat(parts []Value) Value {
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
		handler := m.either(a, b, "__concat")
		if handler.IsNil() {
			if a.Joinable() {
				m.failOn("concatenate", b, last)
			}
			m.failOn("concatenate", a, last-1)
		}
		parts[last-1] = m.First(m.Call(handler, a, b))
		parts = parts[:last]
	}
	return parts[0]
}

// Join joins strings and numbers, with a separator between them.
func (m *Machine) Join(parts []Value, separator string) Value {
	var size int64
	for _, part := range parts {
		if size += int64(len(separator)); part.IsString() {
			size += int64(len(part.Str()))
		} else {
			size += maxNumberText
		}
	}
	m.Spend(len(parts) / 4)
	if m.inCallback && size <= int64(textSize-m.textUsed) {
		text := m.appendJoined(m.text[m.textUsed:m.textUsed], parts, separator)
		v, _ := m.NewString(len(text))
		return v
	}
	// Sizing first makes a long result cost its length once, not twice.
	var digits [maxNumberText]byte
	size -= int64(min(len(parts), 1) * len(separator))
	for _, part := range parts {
		if part.IsNumber() {
			m.Tick()
			size -= int64(maxNumberText - len(AppendNumber(digits[:0], part.Number())))
		}
	}
	v, room := m.NewString(int(min(size, MaxString+1)))
	m.appendJoined(room[:0], parts, separator)
	return v
}

func (m *Machine) appendJoined(text []byte, parts []Value, separator string) []byte {
	for i, part := range parts {
		if i > 0 && separator != "" {
			text = append(text, separator...)
		}
		switch {
		case part.IsNumber():
			m.Tick()
			text = AppendNumber(text, part.Number())
		case len(part.Str()) == 1:
			text = append(text, part.Str()[0])
		case len(part.Str()) > pace:
			text = appendPaced(m, text, unsafe.Slice((*byte)(part.ptr), len(part.Str())))
		default:
			text = append(text, part.Str()...)
		}
	}
	return text
}

// LoopNumber returns a bound or the step of a numeric for: which is 0, 1 or 2.
func (m *Machine) LoopNumber(v Value, which int) float64 {
	n, ok := ToNumber(v)
	if !ok {
		m.Fail("'for' %s must be a number", [...]string{"initial value", "limit", "step"}[which])
	}
	return n
}
