package syntax

import (
	"errors"
	"fmt"
	"strings"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"github.com/sextant/sextant/internal/text/lazy"
)

func (f *File) parse51() []ast.Stmt {
	text := f.lexer().text
	if strings.Contains(text, "--[=") {
		// Lua reads "--[=" that opens no long comment as a short one, and
		// gopher-lua refuses it.
		mended := []byte(text)
		for _, offset := range f.survey().falseBrackets {
			mended[offset] = ' '
		}
		text = string(mended)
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
	depth, pending, afterOperand := 0, 0, false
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
		case '-':
			if !afterOperand {
				pending++
			}
		case '#', '^', parse.TNot, parse.T2Comma:
			pending++
		case ',', '=', ';', parse.TThen, parse.TLocal, parse.TReturn:
			pending = 0
		case parse.TString:
			f.screenEscapes(token.Pos.Line, rests[token.Pos.Line-1][token.Pos.Column-1:])
		}
		afterOperand = token.Type == parse.TIdent || token.Type == parse.TNumber || token.Type == ')' || token.Type == ']'
		if depth > maxDepth || pending > 50*maxDepth {
			f.tooDeep(token.Pos.Line)
		}
	}
}

var newerEscape = lazy.Regexp(`^(x[[:xdigit:]]{2}|u\{[[:xdigit:]]+\})`)

// screenEscapes checks the well-formed string literal with which text begins.
func (f *File) screenEscapes(line int, text string) {
	for i := 1; text[0] != '[' && text[i] != text[0]; i++ {
		if text[i] != '\\' {
			continue
		}
		i++
		if escape := newerEscape().FindString(text[i:]); escape != "" {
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
		site.Line = f.lastLine()
		if message == "syntax error" {
			message = "the text ends too soon: is an 'end', a bracket or a value missing?"
		}
		return &Error{Site: site, Message: message, Incomplete: message != "unterminated string"}
	}
	if message == "unterminated string" && cause.Pos.Column == 0 {
		site.Line--
	}
	message += fmt.Sprintf(" near '%.40s'", strings.ToValidUTF8(cause.Token, "?")) + f.hint(site.Line, cause.Pos.Column)
	return &Error{Site: site, Message: message}
}
