package syntax

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sextant/sextant/internal/text/lazy"
)

type tokenKind uint8

const (
	endOfText tokenKind = iota
	nameToken
	numberToken
	stringToken
	symbolToken // a keyword, punctuation, or a character that Lua has no use for
)

type token struct {
	kind   tokenKind
	text   string // as written
	value  string // of a string
	line   int    // where it ends, which is the line that Lua blames
	offset int
}

// A lexer splits Lua 5.4 into tokens.
type lexer struct {
	file *File
	text string
	at   int
	line int
	// lenient passes over the escapes that only Lua 5.1 allows.
	lenient bool
	// newerEscape is the last \x or \u escape that was read.
	newerEscape string
	// falseBrackets are the offsets of each "[=" that starts a short comment.
	falseBrackets []int
}

var keywords = map[string]bool{
	"and": true, "break": true, "do": true, "else": true, "elseif": true, "end": true, "false": true, "for": true,
	"function": true, "goto": true, "if": true, "in": true, "local": true, "nil": true, "not": true, "or": true,
	"repeat": true, "return": true, "then": true, "true": true, "until": true, "while": true,
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' }
func isSpace(c byte) bool  { return c == ' ' || '\t' <= c && c <= '\r' }

// peek returns the character n places ahead, or 0 past the end.
func (l *lexer) peek(n int) byte {
	if l.at+n < len(l.text) {
		return l.text[l.at+n]
	}
	return 0
}

func (l *lexer) skip(n int) {
	l.line += strings.Count(l.text[l.at:l.at+n], "\n")
	l.at += n
}

func (l *lexer) next() token {
	l.skipBlank()
	t := token{offset: l.at}
	switch c := l.peek(0); {
	case l.at == len(l.text):
		t.line = l.file.lastLine()
		return t
	case isLetter(c):
		for isLetter(l.peek(0)) || isDigit(l.peek(0)) {
			l.at++
		}
		if t.kind = nameToken; keywords[l.text[t.offset:l.at]] {
			t.kind = symbolToken
		}
	case isDigit(c) || c == '.' && isDigit(l.peek(1)):
		t.kind = numberToken
		l.skipNumber()
	case c == '"' || c == '\'':
		t.kind, t.value = stringToken, l.shortString()
	case l.longBracket() > 0:
		t.kind, t.value = stringToken, l.longString("string")
	case c == '[' && l.peek(1) == '=':
		l.file.fail(l.line, "invalid long string delimiter near '[='")
	default:
		t.kind = symbolToken
		l.at += symbolLength(l.text[l.at:])
	}
	t.text, t.line = l.text[t.offset:l.at], l.line
	return t
}

func symbolLength(text string) int {
	if strings.HasPrefix(text, "...") {
		return 3
	}
	switch text[:min(2, len(text))] {
	case "..", "==", "~=", "<=", ">=", "<<", ">>", "//", "::":
		return 2
	}
	return 1
}

// skipBlank passes over white space and comments.
func (l *lexer) skipBlank() {
	for l.skipSpace(); l.peek(0) == '-' && l.peek(1) == '-'; l.skipSpace() {
		l.comment()
	}
}

func (l *lexer) skipSpace() {
	for isSpace(l.peek(0)) {
		l.skip(1)
	}
}

// comment reads a comment, and returns its text if it is a short one.
func (l *lexer) comment() string {
	if l.at += 2; l.longBracket() > 0 {
		l.longString("comment")
		return ""
	}
	text, _, _ := strings.Cut(l.text[l.at:], "\n")
	if strings.HasPrefix(text, "[=") {
		l.falseBrackets = append(l.falseBrackets, l.at)
	}
	l.at += len(text)
	return text
}

// skipNumber takes whatever touches a numeral, as Lua does, so that "3x" is one
// malformed number.
func (l *lexer) skipNumber() {
	exponent := byte('e')
	if l.peek(0) == '0' && l.peek(1)|0x20 == 'x' {
		exponent = 'p'
	}
	for c := l.peek(0); isLetter(c) || isDigit(c) || c == '.'; c = l.peek(0) {
		if l.at++; c|0x20 == exponent && (l.peek(0) == '+' || l.peek(0) == '-') {
			l.at++
		}
	}
}

// longBracket returns the length of the opening long bracket here, or 0.
func (l *lexer) longBracket() int {
	if l.peek(0) != '[' {
		return 0
	}
	n := 1
	for l.peek(n) == '=' {
		n++
	}
	if l.peek(n) != '[' {
		return 0
	}
	return n + 1
}

func (l *lexer) longString(what string) string {
	n := l.longBracket()
	body, _, closed := strings.Cut(l.text[l.at+n:], "]"+strings.Repeat("=", n-2)+"]")
	if !closed {
		panic(&Error{
			Site:       &Site{File: l.file, Line: l.file.lastLine()},
			Message:    fmt.Sprintf("unfinished long %s (starting at line %d) near <eof>", what, l.line),
			Incomplete: true,
		})
	}
	l.skip(len(body) + 2*n)
	return strings.TrimPrefix(body, "\n")
}

func (l *lexer) shortString() string {
	start, quote := l.at, l.peek(0)
	var value []byte
	for l.at++; l.peek(0) != quote; {
		switch c := l.peek(0); {
		case l.at == len(l.text) || c == '\n':
			l.file.fail(l.line, "unfinished string near %s", quoted(l.text[start:l.at]))
		case c == '\\':
			value = l.escape(value)
		default:
			value = append(value, c)
			l.at++
		}
	}
	l.at++
	return string(value)
}

var numericEscape = lazy.Regexp(`^(\d{1,3}|x[[:xdigit:]]{2}|u\{[[:xdigit:]]+\})`)

// escape reads an escape sequence, and appends what it stands for.
func (l *lexer) escape(value []byte) []byte {
	l.at++
	c := l.peek(0)
	if i := strings.IndexByte("abfnrtv\\\"'\n", c); i >= 0 {
		l.skip(1)
		return append(value, "\a\b\f\n\r\t\v\\\"'\n"[i])
	}
	text, fault := numericEscape().FindString(l.text[l.at:]), "invalid escape sequence"
	l.at += len(text)
	switch {
	case l.at == len(l.text):
		return value
	case c == 'z':
		l.at++
		l.skipSpace()
		return value
	case text == "":
		text = l.text[l.at : l.at+1]
		if c == 'x' || c == 'u' {
			fault = "hexadecimal digit expected"
		}
	case c == 'u':
		l.newerEscape, fault = `\u`, "UTF-8 value too large"
		if code, err := strconv.ParseUint(text[2:len(text)-1], 16, 31); err == nil {
			return AppendUTF8(value, uint32(code))
		}
	case c == 'x':
		l.newerEscape = `\x`
		code, _ := strconv.ParseUint(text[1:], 16, 8) // two digits always fit
		return append(value, byte(code))
	default:
		fault = "decimal escape too large"
		if code, err := strconv.ParseUint(text, 10, 8); err == nil {
			return append(value, byte(code))
		}
	}
	if !l.lenient {
		l.file.fail(l.line, "%s near %s%s", fault, quoted(`\`+text), l.file.why54())
	}
	return value
}

// AppendUTF8 appends a code of up to 31 bits. Go's own encoder refuses those
// that are not Unicode characters, and Lua takes them.
func AppendUTF8(text []byte, code uint32) []byte {
	if code < 0x80 {
		return append(text, byte(code))
	}
	more := 1
	for code >= 1<<(5*more+6) && more < 5 {
		more++
	}
	text = append(text, byte(0xff<<(7-more))|byte(code>>(6*more)))
	for more--; more >= 0; more-- {
		text = append(text, 0x80|byte(code>>(6*more))&0x3f)
	}
	return text
}

// quoted shows a piece of source in a message.
func quoted(text string) string {
	if len(text) == 1 && (text[0] < ' ' || text[0] > '~') {
		return fmt.Sprintf(`'<\%d>'`, text[0])
	}
	return fmt.Sprintf("'%.40s'", strings.ToValidUTF8(text, "?"))
}
