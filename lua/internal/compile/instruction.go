package compile

import (
	"unsafe"

	"github.com/sextant/sextant/lua/internal/rt"
	"github.com/sextant/sextant/lua/internal/syntax"
)

type opcode uint8

const (
	// These give a the result of an operator on b and c. The first few are in the
	// order of syntax.Op.
	opAdd opcode = iota
	opSub
	opMul
	opDiv
	opMod
	opPow
	opNeg
	opLen
	opMove
	opLoad   // the content of the cell b
	opIndex  // b[c]
	opField  // b[c], where c is a constant string
	opMethod // opField, with the answer for strings in extra

	opStore      // a[b] = c
	opStoreField // a[b] = c, where b is a string that nothing takes for a constant
	opStoreCell  // the cell a gets b

	// These stand for library functions, and make the call after all if its
	// arguments are unusual.
	opFloor
	opAbs
	opUnary
	opBinary
	opAppend
	opPop
	opByte
	opSlice
	opCall

	// These jump if their test of b, or of b and c, comes out as want.
	opTruthy
	opSame // c is a constant that equals only its own bits
	opEqual
	opLess
	opAtMost
	opTest // extra.test

	opJump
	opBegin    // readies a numeric for, with counter a, limit b and step c, and jumps
	opCount    // advances that, and jumps unless it is over
	opItems    // advances an ipairs over b, with index a and item c, likewise
	opRecall   // see recall.go
	opRemember // likewise
	opDo
	opNothing
	opReturn // b
)

// An instruction points at its operands, which are slots or constants.
type instruction struct {
	op      opcode
	want    bool
	hint    int32 // where in Entries a field was last found
	a, b, c *rt.Value
	jump    *instruction
	site    *syntax.Site
	call    *invocation
	extra   *extra
}

// extra holds what few instructions need, which keeps each in one cache line.
type extra struct {
	do     func()
	method rt.Value
	test   func() bool
	memo   *memo
}

// next returns the following instruction. All code ends in opReturn.
func (in *instruction) next() *instruction {
	return (*instruction)(unsafe.Add(unsafe.Pointer(in), unsafe.Sizeof(*in)))
}

// slow does in full what run has no short cut for.
func (in *instruction) slow(m *rt.Machine) {
	m.Site = in.site
	switch in.op {
	case opLen:
		*in.a = rt.Int(m.Len(*in.b))
	case opIndex:
		if in.b.IsTable() && in.b.Table().Meta == nil {
			*in.a = in.b.Table().Get(*in.c)
		} else {
			*in.a = m.Index(*in.b, *in.c)
		}
	case opField, opMethod:
		if in.b.IsTable() && in.find(in.b.Table(), *in.c) {
			*in.a = in.b.Table().Entries[in.hint].Value
		} else {
			*in.a = m.Index(*in.b, *in.c)
		}
	case opStore, opStoreField:
		if in.op == opStoreField && in.a.IsTable() {
			in.find(in.a.Table(), *in.b)
		}
		m.Store(*in.a, *in.b, *in.c)
	case opBegin:
		for i, p := range [...]*rt.Value{in.a, in.b, in.c} {
			*p = rt.Number(m.LoopNumber(*p, i))
		}
	default:
		*in.a = m.Arith(syntax.Op(in.op), *in.b, *in.c)
	}
}

// find makes the hint point at a key, and reports whether that has a value.
func (in *instruction) find(t *rt.Table, key rt.Value) bool {
	at := t.Find(key)
	if at < 0 {
		return false
	}
	in.hint = int32(at)
	return !t.Entries[at].Value.IsNil()
}

// compare is the test of an instruction whose operands are not both numbers.
func (in *instruction) compare(m *rt.Machine) bool {
	m.Site = in.site
	switch in.op {
	case opLess:
		return m.Compare(syntax.Lt, *in.b, *in.c)
	case opAtMost:
		return m.Compare(syntax.Le, *in.b, *in.c)
	}
	return m.Equal(*in.b, *in.c)
}
