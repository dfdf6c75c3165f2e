package syntax

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// label is a Label while its block is being resolved.
type label struct {
	*Label
	line int // 0 until the resolver reaches it
	// last says that only labels follow, so that the block's locals have ended.
	last bool
	// jump is the line of the first goto to it, and locals the number of
	// variables in scope at the statement of its own block that holds that goto.
	jump, locals int
}

// declareLabels makes a block's labels visible in the whole of it.
func (r *resolver) declareLabels(list []ast.Stmt, until bool) {
	last := !until
	for _, s := range slices.Backward(list) {
		stmt, ok := s.(*ast.LabelStmt)
		if last = last && ok; !ok {
			continue
		}
		if r.fn.labels = append(r.fn.labels, &label{Label: &Label{stmt.Name}, last: last}); len(r.fn.labels) > maxLocals {
			r.file.fail(s.Line(), "a function has more than %d labels", maxLocals)
		}
	}
}

func (r *resolver) label(name string, line int) *label {
	for _, l := range slices.Backward(r.fn.labels) {
		if l.Name == name {
			return l
		}
	}
	r.file.fail(line, "no visible label '%s' for goto", name)
	return nil
}

func (r *resolver) jump(s *ast.GotoStmt) *Goto {
	l := r.label(s.Label, s.Line())
	if l.jump == 0 {
		l.jump = s.Line()
	}
	return &Goto{r.site(s.Line()), l.Label}
}

// place checks a label where it stands. Lua 5.4 is the stricter: a label cannot
// hide an outer one, and a goto cannot pass a declaration.
func (r *resolver) place(s *ast.LabelStmt) *Label {
	l := r.label(s.Name, s.Line())
	if r.file.Version == Lua54 {
		for _, other := range r.fn.labels {
			if other.Name == l.Name && other.line > 0 {
				r.file.fail(s.Line(), "label '%s' already defined on line %d%s", l.Name, other.line, r.file.why54())
			}
		}
		if l.jump > 0 && !l.last && l.locals < len(r.fn.scope) {
			r.file.fail(s.Line(), "<goto %s> at line %d jumps into the scope of local '%s'%s",
				l.Name, l.jump, r.fn.scope[l.locals].Name, r.file.why54())
		}
	} else if l.line > 0 {
		r.file.fail(s.Line(), "label '%s' is defined twice", l.Name)
	}
	l.line = s.Line()
	return l.Label
}
