package lua

import (
	"iter"

	"github.com/sextant/sextant/lua/internal/fields"
	"github.com/sextant/sextant/lua/internal/value"
)

// A fieldValue is a script's value as package fields reads it.
type fieldValue struct {
	m *value.Machine
	v value.Value
}

func (f fieldValue) Type() string                   { return f.v.TypeName() }
func (f fieldValue) Field(name string) fields.Value { return fieldValue{f.m, f.v.Table().Field(name)} }
func (f fieldValue) Len() int                       { return len(f.v.Table().Items()) }

func (f fieldValue) At(i int) fields.Value {
	f.m.Tick()
	return fieldValue{f.m, f.v.Table().Get(value.Int(i))}
}

func (f fieldValue) Scalar() any {
	switch {
	case f.v.IsBool():
		return f.v.Truthy()
	case f.v.IsNumber():
		return f.v.Number()
	case f.v.IsString():
		return f.m.Keep(f.v).Str() // a callback's strings are reused after it
	}
	return nil
}

func (f fieldValue) Pairs() iter.Seq2[fields.Value, fields.Value] {
	return func(yield func(key, value fields.Value) bool) {
		for key, value := range f.m.Pairs(f.v.Table()) {
			if !yield(fieldValue{f.m, key}, fieldValue{f.m, value}) {
				return
			}
		}
	}
}

func (f fieldValue) Call(args ...any) fields.Value {
	values := make([]value.Value, len(args))
	for i, arg := range args {
		values[i] = fromScalar(arg)
	}
	return fieldValue{f.m, f.m.First(f.m.Call(f.v, values...))}
}

// fromScalar is the inverse of Scalar. A whole number becomes an integer.
func fromScalar(scalar any) value.Value {
	switch scalar := scalar.(type) {
	case bool:
		return value.Bool(scalar)
	case float64:
		return value.Narrow(scalar)
	case string:
		return value.String(scalar)
	}
	return value.Value{}
}
