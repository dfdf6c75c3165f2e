package value

import "strings"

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
