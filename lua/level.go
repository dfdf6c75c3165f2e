package lua

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/sextant/sextant/internal/text/pack"
	"github.com/sextant/sextant/internal/text/tabular"
	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
)

// A Level is one level of the pack that a script reads with sextant.level. It has
// a Number from 1, a Title, a Text, and the Line of the pack on which it begins.
// One that has an Error is refused with that message when it is loaded.
type Level = pack.Level

// errListed ends a load that was made only to list the levels.
var errListed = errors.New("the levels have been listed")

// Levels returns all the levels of a script's pack, or nil if it does not call
// sextant.level. It runs the script only as far as that call, so the parameter
// "level" does not matter, nor does a level that the script would refuse.
func Levels(ctx context.Context, name, source string, o Options) ([]Level, error) {
	s := newScript(syntax.Source{Name: name, Text: source}, o)
	var levels []Level
	s.listed, s.options.Level, s.options.Output = &levels, nil, nil
	delete(s.options.Params, "level")
	if _, err := s.start(ctx); err != nil && !errors.Is(err, errListed) {
		return nil, err
	}
	return levels, nil
}

// Level returns the level that the script took from sextant.level, if it took one.
func (s *Script) Level() (level Level, ok bool) { return s.level, s.level.Number > 0 }

// declareLevel is sextant.level(default [, split]).
func (in *instance) declareLevel(args value.Args) value.Value {
	m, split := in.m, args.At(1)
	switch {
	case m.InCallback():
		m.Fail("sextant.level works only while the script loads; call it at the top")
	case in.level.Number > 0:
		m.Fail("sextant.level can be called only once")
	case !split.IsNil() && !split.IsFunction():
		m.FailType(args, 1, "function")
	}
	if choice, _ := in.script.options.Params["level"].(string); pack.Several(choice) {
		refuseLevel("level=%.40s chooses several levels, and this takes one; batch and audit take several", choice)
	}
	defaults := in.keep(m.NewTable().Value())
	m.SetField(defaults.Table(), "levels", value.String(m.StringArg(args, 0)))
	m.SetField(defaults.Table(), "level", value.Int(1))
	values := in.declare(value.Args{defaults}).Table()

	if given := in.script.options.Level; given != nil {
		in.level = *given
		in.level.Number = max(given.Number, 1)
	} else {
		in.level = in.chooseLevel(values.Field("levels"), m.NumberArg(value.Args{values.Field("level")}, 0), split)
	}
	if in.level.Error != "" {
		refuseLevel("%s", in.level.Error)
	}
	if in.level.Break > 0 {
		in.warn(breakWarning(in.level))
	}
	return in.levelTable()
}

func breakWarning(level Level) string {
	return fmt.Sprintf("line %d of the pack is a comment inside level %d; if another level begins there, put an empty line above it", level.Break, level.Number)
}

func (in *instance) chooseLevel(text value.Value, number float64, split value.Value) Level {
	source := "levels"
	if file, ok := in.script.options.Params["levels"].(File); ok {
		source = file.Name
	}
	var levels []Level
	if split.IsNil() {
		var err error
		in.m.Charge(8 * len(text.Str()))
		if levels, err = pack.Read(text.Str()); err != nil {
			refuseLevel("%s: %v", source, err)
		}
	} else {
		wanted := value.Narrow(number)
		if in.script.listed != nil || number < 1 || number != float64(int(number)) {
			wanted = value.Value{}
		}
		levels = in.splitPack(split, text, wanted)
	}
	switch n := int(number); {
	case len(levels) == 0 && in.script.options.Params["levels"] == nil:
		refuseLevel("there is no level; give a pack with levels=@FILE")
	case len(levels) == 0:
		refuseLevel("%s: there is no level in it", source)
	case in.script.listed != nil:
		*in.script.listed = levels
		panic(value.Stop{Err: errListed})
	case float64(n) != number || n < 1 || n > len(levels):
		refuseLevel("level must be from 1 to %d, not %.14g", len(levels), number)
	}
	return levels[int(number)-1]
}

// refuseLevel reports a fault in the pack or the choice, which is no line of the script.
func refuseLevel(format string, args ...any) {
	panic(&syntax.Error{Message: fmt.Sprintf(format, args...)})
}

// splitPack has the script's own function read a pack. That may stop after
// the level wanted, which is nil when all are.
func (in *instance) splitPack(split, text, wanted value.Value) (levels []Level) {
	m := in.m
	// Other text is left for split to judge: old collections have titles in Latin-1.
	if clean, err := tabular.Text(text.Str()); err == nil {
		text = in.keep(value.String(clean))
	}
	list := in.keep(m.First(m.Call(split, text, wanted)))
	if !list.IsTable() {
		m.Fail("sextant.level: split returned %s; it must return a list of levels", aValue(list))
	}
	for range m.Pairs(list.Table()) { // counting the keys finds a hole, which would hide a level
		level := Level{Number: len(levels) + 1}
		switch item := list.Table().At(level.Number); {
		case item.IsString():
			level.Text = item.Str()
		case item.IsTable():
			in.readLevel(item.Table(), &level)
		default:
			m.Fail("sextant.level: level %d from split is %s; a level is a string, or a table with rows or text", level.Number, aValue(item))
		}
		m.Charge(len(level.Text) + len(level.Title))
		level.Text = strings.Clone(strings.Trim(level.Text, "\n"))
		levels = append(levels, level)
	}
	return levels
}

// readLevel reads a level that split gave as a table.
func (in *instance) readLevel(t *value.Table, level *Level) {
	text := func(v value.Value, what string) string {
		if v.IsNil() {
			return ""
		} else if !v.IsString() && !v.IsNumber() {
			in.m.Fail("sextant.level: %s of level %d from split is %s; it must be a string", what, level.Number, aValue(v))
		}
		return strings.Clone(in.m.StringArg(value.Args{v}, 0))
	}
	list := t
	if rows := t.Field("rows"); rows.IsTable() {
		list = rows.Table()
	}
	var rows []string
	for i := 1; !list.At(i).IsNil(); i++ {
		rows = append(rows, text(list.At(i), "a row"))
		in.m.Charge(len(rows[i-1]))
	}
	level.Text = cmp.Or(strings.Join(rows, "\n"), text(t.Field("text"), "the text"))
	level.Title = strings.TrimSpace(text(t.Field("title"), "the title"))
	if line := t.Field("line"); line.IsNumber() {
		level.Line = in.m.IntArg(value.Args{line}, 0)
	}
	level.Error = text(t.Field("error"), "the error")
}

// levelTable returns the chosen level as the script sees it.
func (in *instance) levelTable() value.Value {
	m, level := in.m, in.level
	m.Charge(len(level.Text) + len(level.Title))
	t, rows := in.keep(m.NewTable().Value()).Table(), in.keep(m.NewTable().Value())
	for _, row := range level.Rows() {
		m.Append(rows.Table(), value.String(row))
	}
	m.SetField(t, "rows", rows)
	m.SetField(t, "text", value.String(level.Text))
	m.SetField(t, "title", value.String(level.Title))
	m.SetField(t, "number", value.Int(level.Number))
	m.SetField(t, "line", value.Int(max(level.Line, 1)))
	return t.Value()
}
