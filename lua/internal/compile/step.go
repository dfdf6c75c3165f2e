// Package compile turns a function's syntax tree into a list of steps over the
// slots of a frame. Package vm chooses an instruction for each step, and runs them.
//
// A function is compiled on its first call, when most of the names in it already
// stand for values that will never change. Those become constants, and calls of
// small functions are inlined.
//
// A field such as math.floor is only assumed to be constant. So the steps describe
// two programs: one that relies on the assumptions, and one that checks them. Both
// use the same slots, and a running call can move from the first to the second.
package compile

import (
	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
)

// A Program is a compiled function. Slot 0 of its frame holds the function. The
// parameters follow, and then a tuple with the values of "...".
type Program struct {
	Steps []*Step
	Slots int
	Size  int // about how many bytes it takes, with its instructions
}

// An Op says what a step does. Its operands are a, b and c.
type Op uint8

// The operations. Those with a value put it in the slot To.
const (
	Move     Op = iota // a
	Captures           // copies the function's captures at Indexes to To and on
	NewCell            // a cell that holds a
	GetCell            // the content of the cell a
	SetCell            // gives the cell a the content b
	Arith              // a Operator b; a unary operator has its operand twice
	Length             // #a
	Concat             // a .. b .. and so on
	Index              // a[b]
	Store              // a[b] = c
	List               // {a, b, ...}
	Record             // a table of Shape, with the fields a, b, ...
	Table              // any other constructor: Table, given its operands
	Closure            // the function Inner, with the captures a, b, ...

	// These have Results.
	Call   // a(b, ...)
	Values // a, b, ...
	Unpack // the values in the tuple a

	Pack   // a tuple of a, b, ...
	Return // returns a, b, ...

	Jump
	Test    // jumps if the truth of a is Want
	Compare // jumps if the truth of a Operator b is Want

	// A numeric for has its counter, limit and step in To and on.
	StartCount // from a to b by c; jumps if the loop has no turns
	Count      // jumps if there is another

	// A loop over ipairs, pairs or gmatch(".") has the slots of EachPlace and on.
	StartItems // jumps if a is a table
	StartPairs // likewise, unless it has __pairs
	StartChars // jumps if a is a string
	NextItem   // jumps if there is another, or to Else if the loop was started by a call
	NextPair   // likewise
	NextChar   // likewise

	// These jump if they have done all that a loop would. The last one or two operands
	// are a table, or a table and the key of one, to be filled with what a has.
	CopyItems
	CopyPairs
	CopyCount // the first b items
	CopyDeep  // a deep copy of a; jumps if it declines, as it always does when checking

	MarkClose // notes that a, the variable Name, is to be closed
	TakeClose // the __close of the value last noted, which is then forgotten

	Recall   // the result that Remember noted for a and b; jumps if there is one
	Remember // c, which is also noted for a and b
	SkipName // ""; jumps, if a is an emit that needs no name and b, ... can make one
)

// The slots of a generic for, counted from To.
const (
	EachPlace = iota // an integer, unless the loop calls its iterator
	EachIterator
	EachTable
	EachKey
	EachValue
)

// Open as a step's Results puts them all in one slot; see value.Machine.Return.
const Open = -1

// A Step is one operation.
type Step struct {
	Op       Op
	Operator syntax.Op
	In       Variant
	Want     bool
	// OpenEnded says that the last operand may stand for any number of values.
	OpenEnded bool
	// Tail says that a Call is all that a return statement has, and Last that it
	// may therefore take over the frame.
	Tail, Last bool

	To, Results int
	// Top is the first slot that is not in use. A callee's frame begins there.
	Top        int
	Operands   []Operand
	Jump, Else *Label

	Site    *syntax.Site
	Scope   *Scope
	Assumed *Assumption
	*Extra
}

// Extra is what few steps have.
type Extra struct {
	// StringMethod is what an Index, or the callee of a Call, is assumed to be if
	// the object is a string.
	StringMethod value.Value
	Shape        *value.Shape
	Table        *syntax.Table
	Inner        *Function
	Indexes      []int
	Name         string
	Memo         *Memo
	// Whole marks the operands of SkipName that must be integers.
	Whole []bool
}

// A Variant says which of the two programs a step belongs to.
type Variant uint8

// The variants.
const (
	Both Variant = iota
	Assuming
	Checking
	Neither
)

// An Operand is where a step finds a value.
type Operand struct {
	Value value.Value
	Slot  int32
	Kind  Kind
}

// A Kind is a kind of Operand. They are in order of what is known.
type Kind uint8

// The kinds. An Assumed operand is Value in the program that assumes, and is in
// Slot in the one that checks.
const (
	InSlot Kind = iota
	Assumed
	Constant
)

// An Assumption lists the Assumed operands that are in use at a step. A call that
// moves there to the program that checks must first put them in their slots.
type Assumption struct {
	Operand
	Next *Assumption
}

// A Label is a place in a Program.
type Label struct {
	Step int

	placed  bool
	closers int // how many variables are waiting to be closed there
}

// A Scope is the function that a step comes from.
type Scope struct {
	Def *syntax.Function
	// These are set if it was inlined.
	Caller *Scope
	Call   *syntax.Site
	Tail   bool
	Depth  int
}

// A Function is what is known of some closures.
type Function struct {
	Def *syntax.Function
	// Captures has a Constant for each capture that is the same in all. It may be nil.
	Captures []Operand
}
