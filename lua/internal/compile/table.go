package compile

import (
	"slices"
	"strings"

	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
)

// maxItems is the most items of a List. A longer constructor is likely to be data,
// which is smaller as a tree than as steps.
const maxItems = 64

// table compiles a constructor. Plain lists and records are filled directly.
func (c *compiler) table(e *syntax.Table, to int) {
	s := Step{Op: Table, To: to, Site: e.Site, Extra: &Extra{Table: e}}
	var operands []Operand
	switch shape := c.shapeOf(e); {
	case len(e.Fields) <= maxItems && !slices.ContainsFunc(e.Fields, func(f syntax.Field) bool { return f.Key != nil }):
		s.Op = List
		operands, s.OpenEnded = c.arguments(fieldValues(e))
	case shape != nil:
		s.Op, s.Shape, operands = Record, shape, make([]Operand, len(e.Fields))
		for _, f := range e.Fields {
			operands[shape.Slot(c.m.Literal(f.Key))] = c.value(f.Value)
		}
	default:
		operands, s.OpenEnded = c.arguments(e.Operands)
	}
	c.add(s, operands...)
}

func fieldValues(e *syntax.Table) (values []syntax.Expr) {
	for _, f := range e.Fields {
		values = append(values, f.Value)
	}
	return values
}

// shapeOf returns the shape of a constructor whose keys are distinct names, or nil.
func (c *compiler) shapeOf(e *syntax.Table) *value.Shape {
	var keys []value.Value
	for _, f := range e.Fields {
		name, named := f.Key.(syntax.String)
		if !named || len(keys) == value.MaxFields {
			return nil
		}
		keys = append(keys, value.String(string(name)))
	}
	slices.SortFunc(keys, func(a, b value.Value) int { return strings.Compare(a.Str(), b.Str()) })
	if len(slices.CompactFunc(keys, value.Identical)) < len(e.Fields) {
		return nil
	}
	return c.m.ShapeOf(keys)
}
