package syntax

import "slices"

// The limits are Lua's own.
const (
	maxLocals     = 200
	maxCaptures51 = 60
	maxCaptures54 = 255
)

// envName is the variable in which Lua 5.4 looks globals up.
const envName = "_ENV"

type resolver struct {
	file  *File
	fn    *function
	depth int
}

// function is a Function while it is being resolved.
type function struct {
	*Function
	outer  *function
	scope  []*Var
	labels []*label // those of the open blocks
	loops  int
	// arguments are the parameters as declared; see closeFunction.
	arguments []*Var
}

func (r *resolver) site(line int, operands ...Expr) *Site {
	site := &Site{File: r.file, Line: line}
	for _, operand := range operands {
		site.Operands = append(site.Operands, r.describe(operand))
	}
	return site
}

// describe names an operand as Lua's own messages do.
func (r *resolver) describe(e Expr) string {
	switch e := e.(type) {
	case String:
		if r.file.Version == Lua54 {
			return "constant '" + string(e) + "'"
		}
	case *Chain:
		return e.Var.holds
	case *Var:
		if e.Name == "" {
			return e.holds
		}
		if e.Owner == r.fn.Function {
			return "local '" + e.Name + "'"
		}
		return "upvalue '" + e.Name + "'"
	case *Index:
		if i, ok := e.Key.(Integer); ok && 0 <= i && i <= 255 {
			return "field 'integer index'"
		}
		name, ok := e.Key.(String)
		if !ok {
			return "field '?'"
		}
		if v, ok := e.Object.(*Var); e.Object == (Globals{}) || ok && v.Name == envName && r.file.Version == Lua54 {
			return "global '" + string(name) + "'"
		}
		return "field '" + string(name) + "'"
	}
	return ""
}

func (r *resolver) enter(line int) {
	r.fn.Size++
	if r.depth++; r.depth > maxDepth {
		r.file.tooDeep(line)
	}
}

func (r *resolver) leave() { r.depth-- }

func (r *resolver) openFunction(line int, params []string, vararg bool) {
	r.fn = &function{Function: &Function{Site: r.site(line), Vararg: vararg}, outer: r.fn}
	r.fn.arguments = r.declare(line, params...)
}

func (r *resolver) closeFunction() *Function {
	f := r.fn
	f.Params, f.Body = steady(f.arguments, nest(f.Body), (*Var).Boxed)
	if r.fn = f.outer; r.fn != nil {
		r.fn.Size += f.Size
	}
	return f.Function
}

// steady gives the variables that a call or a loop sets a stand-in where they
// are unfit to be set directly, and declares them in the body instead.
func steady(vars []*Var, body Block, unfit func(*Var) bool) ([]*Var, Block) {
	vars = slices.Clone(vars)
	for i, v := range vars {
		if unfit(v) {
			vars[i] = &Var{Name: v.Name, Owner: v.Owner}
			body = append(Block{&Declare{[]*Var{v}, []Expr{vars[i]}}}, body...)
		}
	}
	return vars, body
}

func (r *resolver) declare(line int, names ...string) []*Var {
	vars := make([]*Var, len(names))
	for i, name := range names {
		vars[i] = &Var{Name: name, Owner: r.fn.Function}
	}
	if r.fn.scope = append(r.fn.scope, vars...); len(r.fn.scope) > maxLocals {
		r.file.fail(line, "a function has more than %d local variables; keep some in a table", maxLocals)
	}
	return vars
}

// lookup returns the variable that a name means here, or nil for a global.
func (r *resolver) lookup(name string, line int) *Var {
	maxCaptures := maxCaptures51
	if r.file.Version == Lua54 {
		maxCaptures = maxCaptures54
	}
	for owner := r.fn; owner != nil; owner = owner.outer {
		for _, v := range slices.Backward(owner.scope) {
			if v.Name != name {
				continue
			}
			for f := r.fn; f != owner && !slices.Contains(f.Captures, v); f = f.outer {
				v.Captured = true
				if f.Captures = append(f.Captures, v); len(f.Captures) > maxCaptures {
					r.file.fail(line, "a function uses more than %d outer local variables; keep some in a table", maxCaptures)
				}
			}
			v.Mentions++
			return v
		}
	}
	return nil
}
