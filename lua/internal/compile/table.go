package compile

import (
	"slices"
	"strings"

	"github.com/sextant/sextant/lua/internal/rt"
	"github.com/sextant/sextant/lua/internal/syntax"
)

// table compiles a constructor. Plain lists and records are filled directly.
func (c *compiler) table(e *syntax.Table, to *rt.Value) {
	engine, m := c.Engine, c.m
	switch names := fieldNames(e); {
	case len(e.Fields) == 0:
		c.do(func() { *to = m.NewTable().Value() })
	case names != nil:
		c.record(e, names, to)
	case isList(e):
		items := c.arguments(fieldValues(e))
		c.do(func() {
			base := items.push(engine)
			*to = m.List(engine.stack[base:]).Value()
			engine.stack = engine.stack[:base]
		})
	default:
		operands := c.arguments(e.Operands)
		c.do(func() {
			m.Site = e.Site
			base := operands.push(engine)
			*to = m.Construct(e, engine.stack[base:])
			engine.stack = engine.stack[:base]
		})
	}
}

// maxDirect is the most fields that get a slot or a constant each.
const maxDirect = 64

func isList(e *syntax.Table) bool {
	return len(e.Fields) <= maxDirect && !slices.ContainsFunc(e.Fields, func(f syntax.Field) bool { return f.Key != nil })
}

func fieldValues(e *syntax.Table) (values []syntax.Expr) {
	for _, f := range e.Fields {
		values = append(values, f.Value)
	}
	return values
}

// fieldNames returns the keys of a constructor if they are distinct names, or nil.
func fieldNames(e *syntax.Table) (names []syntax.String) {
	for _, f := range e.Fields {
		name, ok := f.Key.(syntax.String)
		if !ok || len(names) == maxDirect || slices.Contains(names, name) {
			return nil
		}
		names = append(names, name)
	}
	return names
}

// record adds the fields in the order of pairs, which spares emit a sort.
func (c *compiler) record(e *syntax.Table, names []syntax.String, to *rt.Value) {
	fields := make([]rt.Member, len(names))
	for i, value := range c.values(fieldValues(e)) {
		fields[i] = rt.Member{Key: c.m.Literal(names[i]), Value: value}
	}
	slices.SortFunc(fields, func(a, b rt.Member) int { return strings.Compare(a.Key.Str(), b.Key.Str()) })
	m := c.m
	c.do(func() { *to = m.Record(fields).Value() })
}
