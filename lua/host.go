package lua

import (
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/sextant/sextant/lua/internal/codec"
	"github.com/sextant/sextant/lua/internal/value"
)

// defineHost gives the script the host's functions, each as a global. A name with dots
// is also a path through tables, which are made as needed.
func (in *instance) defineHost() {
	m, functions := in.m, in.script.options.Functions
	for _, name := range slices.Sorted(maps.Keys(functions)) {
		in.define(m.Globals, name, in.host(name, functions[name]))
		t, path := m.Globals.Value(), strings.Split(name, ".")
		for ; len(path) > 1 && t.IsTable(); t, path = t.Table().Field(path[0]), path[1:] {
			if t.Table().Field(path[0]).IsNil() {
				m.SetField(t.Table(), path[0], m.NewTable().Value())
			}
		}
		if t.IsTable() { // or else the path runs into another function, which stays
			m.SetField(t.Table(), path[0], m.Globals.Field(name))
		}
	}
}

func (in *instance) host(name string, f Function) func(value.Args) value.Value {
	what := "an argument of " + name
	return func(args value.Args) value.Value {
		values := make([]any, len(args))
		for i, v := range args {
			values[i] = in.codec.ToGo(v, what)
		}
		in.m.Effect(value.CalledHost)
		var r reply
		if in.m.Loaded() {
			r.result, r.err = f(values...)
		} else {
			r = in.asked.call(f, values)
		}
		if r.err != nil {
			in.cause = r.err
			in.m.Abort("%s: %v", name, r.err)
		}
		in.m.Poll()
		return codec.FromGo(in.m, r.result)
	}
}

// A hostLog records what a load asked the host's functions. Nothing else can make
// one load differ from another, so an instance stands for a new load as long as the
// host gives the same answers again.
type hostLog struct {
	calls []hostCall
	size  int // in values
	// given are replies that the host has already made for this load.
	given []reply
}

type hostCall struct {
	f            Function
	args, result any
}

type reply struct {
	result any
	err    error
}

// maxLogged is how many values a hostLog holds. Past that, the script is loaded each time.
const maxLogged = 1 << 14

func (l *hostLog) complete() bool { return l.size <= maxLogged }

// call makes a call for a load, and records it.
func (l *hostLog) call(f Function, args []any) (r reply) {
	asked := snapshot(reflect.ValueOf(args), &l.size)
	if len(l.given) > 0 {
		r, l.given = l.given[0], l.given[1:]
	} else {
		r.result, r.err = f(args...)
	}
	if l.calls = append(l.calls, hostCall{f, asked, snapshot(reflect.ValueOf(r.result), &l.size)}); !l.complete() {
		l.calls = nil
	}
	return r
}

// askAgain makes the recorded calls until one has another answer. Then it returns the
// replies so far, with which a new load must begin, lest the host be asked twice.
func (l *hostLog) askAgain() (given []reply) {
	for i, c := range l.calls {
		result, err := c.f(snapshot(reflect.ValueOf(c.args), new(int)).([]any)...)
		size := 0
		if err != nil || !reflect.DeepEqual(snapshot(reflect.ValueOf(result), &size), c.result) || size > maxLogged {
			for _, same := range l.calls[:i] {
				given = append(given, reply{result: same.result})
			}
			return append(given, reply{result, err})
		}
	}
	return nil
}

// snapshot copies a plain Go value, which the host may go on to change, and adds its
// values to size. The copy is of no use if that passes maxLogged.
func snapshot(v reflect.Value, size *int) any {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if *size++; *size > maxLogged || !v.IsValid() {
		return nil
	}
	switch kind := v.Kind(); {
	case kind == reflect.Slice || kind == reflect.Array:
		list := make([]any, min(v.Len(), maxLogged-*size+1))
		for i := 0; i < len(list) && *size <= maxLogged; i++ {
			list[i] = snapshot(v.Index(i), size)
		}
		return list
	case kind == reflect.Map && v.Type().Key() == reflect.TypeFor[string]():
		return snapshotMap[string](v, size)
	case kind == reflect.Map:
		return snapshotMap[any](v, size)
	case v.CanFloat() && v.Float() == 0 && math.Signbit(v.Float()):
		*size += maxLogged // a script can tell -0 from 0, and DeepEqual cannot
	}
	return v.Interface()
}

func snapshotMap[K comparable](v reflect.Value, size *int) map[K]any {
	items := map[K]any{}
	for key, item := range v.Seq2() {
		k, _ := key.Interface().(K)
		if items[k] = snapshot(item, size); *size > maxLogged {
			break
		}
	}
	return items
}
