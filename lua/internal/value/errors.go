package value

import (
	"fmt"
	"strings"

	"github.com/sextant/sextant/lua/internal/syntax"
)

// A Stop carries an error that no script can catch, such as a limit.
type Stop struct{ Err error }

// An Exception is a script's error, which pcall can catch.
type Exception struct {
	// Value is what was thrown. A message lacks the position, which Caught adds.
	Value Value
	// Site is the place to blame, or nil.
	Site *syntax.Site
	// Searches are those that it has passed out of.
	Searches []syntax.Search
	// positioned says that Value is a message that belongs after Site.
	positioned bool
}

// NewException returns a fault in a form that a script can catch.
func NewException(fault *syntax.Error) *Exception {
	return &Exception{Value: String(fault.Message), Site: fault.Site, Searches: fault.Searches, positioned: fault.Site != nil}
}

// Fail raises an error at the running operation.
func (m *Machine) Fail(format string, args ...any) { m.FailAt(1, sprintf(format, args)) }

// sprintf cuts short the script's own strings, which may be huge.
func sprintf(format string, args []any) string {
	for i, arg := range args {
		if s, ok := arg.(string); ok {
			args[i] = clip(s)
		}
	}
	return fmt.Sprintf(format, args...)
}

func clip(message string) string {
	if len(message) > maxMessage {
		return strings.ToValidUTF8(message[:maxMessage], "") + "..."
	}
	return message
}

// FailAt raises an error at a level of the call stack, or nowhere for level 0.
func (m *Machine) FailAt(level int, message string) {
	site := m.where(level)
	panic(&Exception{Value: m.Keep(String(message)), Site: site, positioned: site != nil})
}

// Throw raises any value as it is, as error does with what is not a string.
func (m *Machine) Throw(v Value) { panic(&Exception{Value: v, Site: m.where(1)}) }

// Raise raises again an error that was caught.
func (m *Machine) Raise(e *Exception) { panic(e) }

// Abort is Fail for a guard, or a host's error, which no script may catch.
func (m *Machine) Abort(format string, args ...any) {
	panic(Stop{&syntax.Error{Site: m.nearestSite(), Message: sprintf(format, args)}})
}

func (m *Machine) where(level int) *syntax.Site {
	if level <= 0 || m.Engine == nil {
		return nil
	}
	return m.Engine.Where(level)
}

// nearestSite looks past a few levels in Go, such as that of pcall.
func (m *Machine) nearestSite() (site *syntax.Site) {
	for level := 1; level <= 4 && site == nil; level++ {
		site = m.where(level)
	}
	return site
}

// Caught returns what pcall gives for an error.
func (m *Machine) Caught(e *Exception) Value {
	if !e.positioned {
		return e.Value
	}
	return m.Join([]Value{String(e.Site.File.Name), String(":"), Int(e.Site.Line), String(": "), e.Value}, "")
}

// maxMessage is how many bytes of a script's own error message are reported.
const maxMessage = 10_000

// Recovered returns the error that a panic of a Machine stands for: a *syntax.Error
// if the script is at fault. Any other panic is a bug, or a host function's, and goes on.
func (m *Machine) Recovered(r any) error {
	switch r := r.(type) {
	case *syntax.Error:
		return r
	case Stop:
		return r.Err
	case *Exception:
		message, err := m.describe(r.Value)
		if err != nil {
			return err
		}
		message = clip(message)
		return &syntax.Error{Site: r.Site, Message: strings.Clone(message) + otherDialect(r.Site, message), Searches: r.Searches}
	}
	panic(r)
}

// describe returns the text of what was thrown, for which it may run __tostring.
func (m *Machine) describe(thrown Value) (message string, err error) {
	defer func() {
		if r := recover(); r != nil {
			if e, ok := r.(*Exception); ok && !e.Value.Joinable() {
				e.Value = String("error in error handling")
			}
			err = m.Recovered(r)
		}
	}()
	if handler := m.Metamethod(thrown, "__tostring"); thrown.IsTable() && !handler.IsNil() {
		thrown = m.First(m.Call(handler, thrown))
	}
	switch {
	case thrown.IsString():
		return thrown.Str(), nil
	case thrown.IsNumber():
		return string(m.AppendNumber(nil, thrown)), nil
	}
	return fmt.Sprintf("(error object is a %s value)", thrown.TypeName()), nil
}

// TypeName is Value.TypeName for messages, where Lua 5.4 heeds __name.
func (m *Machine) TypeName(v Value) string {
	if name := m.Metamethod(v, "__name"); m.Lua54 && v.IsTable() && name.IsString() {
		return name.Str()
	}
	return v.TypeName()
}

func (m *Machine) operandName(operand int) string {
	if site := m.where(1); site != nil && operand >= 0 && operand < len(site.Operands) {
		return site.Operands[operand]
	}
	return ""
}

// FailOn reports an operand of the wrong type, in Lua's words.
func (m *Machine) FailOn(action string, v Value, operand int) {
	switch name := m.operandName(operand); {
	case name == "":
		m.Fail("attempt to %s a %s value", action, m.TypeName(v))
	case m.Lua54:
		m.Fail("attempt to %s a %s value (%s)%s", action, m.TypeName(v), name, m.absence(name, v))
	default:
		m.Fail("attempt to %s %s (a %s value)%s", action, name, v.TypeName(), m.absence(name, v))
	}
}
