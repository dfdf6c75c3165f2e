package lua

import (
	"cmp"
	"encoding/hex"
	"errors"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/image/colornames"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/view"
	"github.com/sextant/sextant/internal/text/suggest"
	"github.com/sextant/sextant/lua/internal/value"
)

const maxEvents = 100

// readEvents reads the field "events", and puts them in the order of their names.
func (in *instance) readEvents(field value.Value) {
	const example = "as in events = { key = function(state, move) ... end }"
	if field.IsNil() {
		return
	} else if !field.IsTable() {
		in.failField("events", "'events' is %s; it must be a table of functions, %s", aValue(field), example)
	}
	tests := map[string]*value.Function{}
	for name, test := range in.m.Pairs(field.Table()) {
		switch {
		case !name.IsString() || name.Str() == "":
			in.failField("events", "an event has no name; give each one, %s", example)
		case !test.IsFunction():
			in.failField("events", "the event '%.40s' is %s; it must be a function, %s", name.Str(), aValue(test), example)
		case len(tests) == maxEvents:
			in.failField("events", "a puzzle can have at most %d events", maxEvents)
		}
		tests[strings.Clone(name.Str())] = in.keep(test).Function()
	}
	in.eventNames = slices.Sorted(maps.Keys(tests))
	for _, name := range in.eventNames {
		in.eventTests = append(in.eventTests, tests[name])
		in.functions[events] = tests[name]
	}
}

// NamedSuccessors implements core.EventRules.
func (r *rules) NamedSuccessors(from []byte, out *core.Batch) (core.Names, error) {
	var names []string
	if err := r.generate(successors, from, out, &names); err != nil {
		return nil, err
	}
	return names, r.price(successors, from, out)
}

// AtStart implements core.EventRules.
func (r *rules) AtStart(event int, state []byte) (bool, error) {
	happens, err := r.happens(event, state, value.Value{})
	if fault, ok := errors.AsType[*Error](err); ok && strings.Contains(fault.Message, "nil") {
		fault.Message += "; events are also asked about the start, where move is nil"
	}
	return happens, err
}

// AfterMove implements core.EventRules.
func (r *rules) AfterMove(event int, state []byte, move string) (bool, error) {
	return r.happens(event, state, value.String(move))
}

// happens calls an event's function. All events take turns in one role.
func (r *rules) happens(event int, state []byte, move value.Value) (happens bool, err error) {
	err = r.run(events, state, func(in *instance) {
		in.functions[events] = in.eventTests[event]
		happens = in.m.First(in.call(events, in.codec.Decode(state), move)).Truthy()
	})
	return happens, err
}

func (in *instance) readPalette(field value.Value) view.Palette {
	const example = `as in palette = { ["#"] = "gray", ["@"] = "#e0a000" }`
	if field.IsNil() {
		return nil
	} else if !field.IsTable() {
		in.failField("palette", "'palette' is %s; it must be a table, %s", aValue(field), example)
	}
	palette := view.Palette{}
	for key, value := range in.m.Pairs(field.Table()) {
		if !key.IsString() {
			in.failField("palette", "a key of the palette is %s; it must be one character in quotes, %s", aValue(key), example)
		}
		// An emoji is often typed with the mark that asks for its coloured form.
		char := strings.TrimSuffix(key.Str(), "\ufe0f")
		if !utf8.ValidString(char) || utf8.RuneCountInString(char) != 1 {
			in.failField("palette", "the palette's key %.40q is not one character", key.Str())
		}
		if !value.IsString() {
			in.failField("palette", "the colour of %q is %s; it must be a string, %s", char, aValue(value), example)
		}
		colour, ok := parseColour(value.Str())
		if !ok {
			in.failField("palette", "the colour of %q is %.40q, which is not a colour%s", char, value.Str(),
				cmp.Or(suggest.Hint(value.Str(), colornames.Names), `; use a name from CSS such as "gray", or "#rrggbb"`))
		}
		palette[[]rune(char)[0]] = colour
	}
	return palette
}

// parseColour reads a colour's name, "#rrggbb" or "#rgb".
func parseColour(text string) (view.Colour, bool) {
	digits, isHex := strings.CutPrefix(strings.TrimSpace(text), "#")
	if !isHex {
		c, ok := colornames.Map[strings.ToLower(strings.ReplaceAll(text, " ", ""))]
		return view.Colour{R: c.R, G: c.G, B: c.B}, ok
	}
	if d := digits; len(d) == 3 {
		digits = string([]byte{d[0], d[0], d[1], d[1], d[2], d[2]})
	}
	rgb, err := hex.DecodeString(digits)
	if err != nil || len(rgb) != 3 {
		return view.Colour{}, false
	}
	return view.Colour{R: rgb[0], G: rgb[1], B: rgb[2]}, true
}
