// Package syntax turns Lua 5.1 or 5.4 source into a small, resolved tree. Names
// are bound to variables here, and statements such as multiple assignment are
// spelled out. gopher-lua parses Lua 5.1, and this package parses Lua 5.4.
package syntax

// A File is one parsed source text. It is read-only and may be shared.
type File struct {
	Name string
	Text string
	Main *Function
	// Version is Lua51 or Lua54. If the syntax alone made it Lua54, Because says
	// which: "'//' on line 3".
	Version Version
	Because string
	// Stored holds the field and global names that a function other than Main
	// assigns to, and that may therefore change during a search.
	Stored map[string]bool
	// Strings holds the one copy of each string in the text, so that equal
	// field names are mostly told by their addresses.
	Strings map[string]string
	// Rounded is the first numeral that loses digits, with its text as the operand, or nil.
	Rounded *Site

	assignsEnv bool
}

// A Site is an operation that can fail, with what its message needs.
type Site struct {
	File *File
	Line int
	// Operands describe what is operated on: "local 'board'", or "".
	Operands []string
	// Callee is the name by which a function is called, and Method says that
	// its first argument was written before a colon.
	Callee string
	Method bool
}

// A Var is a local variable or a parameter.
type Var struct {
	Name     string
	Owner    *Function
	Captured bool // an inner function uses it
	Assigned bool // it changes after its declaration
	Volatile bool // an inner function changes it
	Mentions int  // of its name, after the declaration

	constant bool   // it is <const> or <close>
	holds    string // describes the value in the Var of a Chain
}

// Boxed reports whether closures share the variable through a cell. All other
// captured variables are copied.
func (v *Var) Boxed() bool { return v.Captured && v.Assigned }

// A Function is a function's definition.
type Function struct {
	Site     *Site
	Params   []*Var
	Vararg   bool
	Captures []*Var
	Body     []Stmt
	Size     int // the number of expressions and statements in it
}

// An Op is an operator.
type Op uint8

// The operators. Those up to Neg are arithmetic, and those from IDiv on are
// Lua 5.4's.
const (
	Add Op = iota
	Sub
	Mul
	Div
	Mod
	Pow
	Neg
	Len
	Not
	Eq
	Lt
	Le
	Gt
	Ge
	And
	Or
	IDiv
	BAnd
	BOr
	BXor
	Shl
	Shr
	BNot
)

// An Expr is one of the expression types below.
type Expr interface{ expr() }

// The expressions.
type (
	Nil     struct{}
	Bool    bool
	Number  float64 // any numeral of Lua 5.1, or a float of Lua 5.4
	Integer int64   // only in Lua 5.4
	String  string
	Globals struct{} // the table of globals
	Vararg  struct{}
	// First is a call or "..." in parentheses.
	First struct{ Of Expr }
	Index struct {
		Site        *Site
		Object, Key Expr
	}
	// Call calls Func, or the method of Func that Site.Callee names.
	Call struct {
		Site *Site
		Func Expr
		Args []Expr
		// Lookup is where a method is looked up, and nil for a plain call.
		Lookup *Site
	}
	Unary struct {
		Site *Site
		Op   Op
		Of   Expr
	}
	Binary struct {
		Site        *Site
		Op          Op
		Left, Right Expr
	}
	Concat struct {
		Site  *Site
		Parts []Expr
	}
	// Chain is the start of a long chain such as a+b+c. The value of each step
	// goes to Var, which the next step reads first. The last is the Chain's.
	Chain struct {
		Var   *Var
		Steps []Expr
	}
	Table struct {
		Site   *Site
		Fields []Field
		// Operands are the keys and values that are not literals, in order.
		Operands []Expr
	}
)

// A Field of a constructor has a nil Key if it belongs to the list.
type Field struct{ Key, Value Expr }

func (Nil) expr()       {}
func (Bool) expr()      {}
func (Number) expr()    {}
func (Integer) expr()   {}
func (*Chain) expr()    {}
func (String) expr()    {}
func (Globals) expr()   {}
func (Vararg) expr()    {}
func (First) expr()     {}
func (*Var) expr()      {}
func (*Function) expr() {}
func (*Index) expr()    {}
func (*Call) expr()     {}
func (*Unary) expr()    {}
func (*Binary) expr()   {}
func (*Concat) expr()   {}
func (*Table) expr()    {}

// Open reports whether e yields any number of values at the end of a list.
func Open(e Expr) bool {
	switch e.(type) {
	case *Call, Vararg:
		return true
	}
	return false
}

// Literal reports whether e is a constant, or a constructor of only those.
func Literal(e Expr) bool {
	switch e := e.(type) {
	case Nil, Bool, Number, Integer, String:
		return true
	case *Table:
		return len(e.Operands) == 0
	}
	return false
}

// Late reports whether e, as the operand of an operator, an index or a store
// in function f, is read after the operands to its right. Lua 5.1 reads a
// function's own locals in place, so "n + bump()" sees what bump did to n.
func Late(e Expr, f *Function) bool {
	v, ok := e.(*Var)
	return ok && v.Owner == f && v.Volatile
}

// LateObject reports whether function f reads the table of e after its key, and whether
// it does so after the value to be stored too. Lua 5.4 reads a captured table in place,
// so "world.score = reset()" stores into the world that reset made.
func (e *Index) LateObject(f *Function) (afterKey, afterValue bool) {
	const longestName = 40 // of Lua's short strings
	v, ok := e.Object.(*Var)
	name, named := e.Key.(String)
	afterKey = ok && v.Owner != f && f.Site.File.Version == Lua54
	return afterKey, afterKey && named && len(name) <= longestName
}

// A Stmt is one of the statement types below, or a *Call.
type Stmt interface{ stmt() }

// The statements.
type (
	Block   []Stmt
	Declare struct {
		Vars   []*Var
		Values []Expr
	}
	Assign struct {
		Var   *Var
		Value Expr
	}
	Store struct {
		Target *Index
		Value  Expr
	}
	If struct {
		Cond       Expr
		Then, Else Block
	}
	While struct {
		Site *Site
		Cond Expr
		Body Block
	}
	// Count is the numeric for. Its variable is never assigned to.
	Count struct {
		Site           *Site
		Var            *Var
		From, To, Step Expr
		Body           Block
	}
	// Each is the generic for. Its variables are never assigned to. In Lua 5.4 a
	// fourth value is closed when the loop ends.
	Each struct {
		Site   *Site
		Vars   []*Var
		Values []Expr
		Body   Block
	}
	// Close follows the Declare of a <close> variable, and closes it however
	// Body, the rest of its scope, is left. No Goto enters Body.
	Close struct {
		Site *Site
		Var  *Var
		Body Block
	}
	Return struct{ Values []Expr }
	Break  struct{}
	Label  struct{ Name string }
	Goto   struct {
		Site *Site
		To   *Label
	}
)

func (Block) stmt()    {}
func (*Declare) stmt() {}
func (*Assign) stmt()  {}
func (*Store) stmt()   {}
func (*Call) stmt()    {}
func (*If) stmt()      {}
func (*While) stmt()   {}
func (*Count) stmt()   {}
func (*Each) stmt()    {}
func (*Close) stmt()   {}
func (*Return) stmt()  {}
func (Break) stmt()    {}
func (*Label) stmt()   {}
func (*Goto) stmt()    {}
