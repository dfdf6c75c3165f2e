package syntax

import (
	"regexp"
	"strings"
)

const noContinue = "Lua has no 'continue'; put the rest of the loop in an 'if'"

// hint recognises the syntax of other languages just around a fault, and returns
// advice to end its message with.
func (f *File) hint(line, column int) string {
	hints := []struct{ pattern, advice string }{
		{`^\s*//.*`, "a comment starts with --"},
		{`&&`, "write 'and' for &&"},
		{`\|\|`, "write 'or' for ||"},
		{`!=`, "write ~= for !="},
		{`!`, "write 'not' for !"},
		{`([-+*/%&|]|\.\.|//|<<|>>)=|\+\+`, "Lua has no += or ++; write n = n + 1"},
		{`\*\*`, "write a ^ b for a power"},
		{`[“”‘’]`, "write straight quotes"},
		{`<(const|close)>=`, "put a space between > and ="},
		{`\bgoto\b\s*\S?`, "'goto' is a reserved word here; choose another name"},
		{`\bcontinue\b.*`, noContinue},
		{`//\s*\pL+\s+\pL.*`, "a comment starts with --"},
	}
	text := f.Line(line)
	for _, h := range hints {
		for _, at := range regexp.MustCompile(h.pattern).FindAllStringIndex(text, -1) {
			if at[0] <= column && column <= at[1]+1 {
				return ": " + h.advice
			}
		}
	}
	// The parser takes the word for a name, and objects only to what follows.
	if strings.HasSuffix(strings.TrimSpace(f.Line(line-1)), "continue") {
		return ": " + noContinue
	}
	return ""
}
