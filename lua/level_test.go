package lua_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/sextant/sextant/internal/core/view"
	"github.com/sextant/sextant/lua"
)

// describeLevel makes a puzzle whose description is what sextant.level gave.
func describeLevel(arguments string) string {
	return "local l = sextant.level(" + arguments + `)
return { start = 0, goal = 0, successors = function() end,
  description = table.concat({ l.number, l.title, l.line, l.text, table.concat(l.rows, "/") }, "|") }`
}

func TestLevel(t *testing.T) {
	const ownPack = `"; A\nab\ncd\n\nef"`
	const byCommas = `"a,b", function(text) local list = {} for w in text:gmatch("[^,]+") do list[#list + 1] = w end return list end`
	const records = `"", function() return { { rows = { "a", "b" }, title = " T ", line = 7 }, { text = "c", error = "no good" }, { "d", "e" } } end`
	for _, c := range []struct {
		arguments string
		params
		want string // the description, or part of the error
	}{
		{ownPack, nil, "1|A|2|ab\ncd|ab/cd"},
		{ownPack, params{"level": "2"}, "2||5|ef|ef"},
		{ownPack, params{"levels": "\ufeff\r\n; B \r\nxy \r\n"}, "1|B|3|xy|xy"},
		{ownPack, params{"level": 3}, "level must be from 1 to 2, not 3"},
		{ownPack, params{"level": 1.5}, "level must be from 1 to 2, not 1.5"},
		{ownPack, params{"level": "all"}, "level=all chooses several levels"},
		{ownPack, params{"levels": lua.File{Name: "p.txt", Text: "; only a title"}}, "p.txt: there is no level in it"},
		{`""`, nil, "give a pack with levels=@FILE"},
		{`"a", 1`, nil, "function"},
		{`sextant.level("a").text`, nil, "can be called only once"},
		{byCommas, params{"level": 2}, "2||1|b|b"},
		{records, nil, "1|T|7|a\nb|a/b"},
		{records, params{"level": 2}, "no good"},
		{records, params{"level": 3}, "3||1|d\ne|d/e"},
		{`"a", function() end`, nil, "it must return a list of levels"},
		{`"a", function() return { "a", nil, "c" } end`, nil, "level 2 from split is nothing"},
	} {
		script, err := lua.Load(t.Context(), "test.lua", describeLevel(c.arguments), lua.Options{Params: c.params})
		if err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %v: %v; want %q", c.arguments, c.params, err, c.want)
		} else if err == nil && script.Description() != c.want {
			t.Errorf("%s with %v: %q; want %q", c.arguments, c.params, script.Description(), c.want)
		}
	}
}

func TestLevelsAreListedWithoutLoadingOne(t *testing.T) {
	levels, err := lua.Levels(t.Context(), "test.lua", `sextant.level "; A\na\n\nb" error("refused")`, lua.Options{Params: params{"level": "all"}})
	if want := []lua.Level{{Number: 1, Title: "A", Text: "a", Line: 2}, {Number: 2, Text: "b", Line: 4}}; err != nil || !reflect.DeepEqual(levels, want) {
		t.Errorf("%v, %v; want %v", levels, err, want)
	}
	if levels, err = lua.Levels(t.Context(), "test.lua", puzzleWith(""), lua.Options{}); levels != nil || err != nil {
		t.Errorf("without a pack: %v, %v", levels, err)
	}
}

func TestAGivenLevelReplacesThePack(t *testing.T) {
	script := load(t, describeLevel(`"a"`), lua.Options{Level: &lua.Level{Number: 4, Title: "T", Text: "x\ny"}})
	if got, want := script.Description(), "4|T|1|x\ny|x/y"; got != want {
		t.Errorf("%q, want %q", got, want)
	}
}

func TestAListedLevelKeepsItsError(t *testing.T) {
	source := describeLevel(`"", function() return { { text = "c", error = "no good" } } end`)
	levels, err := lua.Levels(t.Context(), "test.lua", source, lua.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := lua.Load(t.Context(), "test.lua", source, lua.Options{Level: &levels[0]}); fmt.Sprint(err) != "no good" {
		t.Errorf("the error is %v", err)
	}
}

func puzzleWith(field string) string {
	return "return { start = 0, goal = 0, successors = function() end, " + field + " }"
}

func TestEventsAndPalette(t *testing.T) {
	model := load(t, puzzleWith(`events = { key = print, gate = print },
		palette = { ["#"] = "Light Gray", ["@"] = "#e0a000", ["é"] = "#f08", ["❄️"] = "white" }`), lua.Options{}).Model()
	if got := fmt.Sprint(model.Events); got != "[gate key]" {
		t.Errorf("the events are %s", got)
	}
	want := view.Palette{'#': {R: 211, G: 211, B: 211}, '@': {R: 0xe0, G: 0xa0}, 'é': {R: 0xff, B: 0x88}, '❄': {R: 255, G: 255, B: 255}}
	if !reflect.DeepEqual(model.View.Palette, want) {
		t.Errorf("the palette is %v, want %v", model.View.Palette, want)
	}
	for field, want := range map[string]string{
		`events = print`:                     "it must be a table of functions",
		`events = { print }`:                 "an event has no name",
		`events = { key = true }`:            "the event 'key' is a boolean",
		`palette = "red"`:                    "it must be a table",
		`palette = { "red" }`:                "it must be one character in quotes",
		`palette = { wall = "red" }`:         `"wall" is not one character`,
		`palette = { a = 1 }`:                "it must be a string",
		`palette = { a = "yelow" }`:          `"yellow"`,
		`palette = { a = "#12345" }`:         "is not a colour",
		`palette = { a = 'red" onload="x' }`: "is not a colour",
	} {
		if _, err := lua.Load(t.Context(), "test.lua", puzzleWith(field), lua.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v; want %q", field, err, want)
		}
	}
}
