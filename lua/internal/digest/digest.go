// Package digest sums up all that can bear on what some functions do: their code,
// and the values that they can reach. Layout, comments, the names of locals and
// whatever they cannot reach make no difference.
package digest

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"reflect"
	"slices"

	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
)

// maxDepth bounds the nesting of the code and the values that are followed.
const maxDepth = 20_000

// piece is how much of a string is hashed for one tick.
const piece = 4096

// opaqueNatives are a host's functions, the generator, which keeps a place of its own,
// and those that show a script its errors, with their lines and the names of locals.
var opaqueNatives = []string{"", "math.random", "pcall", "xpcall", "coroutine.resume", "coroutine.close"}

type digester struct {
	m    *value.Machine
	hash hash.Hash
	// Objects, variables and labels are numbered in the order met.
	seen     map[any]int
	read     map[value.Value]bool        // the objects whose contents have been written
	captured map[*syntax.Var]value.Value // by the function being read
	depth    int
	opaque   bool
}

// Of returns the sum of some values. It is not ok if they can reach something that
// cannot be seen into, such as a host's function.
func Of(m *value.Machine, values ...value.Value) (sum [sha256.Size]byte, ok bool) {
	d := digester{m: m, hash: sha256.New(), seen: map[any]int{}, read: map[value.Value]bool{}}
	d.write("%t ", m.Lua54)
	for _, v := range append(values, m.StringMeta.Value()) {
		d.value(v)
	}
	return [sha256.Size]byte(d.hash.Sum(nil)), !d.opaque
}

func (d *digester) write(format string, args ...any) { fmt.Fprintf(d.hash, format, args...) }

// number writes the number of an object.
func (d *digester) number(object any) {
	n, known := d.seen[object]
	if !known {
		n = len(d.seen)
		d.seen[object] = n
	}
	d.write("#%d ", n)
}

// first writes the number of an object, and reports whether its contents should follow.
func (d *digester) first(v value.Value) bool {
	// Its ID gives its place in the order of pairs, and what tostring says of it.
	d.write("@%d", v.ID())
	d.number(v)
	done := d.read[v]
	d.read[v] = true
	return !done
}

// enter reports whether to go deeper. Either way leave must follow.
func (d *digester) enter() bool {
	d.m.Tick()
	d.depth++
	d.opaque = d.opaque || d.depth > maxDepth
	return !d.opaque
}

func (d *digester) leave() { d.depth-- }

func (d *digester) value(v value.Value) {
	defer d.leave()
	switch {
	case !d.enter():
	case v.IsInt() && d.m.Lua54:
		d.write("%di ", v.Int())
	case v.IsNumber():
		d.write("%b ", v.Number())
	case v.IsString():
		d.write("%d:", len(v.Str()))
		for s := v.Str(); s != ""; s = s[min(len(s), piece):] {
			d.write("%s", s[:min(len(s), piece)])
			d.m.Tick()
		}
	case v.IsNil(), v.IsBool():
		d.write("%s %t ", v.TypeName(), v.Truthy())
	case v.IsCoroutine():
		d.opaque = true
	case !d.first(v):
	case v.IsTable():
		d.write("{")
		for key, item := range d.m.Pairs(v.Table()) {
			d.value(key)
			d.value(item)
		}
		if d.write("}"); v.Table().Meta != nil {
			d.write("meta")
			d.value(v.Table().Meta.Value())
		}
	case v.IsCell():
		d.value(v.Cell().Content)
	default:
		d.function(v.Function())
	}
}

func (d *digester) function(f *value.Function) {
	if f.Native != nil {
		d.opaque = d.opaque || slices.Contains(opaqueNatives, f.Native.Name)
		d.write("%q", f.Native.Name)
		for _, v := range f.Captures {
			d.value(v)
		}
		return
	}
	outer := d.captured
	d.captured = map[*syntax.Var]value.Value{}
	for i, v := range f.Def.Captures {
		d.captured[v] = f.Captures[i]
	}
	d.node(reflect.ValueOf(f.Def))
	d.captured = outer
}

// resolve returns the value of an outer variable or of a field of one. So code
// that reads params.size does not depend on params.board.
func (d *digester) resolve(e syntax.Expr) (v value.Value, ok bool) {
	switch e := e.(type) {
	case syntax.Globals:
		return d.m.Globals.Value(), true
	case *syntax.Var:
		v, ok = d.captured[e]
	case *syntax.Index:
		name, named := e.Key.(syntax.String)
		object, known := d.resolve(e.Object)
		if object.IsCell() {
			object = object.Cell().Content
		}
		if ok = named && known && object.IsTable() && object.Table().Meta == nil; ok {
			v = object.Table().Field(string(name))
		}
	}
	return v, ok
}

// path writes which table and field a resolved expression names. Code that
// assigns to it changes what other code reads.
func (d *digester) path(e syntax.Expr) {
	if index, ok := e.(*syntax.Index); ok {
		object, _ := d.resolve(index.Object)
		if d.number(object); object.IsCell() {
			d.number(object.Cell().Content)
		}
		d.write("%q", index.Key)
		d.path(index.Object)
	}
}

func (d *digester) node(n reflect.Value) {
	defer d.leave()
	if !d.enter() {
		return
	}
	if n.Kind() == reflect.Interface && !n.IsNil() {
		n = n.Elem()
	}
	d.write("(%s ", n.Type())
	defer d.write(")")
	if e, isExpr := n.Interface().(syntax.Expr); isExpr {
		if v, ok := d.resolve(e); ok {
			d.path(e)
			d.value(v)
			return
		}
	}
	switch x := n.Interface().(type) {
	case *syntax.Var, *syntax.Label:
		d.number(x)
	case *syntax.Site:
		if d.write("%t", x != nil); x != nil && x.Method {
			d.write("%q", x.Callee)
		}
	case *syntax.Function:
		d.node(reflect.ValueOf([]any{x.Params, x.Vararg, x.Body}))
	case *syntax.Table:
		d.node(reflect.ValueOf(x.Fields))
	default:
		d.parts(reflect.Indirect(n))
	}
}

func (d *digester) parts(n reflect.Value) {
	switch n.Kind() {
	case reflect.Struct:
		for _, field := range n.Fields() {
			d.node(field)
		}
	case reflect.Slice:
		for _, item := range n.Seq2() {
			d.node(item)
		}
	default:
		d.write("%#v", n.Interface())
	}
}
