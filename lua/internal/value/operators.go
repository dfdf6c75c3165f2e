package value

import "github.com/sextant/sextant/lua/internal/syntax"

var (
	eventIndex    = String("__index")
	eventNewIndex = String("__newindex")
	eventCall     = String("__call")
	eventClose    = String("__close")
	eventConcat   = String("__concat")
	eventLen      = String("__len")

	compareEvents = [...]Value{String("__eq"), String("__lt"), String("__le")}
)

// Metamethod returns a field of the metatable of v, or nil.
func (m *Machine) Metamethod(v Value, event string) Value { return m.metamethod(v, String(event)) }

func (m *Machine) metamethod(v, event Value) Value {
	switch {
	case v.IsTable() && v.Table().Meta != nil:
		return v.Table().Meta.GetString(event)
	case v.IsString():
		return m.StringMeta.GetString(event)
	}
	return Value{}
}

func (m *Machine) either(a, b, event Value) Value {
	if handler := m.metamethod(a, event); !handler.IsNil() {
		return handler
	}
	return m.metamethod(b, event)
}

// handle calls the metamethod of an operator.
func (m *Machine) handle(event, handler, a, b Value) Value {
	if !handler.IsFunction() && m.metamethod(handler, eventCall).IsNil() {
		if m.Lua54 {
			m.Fail("attempt to call a %s value (metamethod '%s')", m.TypeName(handler), event.Str()[2:])
		}
		m.Fail("attempt to call a %s value", handler.TypeName())
	}
	return m.First(m.Call(handler, a, b))
}

// maxChain returns how many __index or __newindex tables Lua follows.
func (m *Machine) maxChain() int {
	if m.Lua54 {
		return 2000
	}
	return 100
}

func (m *Machine) failChain(event Value, operation string) {
	if m.Lua54 {
		m.Fail("'%s' chain too long; possible loop", event.Str())
	}
	m.Fail("loop in %s", operation)
}

// Index returns object[key].
func (m *Machine) Index(object, key Value) Value {
	v, handler := m.ResolveIndex(object, key)
	if handler.IsNil() {
		return v
	}
	return m.First(m.Call(handler, v, key))
}

// ResolveIndex is Index, but stops short of calling an __index function. It then
// returns the object to call that with.
func (m *Machine) ResolveIndex(object, key Value) (v, handler Value) {
	for step := range m.maxChain() {
		if object.IsTable() {
			if v := object.Table().Get(key); !v.IsNil() || object.Table().Meta == nil {
				return v, Value{}
			}
		}
		switch handler = m.metamethod(object, eventIndex); {
		case handler.IsFunction():
			return object, handler
		case !handler.IsNil():
			object = handler
		case object.IsTable():
			return Value{}, Value{}
		default:
			m.FailOn("index", object, -step)
		}
	}
	m.failChain(eventIndex, "gettable")
	return v, handler
}

// Store performs object[key] = v.
func (m *Machine) Store(object, key, v Value) {
	if object, handler := m.ResolveStore(object, key, v); !handler.IsNil() {
		m.Call(handler, object, key, v)
	}
}

// ResolveStore is Store, but stops short of calling a __newindex function. It then
// returns that, and the object to call it with.
func (m *Machine) ResolveStore(object, key, v Value) (_, handler Value) {
	for step := range m.maxChain() {
		if handler = m.metamethod(object, eventNewIndex); !handler.IsNil() && object.IsTable() {
			if !object.Table().Get(key).IsNil() {
				handler = Value{}
			} else if !m.Lua54 {
				m.checkKey(key)
			}
		}
		switch {
		case handler.IsFunction():
			return object, handler
		case !handler.IsNil():
			object = handler
		case object.IsTable():
			m.Set(object.Table(), key, v)
			return object, Value{}
		default:
			m.FailOn("index", object, -step)
		}
	}
	m.failChain(eventNewIndex, "settable")
	return object, handler
}

// Len returns #v, which Lua 5.4's __len can make any value.
func (m *Machine) Len(v Value) Value {
	if v.IsString() {
		return Int(v.StrLen())
	}
	if !v.IsTable() {
		m.FailOn("get length of", v, 0)
	}
	if m.Lua54 {
		if handler := m.metamethod(v, eventLen); !handler.IsNil() {
			return m.handle(eventLen, handler, v, v)
		}
	}
	return Int(v.Table().Length)
}

// CompareHandler returns the metamethod for ==, < or <=, or nil. In Lua 5.1 the
// operands must share it.
func (m *Machine) CompareHandler(op syntax.Op, a, b Value) Value {
	event := compareEvents[op-syntax.Eq]
	if a.IsTable() && b.IsTable() && a.Table().Meta == b.Table().Meta && a.Table().Meta != nil {
		return a.Table().Meta.GetString(event)
	}
	handler := m.metamethod(a, event)
	switch {
	case m.Lua54 && handler.IsNil():
		return m.metamethod(b, event)
	case m.Lua54 || RawEqual(handler, m.metamethod(b, event)):
		return handler
	}
	return Value{}
}

// compareByMetamethod calls the metamethod for a comparison, if there is one.
func (m *Machine) compareByMetamethod(op syntax.Op, a, b Value) (result, ok bool) {
	handler := m.CompareHandler(op, a, b)
	if handler.IsNil() {
		return false, false
	}
	return m.handle(compareEvents[op-syntax.Eq], handler, a, b).Truthy(), true
}

// Equal returns a == b.
func (m *Machine) Equal(a, b Value) bool {
	if RawEqual(a, b) {
		return true
	}
	if !a.IsTable() || !b.IsTable() {
		return false
	}
	result, _ := m.compareByMetamethod(syntax.Eq, a, b)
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
		return LessNumber(a, b) || !strict && equalNumbers(a, b)
	case a.IsString() && b.IsString():
		m.Spend(a.StrLen() / 1024)
		if strict {
			return lessString(a, b)
		}
		return !lessString(b, a)
	case !m.Lua54 && a.TypeName() != b.TypeName():
	case strict:
		if result, ok := m.compareByMetamethod(syntax.Lt, a, b); ok {
			return result
		}
	default:
		if result, ok := m.compareByMetamethod(syntax.Le, a, b); ok {
			return result
		}
		// The standard build of Lua 5.4 keeps this rule too.
		if result, ok := m.compareByMetamethod(syntax.Lt, b, a); ok {
			return !result
		}
	}
	if x, y := m.TypeName(a), m.TypeName(b); x != y {
		m.Fail("attempt to compare %s with %s", x, y)
	}
	m.Fail("attempt to compare two %s values", m.TypeName(a))
	return false
}

// CallHandler returns the __call metamethod of what is not a function. In Lua 5.4
// that need be no function itself.
func (m *Machine) CallHandler(v Value) Value {
	handler := m.metamethod(v, eventCall)
	if handler.IsNil() || !m.Lua54 && !handler.IsFunction() {
		m.FailOn("call", v, 0)
	}
	return handler
}

// CloseHandler returns the __close metamethod of v, or nil.
func (m *Machine) CloseHandler(v Value) Value { return m.metamethod(v, eventClose) }
