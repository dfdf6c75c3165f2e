package syntax

import (
	"fmt"
	"strings"

	"github.com/sextant/sextant/internal/text/lazy"
)

// A Version is a dialect of Lua.
type Version uint8

// The dialects. Detect leaves the choice to the source.
const (
	Detect Version = iota
	Lua51
	Lua54
)

// TurnOn54 ends a message about something that only Lua 5.4 has.
const TurnOn54 = `start the script with the line "-- lua 5.4", or pass --lua 5.4`

var versionComment = lazy.Regexp(`(?i)^-*\s*lua\s*5\.4\s*$`)

// versionLine returns the line of an opening comment "-- lua 5.4", or 0.
func (f *File) versionLine() (line int) {
	l := f.lexer()
	_ = attempt(func() { // the parser reports an unfinished comment
		for l.skipSpace(); line == 0 && l.peek(0) == '-' && l.peek(1) == '-'; l.skipSpace() {
			if versionComment().MatchString(l.comment()) {
				line = l.line
			}
		}
	})
	return line
}

// A survey is what a source's tokens show, whether or not it parses.
type survey struct {
	// newer is the first piece of syntax that Lua 5.1 lacks, and line its line.
	newer string
	line  int
	// sure is false if all that was found may be another language's: "&&",
	// "||", or an indented "//".
	sure          bool
	falseBrackets []int
}

func (f *File) survey() survey {
	var s survey
	l := f.lexer()
	l.lenient = true
	_ = attempt(func() { // the parser reports a bad token
		var before [2]token
		for t := l.next(); t.kind != endOfText; t = l.next() {
			if newer, sure := l.newerSyntax(before, t); newer != "" && (s.newer == "" || sure && !s.sure) {
				s.newer, s.line, s.sure = newer, t.line, sure
			}
			before = [2]token{before[1], t}
		}
	})
	s.falseBrackets = l.falseBrackets
	return s
}

// newerSyntax names what only Lua 5.4 has in the token just read.
func (l *lexer) newerSyntax(before [2]token, t token) (newer string, sure bool) {
	switch t.text {
	case "~", "<<", ">>":
		return "'" + t.text + "'", true
	case "&", "|":
		return "'" + t.text + "'", before[1].text != t.text && l.peek(0) != t.text[0]
	case "//":
		// At the very start of a line it is another language's comment.
		if t.offset > 0 && l.text[t.offset-1] != '\n' {
			return "'//'", before[1].line == t.line
		}
	case ">", ">=":
		if name := before[1].text; before[0].text == "<" && (name == "const" || name == "close") {
			return "<" + name + ">", true
		}
	}
	switch {
	case t.kind == stringToken && l.newerEscape != "":
		return "the escape " + l.newerEscape, true
	case t.kind == numberToken && strings.ContainsAny(t.text, "xX") && strings.ContainsAny(t.text, ".pP"):
		return "a hexadecimal float", true
	}
	return "", false
}

// why54 explains a rule that a script broke without asking for Lua 5.4.
func (f *File) why54() string {
	if f.Because == "" {
		return ""
	}
	return "; the script is Lua 5.4 because it has " + f.Because
}

// parseEither tries Lua 5.1 first, so that no script which it takes is ever read
// another way.
func parseEither(source Source, extras []Source) (*File, *Error) {
	file := newFile(source, Lua51)
	if line := file.versionLine(); line > 0 && source.Version == Detect {
		file.Version = Lua54
	} else if line > 0 && source.Module {
		return nil, file.errorAt(line, "this module is Lua 5.4, but its script is Lua 5.1; %s", TurnOn54)
	}
	fault := file.resolve(extras)
	if fault == nil || file.Version == Lua54 || fault.Site == nil {
		return file, fault
	}
	// The fault may lie in an extra, which must follow its script.
	at, s := fault.Site.File, fault.Site.File.survey()
	newer := newFile(Source{Name: at.Name, Text: at.Text}, Lua54)
	if s.newer != "" {
		newer.Because = fmt.Sprintf("%s on line %d", s.newer, s.line)
	}
	if at != file {
		extras = nil
	}
	newerFault := newer.resolve(extras)
	switch is54 := s.sure || s.newer != "" && newerFault == nil; {
	case is54 && at == file && source.Version == Detect:
		return newer, newerFault
	case is54:
		return nil, at.errorAt(s.line, "%s is Lua 5.4, but the script is Lua 5.1; %s", s.newer, TurnOn54)
	case newerFault == nil && !strings.Contains(fault.Message, ": "): // it has no other advice
		fault.Message += "; Lua 5.4 allows this: " + TurnOn54
	}
	return nil, fault
}
