package syntax

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

const (
	// MaxSource is the size of the largest file, in bytes.
	MaxSource = 2 << 20
	// maxDepth bounds the tree, and with it every recursion over the tree.
	maxDepth = 1000
)

// An Error is a fault at a place in a script, found when parsing or running.
type Error struct {
	Site    *Site // nil if there is no place to blame
	Message string
	// Incomplete says that the source ended too soon.
	Incomplete bool
}

func (e *Error) Error() string {
	if e.Site == nil {
		return e.Message
	}
	return fmt.Sprintf("%s:%d: %s", e.Site.File.Name, e.Site.Line, e.Message)
}

// A Source is a named text.
type Source struct{ Name, Text string }

// Parse parses a script or a module.
//
// Each extra source becomes a function of (state) that sees the script's
// top-level locals and one more, puzzle. The script returns a list of these
// functions after its own value.
func Parse(source Source, extras ...Source) (file *File, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *Error:
			file, err = nil, r
		default:
			panic(r)
		}
	}()
	file = newFile(source)
	r := &resolver{file: file}
	r.openFunction(1, nil, true)
	file.Main = r.fn.Function
	file.Main.Body = r.statements(file.parse())
	if len(extras) > 0 {
		r.returnExtras(extras)
	}
	r.closeFunction()
	return file, nil
}

func (r *resolver) returnExtras(extras []Source) {
	main := r.file.Main
	values := []Expr{Nil{}}
	if n := len(main.Body); n > 0 {
		if last, ok := main.Body[n-1].(*Return); ok && len(last.Values) > 0 {
			main.Body, values = main.Body[:n-1], last.Values[:1]
		}
	}
	main.Body = append(main.Body, &Declare{Vars: r.declare(1, "puzzle")})
	script, list := r.file, &Table{Site: r.site(1)}
	for _, extra := range extras {
		r.file = newFile(extra)
		r.file.Stored, r.file.Strings = script.Stored, script.Strings
		r.openFunction(1, []string{"state"}, false)
		r.fn.Body = append(r.fn.Body, r.statements(lasting(r.file.parse()))...)
		f := r.closeFunction()
		list.Fields, list.Operands = append(list.Fields, Field{Value: f}), append(list.Operands, f)
	}
	r.file = script
	main.Body = append(main.Body, &Return{[]Expr{values[0], list}})
}

// lasting drops the "local" from statements typed at a prompt, so that the next
// ones see their variables.
func lasting(chunk []ast.Stmt) []ast.Stmt {
	for i, s := range chunk {
		local, ok := s.(*ast.LocalAssignStmt)
		if !ok {
			continue
		}
		assign := &ast.AssignStmt{StmtBase: local.StmtBase, Rhs: local.Exprs}
		for _, name := range local.Names {
			target := &ast.IdentExpr{Value: name}
			target.SetLine(s.Line())
			assign.Lhs = append(assign.Lhs, target)
		}
		chunk[i] = assign
	}
	return chunk
}

func newFile(source Source) *File {
	text := strings.TrimPrefix(source.Text, "\uFEFF")
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	return &File{Name: source.Name, Text: text, Stored: map[string]bool{}, Strings: map[string]string{}}
}

// Line returns the text of a line, counted from 1, or "".
func (f *File) Line(number int) string {
	for line := range strings.Lines(f.Text) {
		if number--; number == 0 {
			return strings.TrimSuffix(line, "\n")
		}
	}
	return ""
}

func (f *File) fail(line int, format string, args ...any) {
	panic(&Error{Site: &Site{File: f, Line: line}, Message: fmt.Sprintf(format, args...)})
}

// falseLongComment matches "--[=" that opens no long comment. Lua reads it as
// a short one, and gopher-lua refuses it.
var falseLongComment = regexp.MustCompile(`^--\[=+([^=\[]|$)`)

func (f *File) parse() []ast.Stmt {
	if len(f.Text) > MaxSource {
		panic(&Error{Message: fmt.Sprintf(
			"%s is over the limit of %d MiB for a script; pass large data as a parameter", f.Name, MaxSource>>20)})
	}
	text := f.Text
	if strings.HasPrefix(text, "#") {
		text = "--" + text
	}
	f.screen(text)
	chunk, err := parse.Parse(strings.NewReader(text), f.Name)
	if err != nil {
		panic(f.explain(err))
	}
	return chunk
}

// screen refuses what the parser would take badly: nesting that would fill
// memory with its stack, and escapes that it misreads.
func (f *File) screen(text string) {
	scanner, lexer := parse.NewScanner(strings.NewReader(text), f.Name), &parse.Lexer{}
	rests := []string{text} // the text from each line on
	for line := range strings.Lines(text) {
		rests = append(rests, rests[len(rests)-1][len(line):])
	}
	depth, pending := 0, 0
	for {
		token, err := scanner.Scan(lexer)
		if err != nil || token.Type < 0 {
			return
		}
		switch token.Type {
		case '(', '{', '[', parse.TDo, parse.TIf, parse.TFunction, parse.TRepeat:
			depth++
		case ')', '}', ']', parse.TEnd, parse.TUntil:
			depth--
		case '-', '#', '^', parse.TNot, parse.T2Comma:
			pending++
		case ',', '=', ';', parse.TThen, parse.TLocal, parse.TReturn:
			pending = 0
		case parse.TString:
			f.screenEscapes(token.Pos.Line, rests[token.Pos.Line-1][token.Pos.Column-1:])
		}
		if depth > maxDepth || pending > 50*maxDepth {
			f.fail(token.Pos.Line, "the code is nested more than %d deep", maxDepth)
		}
	}
}

var newerEscape = regexp.MustCompile(`^(x[[:xdigit:]]{2}|u\{[[:xdigit:]]+\})`)

// screenEscapes checks the well-formed string literal with which text begins.
func (f *File) screenEscapes(line int, text string) {
	for i := 1; text[0] != '[' && text[i] != text[0]; i++ {
		if text[i] != '\\' {
			continue
		}
		i++
		if escape := newerEscape.FindString(text[i:]); escape != "" {
			f.fail(line, `Lua 5.1 has no \%s escape: write the character itself, or its bytes in decimal, as in "\65"`, escape)
		}
		if digits := text[i:min(i+3, len(text))]; len(digits) == 3 && digits > "255" && strings.Trim(digits, "0123456789") == "" {
			f.fail(line, `escape sequence too large near '\%s'`, digits)
		}
	}
}

func (f *File) explain(err error) *Error {
	var cause *parse.Error
	if !errors.As(err, &cause) {
		return &Error{Message: f.Name + ": " + err.Error()}
	}
	site := &Site{File: f, Line: cause.Pos.Line}
	message := strings.ToLower(strings.Replace(cause.Message, "parse error", "syntax error", 1))
	if cause.Pos.Line == parse.EOF {
		site.Line = strings.Count(strings.TrimRight(f.Text, "\n"), "\n") + 1
		if message == "syntax error" {
			message = "the text ends too soon: is an 'end', a bracket or a value missing?"
		}
		return &Error{Site: site, Message: message, Incomplete: message != "unterminated string"}
	}
	if message == "unterminated string" && cause.Pos.Column == 0 {
		site.Line--
	}
	line := f.Line(site.Line)
	message += fmt.Sprintf(" near '%.40s'", strings.ToValidUTF8(cause.Token, "?"))
	if hint := hint(line, cause.Pos.Column); hint != "" {
		message += ": " + hint
	} else if before := f.Line(site.Line - 1); strings.HasSuffix(strings.TrimSpace(before), "continue") {
		// The parser takes the word for a name, and objects only to what follows.
		message += ": " + noContinue
	}
	return &Error{Site: site, Message: message}
}

const noContinue = "Lua has no 'continue'; put the rest of the loop in an 'if'"

// hint recognises the syntax of other languages just around a column.
func hint(line string, column int) string {
	hints := []struct{ pattern, advice string }{
		{`^\s*//`, "a comment starts with --"},
		{`//`, "Lua 5.1 has no //; write math.floor(a / b)"},
		{`&&`, "write 'and' for &&"},
		{`\|\|`, "write 'or' for ||"},
		{`!=`, "write ~= for !="},
		{`!`, "write 'not' for !"},
		{`<<`, "Lua 5.1 has no <<; write bit.lshift(a, n)"},
		{`>>`, "Lua 5.1 has no >>; write bit.rshift(a, n)"},
		{`&`, "Lua 5.1 has no &; write bit.band(a, b)"},
		{`\|`, "Lua 5.1 has no |; write bit.bor(a, b)"},
		{`~([^=]|$)`, "Lua 5.1 has no ~; write bit.bxor(a, b) or bit.bnot(a)"},
		{`<\s*(const|close)\s*>`, "Lua 5.1 has no <const> or <close>; leave it out"},
		{`([-+*/%]|\.\.)=|\+\+`, "Lua has no += or ++; write n = n + 1"},
		{`\*\*`, "write a ^ b for a power"},
		{`[“”‘’]`, "write straight quotes"},
		{`\bgoto\b\s*\S?`, "'goto' is a reserved word here; choose another name"},
		{`\bcontinue\b.*`, noContinue},
	}
	for _, h := range hints {
		for _, at := range regexp.MustCompile(h.pattern).FindAllStringIndex(line, -1) {
			if at[0] <= column && column <= at[1]+1 {
				return h.advice
			}
		}
	}
	if i := strings.Index(line, "--[="); i >= 0 && falseLongComment.MatchString(line[i:]) {
		return "put a space after the -- of this comment"
	}
	return ""
}
