package session

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sextant/sextant/internal/text/lazy"
)

var errOpenQuote = errors.New(`a quotation mark is not closed; for the mark itself, put the value inside the other kind, as in "R U'"`)

// Split divides a line into words much as a shell would. It differs where a
// shell would drop what was typed: the apostrophes of RUR'U' and the backslashes
// of C:\maps\a.txt stay. Signs such as | and $ are ordinary characters.
func Split(line string) (words []string, err error) {
	for {
		if line = strings.TrimLeft(line, separators); line == "" {
			return words, nil
		}
		word, rest, ok := cutWord(line, true)
		if !ok {
			if word, rest, ok = cutWord(line, false); !ok {
				return nil, errOpenQuote
			}
		}
		words, line = append(words, word), rest
	}
}

const separators = " \t\r\n"

// cutWord reads the first word of a line. It fails on a quotation that is not
// closed or, if backslashes are to be escapes, on one that escapes nothing.
func cutWord(line string, escapes bool) (word, rest string, ok bool) {
	var w partialWord
	var quote byte // the mark that is open
	quoted := false
	for i := 0; i < len(line); i++ {
		switch c, after := line[i], line[i+1:]; {
		case quote == 0 && strings.IndexByte(separators, c) >= 0:
			return w.String(), after, true
		case c == '\\' && escapes && quote != '\'':
			if c, ok = w.unescape(after); !ok {
				return "", "", false
			}
			w.add(c)
			i++
		case c == '"' && quote == c, c == '\'' && quote == c && !continuesWord(after):
			quote = 0
		case quote != 0, strings.HasPrefix(w.value(), "{"): // a table keeps the marks around its strings
			w.add(c)
		case c == '"', c == '\'' && (w.mayOpen() || quoted && strings.Contains(`'"`, line[i-1:i]) && strings.Contains(after, "'")):
			quote, quoted = c, true
		default:
			w.add(c)
		}
	}
	return w.String(), "", quote == 0
}

// continuesWord reports whether the text after a ' shows that to be an apostrophe.
func continuesWord(after string) bool {
	r, _ := utf8.DecodeRuneInString(after)
	return r == '\'' || unicode.IsLetter(r) || unicode.IsDigit(r)
}

// A partialWord is a word as far as it has been read.
type partialWord struct {
	strings.Builder
	valueAt int // just after the first "=", or 0
}

func (w *partialWord) add(c byte) {
	if w.WriteByte(c); c == '=' && w.valueAt == 0 {
		w.valueAt = w.Len()
	}
}

func (w *partialWord) value() string { return w.String()[w.valueAt:] }

// isPath reports whether the word may name a file. Only a parameter's own text may not.
func (w *partialWord) isPath() bool {
	return w.valueAt == 0 || w.String()[0] == '-' || strings.HasPrefix(w.value(), "@")
}

// mayOpen reports whether a ' here begins a quotation: at the start of a value or of a file's name.
func (w *partialWord) mayOpen() bool {
	return w.value() == "" || w.value() == "@" || w.isPath() && strings.HasSuffix(w.value(), "/")
}

var drive = lazy.Regexp(`^@?[A-Za-z]:$`)

// unescape returns what a backslash stands for, given the text after it.
func (w *partialWord) unescape(after string) (c byte, ok bool) {
	if after == "" || after[0] != '\\' && drive().MatchString(w.value()) {
		return 0, false
	}
	switch c = after[0]; {
	case strings.IndexByte("\\ \t'\"", c) >= 0:
		return c, true
	case w.isPath(): // a terminal escapes these in the name of a file that is dropped on it
		return c, strings.IndexByte("()[]{}&;|<>$#!*?,`", c) >= 0
	case c == 't':
		return '\t', true
	}
	return '\n', c == 'n'
}
