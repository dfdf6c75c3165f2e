package value

import (
	"strings"

	"github.com/sextant/sextant/lua/internal/syntax"
)

// absence explains a name that other Luas have and the sandbox lacks. The operand
// is as a Site describes it.
func (m *Machine) absence(operand string, v Value) string {
	name, global := strings.CutPrefix(strings.TrimSuffix(operand, "'"), "global '")
	if !global || !v.IsNil() {
		return ""
	}
	switch name {
	case "io", "os", "dofile", "loadfile", "package", "debug":
		return ": scripts have no files or processes; take input from a parameter, given as name=@path"
	case "load", "loadstring", "setfenv", "getfenv", "collectgarbage":
		return ": scripts have no " + name
	case "bit32":
		return ": write bit, as in bit.band(a, b)"
	}
	return ""
}

// otherDialect explains an error that nothing caught, if its cause may be a name that
// only the other dialect has.
func otherDialect(site *syntax.Site, message string) string {
	if site == nil || !strings.Contains(message, "nil") {
		return ""
	}
	// A function is known by the last part of its name, even through a local variable.
	blames := func(name string) bool {
		last := name[strings.IndexByte(name, '.')+1:]
		return strings.Contains(site.File.Text, name) && strings.Contains(message, " '"+last+"'") && strings.Contains(message, "to call")
	}
	if site.File.Version == syntax.Lua54 {
		for _, older := range [][2]string{{"unpack", "table.unpack"}, {"table.getn", "#t"}, {"table.maxn", "a loop over pairs"}} {
			if blames(older[0]) && !strings.Contains(message, "method") {
				return ": the script is Lua 5.4, so write " + older[1]
			}
		}
		return ""
	}
	for _, name := range []string{"math.type", "math.tointeger", "math.ult", "string.pack", "string.unpack", "string.packsize", "warn"} {
		if blames(name) {
			return ": " + name + " is Lua 5.4's; " + syntax.TurnOn54
		}
	}
	// A number may have gone far before its being nil is noticed.
	for _, name := range []string{"math.maxinteger", "math.mininteger"} {
		if strings.Contains(site.File.Text, name) {
			return ": " + name + " is Lua 5.4's, and nil here; " + syntax.TurnOn54
		}
	}
	return ""
}
