package feature

import (
	"cmp"
	"math"
	"reflect"
	"slices"
)

// maxDepth stops the walk of a slice that holds itself.
const maxDepth = 16

// Value describes a Go value. It follows a pointer only if that is the value itself,
// since one inside a state more likely leads to the level or to another state.
func (s *Set) Value(v reflect.Value) {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	s.value(reflect.Indirect(v))
}

func (s *Set) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case len(s.tables) > maxDepth:
		s.Atom(0)
	case v.CanInt():
		s.Int(v.Int())
	case v.CanUint():
		s.Int(int64(v.Uint()))
	case kind == reflect.String:
		s.Text([]byte(v.String()))
	case kind == reflect.Interface:
		s.value(v.Elem())
	case kind == reflect.Struct:
		s.Begin()
		for i := range v.NumField() {
			s.Field(uint64(i))
			s.value(v.Field(i))
		}
		s.End()
	case kind == reflect.Slice, kind == reflect.Array:
		s.list(v)
	case kind == reflect.Map:
		s.entries(v)
	default:
		s.Atom(hashOf(v))
	}
}

func (s *Set) list(v reflect.Value) {
	s.Begin()
	for i := 0; i < min(v.Len(), maxFacts) && !s.full(); i++ {
		if item := v.Index(i); item.Kind() == reflect.Uint8 && v.Len() > maxSmallLen {
			s.Atom(item.Uint()) // a character of a board, however large
		} else {
			s.value(item)
		}
	}
	s.End()
}

// entries describes a map in the order of its keys' hashes, since its own varies.
func (s *Set) entries(v reflect.Value) {
	type entry struct {
		key   uint64
		value reflect.Value
	}
	var entries []entry
	for it := v.MapRange(); !s.full() && it.Next(); {
		entries = append(entries, entry{hashOf(it.Key()), it.Value()})
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.key, b.key) })
	s.Begin()
	for i, e := range entries {
		// Keys that differ only by a pointer have no order.
		if (i == 0 || entries[i-1].key != e.key) && (i+1 == len(entries) || entries[i+1].key != e.key) {
			s.Key(e.key)
			s.value(e.value)
		}
	}
	s.End()
}

// hashOf hashes a comparable value. An address is not the same in every run, so a
// pointer counts as 0.
func hashOf(v reflect.Value) (hash uint64) {
	switch kind := v.Kind(); {
	case v.CanInt():
		return Mix(1, uint64(v.Int()))
	case v.CanUint():
		return Mix(1, v.Uint())
	case v.CanFloat():
		return Mix(2, math.Float64bits(v.Float()))
	case kind == reflect.Bool && v.Bool():
		return 1
	case kind == reflect.String:
		return Hash(v.String())
	case kind == reflect.Interface:
		return hashOf(v.Elem())
	case kind == reflect.Struct:
		for i := range v.NumField() {
			hash = Mix(hash, hashOf(v.Field(i)))
		}
	case kind == reflect.Array:
		for i := range v.Len() {
			hash = Mix(hash, hashOf(v.Index(i)))
		}
	}
	return hash
}
