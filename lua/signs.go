package lua

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/sextant/sextant/lua/internal/compile"
	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
)

// signs is the part of an observer that looks for a script that takes the results of
// the library "bit" for unsigned.
type signs struct {
	// negatives are the results below zero, with where each first arose.
	negatives map[int64]*syntax.Site
	usesBit   bool
	// high is a comparison with a number that bit cannot give, or nil.
	high *syntax.Site
}

const signKind = "sign"

// isHigh reports whether n has 32 bits, of which the highest is set.
func isHigh(n float64) bool { return n > math.MaxInt32 && n <= math.MaxUint32 }

func (o *observer) noteSign(site *syntax.Site, weak bool) {
	o.note(finding{kind: signKind, weak: weak, text: placed(site, fmt.Sprintf("bit gives signed 32-bit results, so with the highest bit set they are negative, "+
		"as %d is for 2^31; write x %% 2^32 for the unsigned number, or use the operators of Lua 5.4", math.MinInt32))})
}

// interceptBit has the functions of "bit" tell their results.
func (o *observer) interceptBit() {
	m := o.in.m
	library := m.Globals.Field("bit").Table()
	for name, f := range m.Pairs(library) {
		original := f.Function().Native
		m.Set(library, name, value.NewNative(&value.Native{Name: original.Name, Call: func(m *value.Machine, self *value.Function, args value.Args) value.Value {
			result := original.Call(m, self, args)
			o.bitResult(original, result)
			return result
		}}))
	}
}

func (o *observer) bitResult(f *value.Native, result value.Value) {
	const most = 10_000
	if o.usesBit = true; !result.IsInt() || result.Int() >= 0 {
		return
	}
	site := o.in.nearestSite()
	if len(o.negatives) < most && o.negatives[result.Int()] == nil {
		o.negatives[result.Int()] = site
	}
	if !f.Is("bit.bnot") && !o.proven(signKind) { // that one mostly makes a mask
		o.noteSign(site, true)
	}
}

// isNegativeResult reports whether bit has given n. It may have come about in another way too.
func (o *observer) isNegativeResult(n float64) bool { return n < 0 && o.negatives[int64(n)] != nil }

// compareNumbers looks for a result that is compared with its unsigned form, or that is
// tested for being above zero.
func (o *observer) compareNumbers(step *compile.Step, a, b float64) {
	op := step.Operator
	if b < a {
		a, b, op = b, a, mirrored[op]
	}
	if o.high == nil && op == syntax.Eq && isHigh(b) {
		o.high = step.Site
	}
	// A small negative number is likelier to have come from arithmetic.
	if o.isNegativeResult(a) && (op == syntax.Eq && b == a+(1<<32) || (op == syntax.Gt || op == syntax.Le) && b == 0 && a < -1<<24) {
		o.noteSign(step.Site, false)
	}
}

// mirrored gives the comparison that means the same with its operands swapped.
var mirrored = map[syntax.Op]syntax.Op{syntax.Eq: syntax.Eq, syntax.Lt: syntax.Gt, syntax.Gt: syntax.Lt, syntax.Le: syntax.Ge, syntax.Ge: syntax.Le}

// concludeSigns looks for a goal that bit cannot give. If the sample left states out, one
// of those may have come near it.
func (o *observer) concludeSigns(complete bool) {
	var inspect func(plain any)
	inspect = func(plain any) {
		switch v := plain.(type) {
		case int64:
			inspect(float64(v))
		case float64:
			if site := o.negatives[int64(v)-1<<32]; isHigh(v) && (site != nil || !complete) {
				o.noteSign(site, site == nil || o.sawGoal || !complete)
			}
		case []any:
			for _, item := range v {
				inspect(item)
			}
		case map[string]any:
			for _, name := range slices.Sorted(maps.Keys(v)) {
				inspect(v[name])
			}
		}
	}
	if !o.usesBit {
		return
	}
	for _, state := range o.twin.model.Goals {
		inspect(o.twin.model.Out(state))
	}
	if o.high != nil && !complete {
		o.noteSign(o.high, true)
	}
}
