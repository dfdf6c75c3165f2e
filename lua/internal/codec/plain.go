package codec

import (
	"errors"
	"math"
	"reflect"
	"strings"

	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/lua/internal/value"
)

// scratch returns a codec on a machine of its own, for work outside any script.
func scratch(lua54 bool) *Codec {
	m := value.New()
	m.Lua54 = lua54
	// With no memory limit this cannot fail.
	_ = m.Attach(&limit.Env{Interrupted: func() error { return nil }, Memory: &limit.Budget{Limit: math.MaxInt64}})
	return New(m)
}

// Plain returns a state as a plain Go value; see ToGo.
func Plain(state string, lua54 bool) any {
	r := plainReader{rest: state, lua54: lua54}
	return r.value()
}

// JSON is Plain for encoding/json, which takes only strings for keys and no
// infinite numbers.
func JSON(state string, lua54 bool) any {
	c := scratch(lua54)
	return c.toGo(c.Decode([]byte(state)), true)
}

// FromPlain returns the state that a plain Go value stands for; see FromGo.
func FromPlain(plain any, lua54 bool) (state string, err error) {
	c := scratch(lua54)
	defer func() {
		if r := recover(); r != nil {
			err = errors.New(c.m.Recovered(r).Error())
		}
	}()
	return string(c.Append(nil, FromGo(c.m, plain), "the state")), nil
}

// ToGo returns nil, a float64, an int64 in Lua 5.4, a string, a bool, an []any for a list or an empty
// table, a map[string]any, or a map[any]any. It fails for what is no state.
func (c *Codec) ToGo(v value.Value, what string) any {
	if v.IsObject() {
		c.m.Buffer = New(c.m).Append(c.m.Buffer[:0], v, what) // it is no state, so Inexact is not told
		// An interface and what it points to take some tens of bytes for each.
		c.m.Charge(32 * len(c.m.Buffer))
	}
	return c.toGo(v, false)
}

func (c *Codec) toGo(v value.Value, json bool) any {
	switch {
	case v.IsNil():
		return nil
	case v.IsBool():
		return v.Truthy()
	case v.IsString():
		return strings.Clone(v.Str())
	case v.IsNumber() && json && math.IsInf(v.Number(), 0):
		return scalar(v)
	case v.IsInt() && c.m.Lua54:
		return v.Int()
	case v.IsNumber():
		return v.Number()
	}
	t := v.Table()
	if t.IsList() {
		list := make([]any, t.Length)
		for i, item := range t.Items() {
			list[i] = c.toGo(item, json)
		}
		return list
	}
	record, mixed := map[string]any{}, map[any]any{}
	for key, item := range c.m.Pairs(t) {
		switch {
		case key.IsString():
			record[strings.Clone(key.Str())] = c.toGo(item, json)
		case !json:
			mixed[c.toGo(key, json)] = c.toGo(item, json)
		case t.Field(scalar(key)).IsNil():
			record[scalar(key)] = c.toGo(item, json)
		default:
			record[Selector(key)] = c.toGo(item, json)
		}
	}
	if len(mixed) == 0 {
		return record
	}
	for key, item := range record {
		mixed[key] = item
	}
	return mixed
}

// FromGo converts nil, a number, a string, a bool, or a slice, array or map of
// those. It fails for anything else.
func FromGo(m *value.Machine, plain any) value.Value { return fromGo(m, reflect.ValueOf(plain), 1) }

func fromGo(m *value.Machine, v reflect.Value, depth int) value.Value {
	m.Tick()
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	switch kind := v.Kind(); {
	case kind == reflect.Invalid:
		return value.Value{}
	case kind == reflect.Bool:
		return value.Bool(v.Bool())
	case kind == reflect.String:
		return value.String(v.String())
	case v.CanFloat() && math.IsNaN(v.Float()):
		return value.Float(math.NaN())
	case v.CanFloat():
		return m.Number(v.Float())
	case v.CanInt() && m.Lua54:
		return value.Integer(v.Int())
	case v.CanUint() && m.Lua54 && v.Uint() <= math.MaxInt64:
		return value.Integer(int64(v.Uint()))
	case v.CanInt() && -1<<53 <= v.Int() && v.Int() <= 1<<53:
		return m.Number(float64(v.Int()))
	case v.CanUint() && v.Uint() <= 1<<53:
		return m.Number(float64(v.Uint()))
	case v.CanInt(), v.CanUint():
		m.Fail("%v is too large for a Lua number to hold exactly", v)
	case kind != reflect.Slice && kind != reflect.Array && kind != reflect.Map:
		m.Fail("a Go %s has no Lua value; use numbers, strings, bools, slices and maps", v.Type())
	case depth > MaxDepth:
		m.Fail("the Go value contains itself, or is nested more than %d deep", MaxDepth)
	}
	t := m.NewTable()
	if v.Kind() == reflect.Map {
		for key, item := range v.Seq2() {
			m.Set(t, fromGo(m, key, depth+1), fromGo(m, item, depth+1))
		}
		return t.Value()
	}
	for i := range v.Len() {
		m.SetAt(t, i+1, fromGo(m, v.Index(i), depth+1))
	}
	return t.Value()
}
