package conform

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A caller writes random calls of library functions.
type caller struct{ *rand.Rand }

// some joins from least to most of the choices, which are parted by "|".
func (r caller) some(least, most int, choices string) (text string) {
	list := strings.Split(choices, "|")
	for range least + r.IntN(most-least+1) {
		text += pick(r, list)
	}
	return text
}

func (r caller) one(choices string) string { return r.some(1, 1, choices) }

func (r caller) subject() string {
	return `"` + r.some(0, 9, `a|a|b|B|1|7| |,|(|)|-|]|%|\000|\200`) + `"`
}

func (r caller) items() (text string) {
	for range r.IntN(3) {
		text += r.one(`a|b|.|%a|%d|%s|%W|%p|%z|%g|%u|%-|[ab]|[^a]|[%d,]|[a-c]|[]]|[^%s%d]|[a-]|\200|\000`) + r.one("|||*|+|-|?")
	}
	return text
}

func (r caller) pattern() string {
	text := r.one("||||^") + r.items() + r.one("|||()|%b()|%f[%w]|%f[^a]") +
		r.one("|("+r.items()+")|("+r.items()+")%1|(("+r.items()+").)") + r.items()
	if r.IntN(20) == 0 {
		text += r.one("%|[|(|)|%2|%b|%f|[^")
	}
	return `"` + text + r.one("||||$") + `"`
}

func (r caller) place() int { return r.IntN(16) - 6 }

func (r caller) number() string {
	return r.one(fmt.Sprintf("%d|%v|%v|%.2f|%d.5|%de%d",
		r.IntN(200)+1, r.Float64(), r.NormFloat64()*1e4, r.Float64()*50+1, r.IntN(9), r.IntN(99)+1, r.IntN(24)-12))
}

func (r caller) list() string { return "{" + r.some(0, 12, "1,|2,|3,|7,|-4,|2.5,|10,") + "}" }

// common returns a call of what reads a notation, rounds, or moves items, in either dialect.
func (r caller) common() string {
	return pick(r, []string{
		fmt.Sprintf("string.find(%s, %s, %d)", r.subject(), r.pattern(), r.place()),
		fmt.Sprintf("string.find(%s, %s, %d, true)", r.subject(), r.one(`""|"a"|"ab"|"%"`), r.place()),
		fmt.Sprintf("string.match(%s, %s)", r.subject(), r.pattern()),
		fmt.Sprintf(`string.gsub(%s, %s, %s)`, r.subject(), r.pattern(), r.one(`"<%0>"|"%1"|"%2"|"%x"|""|"-", 2|{a = 1, b = false}|note|string.len`)),
		fmt.Sprintf("(function() for a, b in string.gmatch(%s, %s) do note(a, b) end end)()", r.subject(), r.pattern()),
		fmt.Sprintf("string.sub(%s, %d, %d), string.byte(%[1]s, %d, %d)", r.subject(), r.place(), r.place()),
		fmt.Sprintf(`string.format("%%%s%s%s", %s)`, r.some(0, 2, "-|+| |#|0"), r.one("|5|12")+r.one("|.|.0|.3|.15"), r.one("d|x|X|o|u|e|E|f|g|G|s"), r.number()),
		fmt.Sprintf(`string.format("%%%s", %s)`, r.one("q|s|5s|-5.2s"), r.subject()),
		fmt.Sprintf(`tonumber("%s"%s)`, r.some(1, 5, `0|1|9|0|1|9|.|e|E|-|+| |0x|f|p|\t`), r.one("|||, 2|, 10|, 16|, 36")),
		fmt.Sprintf(`tostring(%s), %s .. ""`, r.number(), r.number()),
		fmt.Sprintf("(%s) %% (%s), math.fmod(%[1]s, %s), math.modf(%[1]s)", r.number(), r.number()),
		fmt.Sprintf(`("%%.13g"):format(math.abs(math.%s(math.abs(%s) %% 1)))`, r.one("exp|log|log10|sin|cos|tan|asin|acos|atan|sqrt|deg|rad"), r.number()),
		fmt.Sprintf(`table.concat(%s, "-", %d, %d)`, r.list(), r.place(), r.place()),
		fmt.Sprintf("(function(t) return t, table.%s end)(%s)", r.one(fmt.Sprintf("insert(t, %d, 0)|remove(t, %[1]d)|remove(t)|sort(t)", r.IntN(12))), r.list()),
		fmt.Sprintf("(function(t) table.sort(t, function(a, b) note(a, b) return a %% 3 %s b %% 3 end) return t end)(%s)", r.one("<|>"), r.list()),
	})
}

// edge returns a value at the edge of what some function of Lua 5.4 takes.
func (r caller) edge() string {
	return r.one(`0|1|-1|2|3|255|256|-129|2.0|-0.0|1.5|-2.5|"2"|"0x10"|"1e1"|"x"|nil|true|2^31|1 << 31|1 << 40|2^53|2^63|-2^63|` +
		`(1 << 53) + 1|math.maxinteger|math.mininteger|math.huge|-math.huge|1e-310|1e100`)
}

func (r caller) unicode() string {
	return `"` + r.some(0, 5, `a|\u{E9}|\u{20AC}|\u{1F600}|\u{FFFD}|\u{E9}|z|\u{D800}|\u{110000}|\u{7FFFFFFF}|\xC0\x80|\xE2\x82|\xFF`) + `"`
}

func (r caller) layout() string {
	return `"` + r.one("|<|>|=|!|>!4|!2") + r.some(1, 3, "b|B|h|H|i|I3|i7|i9|I16|j|J|l|T|f|d|n|s1|s|z|c2|x|Xi4| |i0|Xz") + `"`
}

// newer returns a call that only Lua 5.4 has, or takes in that way.
func (r caller) newer() string {
	operator := pick(r, strings.Fields("+ - * / // % & | ~ << >> < <= == .."))
	return pick(r, []string{
		fmt.Sprintf("(function(a, b) return a %s b end)(%s, %s)", operator, r.edge(), r.edge()),
		fmt.Sprintf("(function(a) return a %s %s end)(%s)", operator, r.one("0|1|-1|2|8|64|2.0|0.5"), r.edge()),
		fmt.Sprintf("math.%s(%s)", r.one("abs|ceil|floor|modf|tointeger|type|sqrt"), r.edge()),
		fmt.Sprintf("math.%s(tonumber(%s) or 0, tonumber(%s) or 0)", r.one("max|min|fmod|ult"), r.edge(), r.edge()),
		fmt.Sprintf(`string.format("%%%s%s%s", %s)`, r.some(0, 1, "-|+| |#|0"), r.one("||7|100")+r.one("|||.|.1|.14"), r.one("d|i|x|c|a|A|g|s|q|y"), r.edge()),
		fmt.Sprintf("string.%s(%s, %s, %s)", r.one("sub|byte"), r.subject(), r.edge(), r.edge()),
		fmt.Sprintf("(function() for a in string.gmatch(%s, %s, %d) do note(a) end end)()", r.subject(), r.pattern(), r.place()),
		fmt.Sprintf("string.rep(%s, %d, %s)", r.subject(), r.place(), r.subject()),
		fmt.Sprintf("select(%s, 1, 2, 3)", r.edge()),
		fmt.Sprintf("table.unpack(%s, %d, %d)", r.list(), r.place(), r.place()),
		fmt.Sprintf("table.move(%s, %d, %d, %d%s)", r.list(), r.place(), r.place(), r.place(), r.one("|, {}")),
		fmt.Sprintf("(function() local n = 0; for i = %s, %s, %s do note(i); n = n + 1; if n == 3 then break end end end)()", r.edge(), r.edge(), r.edge()),
		fmt.Sprintf("utf8.%s(%s, %d, %d, %s)", r.one("len|codepoint|offset"), r.unicode(), r.place(), r.place(), r.one("nil|true")),
		fmt.Sprintf("utf8.%s(%s, 1, -1, %s)", r.one("len|codepoint"), r.unicode(), r.one("nil|true")),
		fmt.Sprintf("utf8.offset(%s, %d), utf8.char(%s)", r.unicode(), r.place(), r.edge()),
		fmt.Sprintf("(function() for at, code in utf8.codes(%s, %s) do note(at, code) end end)()", r.unicode(), r.one("nil|true")),
		fmt.Sprintf("(function(f, ...) local s = string.pack(f, ...) note(s) return string.unpack(f, s) end)(%s, %s, 1, -2)", r.layout(), r.edge()),
		fmt.Sprintf("string.unpack(%s, %s:rep(3), %d)", r.layout(), "("+r.subject()+")", r.place()),
		fmt.Sprintf("string.packsize(%s)", r.layout()),
		fmt.Sprintf("math.randomseed(%d), math.random(), math.random(0), math.random(%s), math.random(%s, %s)", r.Int64(), r.edge(), r.edge(), r.edge()),
	})
}

func randomCalls(seed uint64, version string) program {
	r := caller{rand.New(rand.NewPCG(seed, 0))}
	var body strings.Builder
	for range 20 {
		call := r.common()
		if version == "5.4" && r.IntN(3) > 0 {
			call = r.newer()
		}
		fmt.Fprintf(&body, "note(pcall(function() note(%s) end))\n", call)
	}
	return program{body: body.String(), version: version}
}
