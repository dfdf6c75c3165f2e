package syntax

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"
)

func TestDetection(t *testing.T) {
	for version, texts := range map[Version][]string{
		Lua51: {
			"x = 1", `x = "a // b" -- c & d`, "goto a ::a::", `x = "\z"`, "x = a < const", "x = 1\n-- lua 5.4",
			"-- not for lua 5.4", "--[[\n-- lua 5.4\n]]", "local _ENV = 1", "goto a local x ::a:: x = 1",
			"--[=====\nx = 1", "x = 1 --[= a\n--[==", "x = '--[=' --[=[ ]=] y = 1 --[=]",
		},
		Lua54: {
			"x = 3 // 2", "x = 1 << 2", "x = 8 >> 2", "x = a & b", "x = a | b", "x = a ~ b", "x = ~a", "x = a\n  // b",
			"local x <const> = 1", "local x < close > = nil", `x = "\x41"`, `x = "\u{41}"`, "x = 0x.8p1",
			"-- lua 5.4", "#!/bin/sextant\n\n-- A title\n--[[ more ]]\n--Lua 5.4 \r\nx = 1", "\uFEFF-- lua 5.4\n",
			"--[=====\nx = 1 // 1", "while a do break f() end x = 1 // 1",
		},
	} {
		for _, text := range texts {
			if file, err := Parse(Source{Text: text}); err != nil || file.Version != version {
				t.Errorf("%q: want version %d, got %+v, %v", text, version, file, err)
			}
		}
	}
}

func TestFaultsAcrossDialects(t *testing.T) {
	for _, c := range []struct {
		source Source
		extra  string
		want   string
	}{
		{Source{Text: "x = 1 // 2\ny = = 2"}, "", ":2: unexpected symbol near '='"},
		{Source{Text: "y = = 2\nx = 1 // 2"}, "", ":1: unexpected symbol near '='"},
		{Source{Text: "x = '\\d'\nx = 1 // 2"}, "", `:1: invalid escape sequence near '\d'; the script is Lua 5.4 because it has '//' on line 2`},
		{Source{Text: "x = 1 // half of it"}, "", "a comment starts with --"},
		{Source{Text: "x = 1 & 2\nif a && b then end"}, "", ":2: unexpected symbol near '&': write 'and'"},
		{Source{Text: "x = 1 & 2\nx |= 1"}, "", "n = n + 1"},
		{Source{Text: "local x <const>= 1"}, "", "put a space"},
		{Source{Text: "while a do break f() end"}, "", "Lua 5.4 allows this"},
		{Source{Text: "\nx = 1 << 2", Version: Lua51}, "", `:2: '<<' is Lua 5.4, but the script is Lua 5.1; start the script with the line "-- lua 5.4"`},
		{Source{Text: "-- lua 5.4", Version: Lua51, Module: true}, "", ":1: this module is Lua 5.4"},
		{Source{Text: "return {}"}, "return 1 // 2", "extra:1: '//' is Lua 5.4"},
		{Source{Text: "return 1 // 2"}, "return = 1", "extra:1: unexpected symbol"},
	} {
		if _, err := Parse(c.source, Source{Name: "extra", Text: c.extra}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.source.Text, err, c.want)
		}
	}
}

func returned54(t *testing.T, text string) Expr {
	t.Helper()
	file, err := Parse(Source{Text: "return " + text, Version: Lua54})
	if err != nil {
		t.Fatal(err)
	}
	return file.Main.Body[0].(*Return).Values[0]
}

func TestLiterals54(t *testing.T) {
	for text, want := range map[string]Expr{
		"3": Integer(3), "3.": Number(3), "3e0": Number(3), "-010": Integer(-10), "0xA.8p1": Number(21), "0x.8": Number(.5),
		"9223372036854775807": Integer(math.MaxInt64), "9223372036854775808": Number(1 << 63),
		"0xffffffffffffffff": Integer(-1), "0x10000000000000002": Integer(2), "1e999": Number(math.Inf(1)),
		`"\x41\u{20AC}\65\0001\z  ` + "\n" + ` b"`: String("A€A\x001b"),
		`"\u{7FFFFFFF}\u{D800}\u{7ff}"`:            String("\xfd\xbf\xbf\xbf\xbf\xbf\xed\xa0\x80\xdf\xbf"),
		"[==[\n]]\n]==]":                           String("]]\n"),
		"_ENV":                                     Globals{},
	} {
		if got := returned54(t, text); got != want {
			t.Errorf("%s: got %#v, want %#v", text, got, want)
		}
	}
}

// depth measures a tree, leaving out the links from variables and sites.
func depth(v reflect.Value) int {
	most := 0
	switch v.Kind() {
	case reflect.Interface, reflect.Pointer:
		if t := v.Type(); t != reflect.TypeFor[*Var]() && t != reflect.TypeFor[*Site]() {
			return depth(v.Elem())
		}
	case reflect.Slice:
		for i := range v.Len() {
			most = max(most, depth(v.Index(i)))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			most = max(most, 1+depth(v.Field(i)))
		}
	default:
	}
	return most
}

func TestLongChainsStayShallow(t *testing.T) {
	for _, c := range [][3]string{
		{"x = 1", "+x", ""}, {"x = 1", "-x", ""}, {"x = a", " or x", ""}, {"x = a", "==x", ""}, {"x = a", "..x", ""},
		{"x = a", ".b", ""}, {"f", "()", ""}, {"a", ":b()[1]", " = 1"}, {"if a then ", "elseif a then ", "end"},
	} {
		for _, version := range []Version{Lua51, Lua54} {
			file, err := Parse(Source{Text: c[0] + strings.Repeat(c[1], 5000) + c[2], Version: version})
			if err != nil {
				t.Fatalf("%q: %v", c, err)
			}
			if d := depth(reflect.ValueOf(file.Main)); d > 3*maxLinks {
				t.Errorf("%q: the tree is %d deep", c, d)
			}
		}
	}
}

func TestCloseHoldsTheRestOfItsScope(t *testing.T) {
	file, err := Parse(Source{Text: "goto z; local a <close> = f(); ::y:: local b <close> = f(); g() ::z::"})
	if err != nil {
		t.Fatal(err)
	}
	var show func(Block) string
	show = func(block Block) (text string) {
		for _, s := range block {
			text += strings.TrimPrefix(fmt.Sprintf("%T ", s), "*syntax.")
			if c, ok := s.(*Close); ok {
				text += "( " + show(c.Body) + ") "
			}
		}
		return text
	}
	if got := show(file.Main.Body); got != "Goto Declare Close ( Label Declare Close ( Call ) ) Label " {
		t.Error(got)
	}
}

// texts54 are compared with real Lua 5.4, as they are and with tokens changed.
var texts54 = []string{
	"local a <const> , b <close> = 1 , nil ; local function f ( x , ... ) return a // x , ~ x , ... end",
	"for i = 1 , 2 , 3 do if a then goto c elseif b then break else f { } end local x = 1 :: c :: end",
	"repeat goto c ; local x = 1 ; do :: d :: end :: d :: until x :: c :: ; return",
	"function a . b : c ( ) a [ 1 ] . x , y = - 2 ^ # z .. 'a' , ( f ) ( ) : g [[s]] end",
	"for k , v in f ( ) , 1 do while not k do x = { 1 , a = 2 ; [ 3 ] = 0x.1p4 , b } end end",
	"local a <const> = 1 ; do local b = a << 1 & 2 | 3 ~= 4 ; b = function ( ) b = a end end _ENV = a",
	`x = "\x41\u{41}\z \065" .. '\'' , 1e+5 , 3. , 0xfP-1 --[==[ c ]==] ; :: a :: goto a`,
}
