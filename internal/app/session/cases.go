package session

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/sextant/sextant/internal/app/batch"
	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/text/lazy"
	"github.com/sextant/sextant/internal/text/pack"
	"github.com/sextant/sextant/internal/text/suggest"
	"github.com/sextant/sextant/lua"
)

// A caseList gives each case of a batch its parameters. It is safe for concurrent use.
type caseList struct {
	*batch.List
	file      string
	from      catalog.Files
	common    catalog.Params
	declared  []lua.Param
	scenario  bool
	uncovered []pack.Level // by any row of the file

	mu    sync.Mutex
	files []catalog.Param // the latest read, which the next cases are likely to name too
}

const keptFiles = 8

var otherRange = lazy.Regexp(`^\d+ ?(-|–|:|to) ?\d*$`)

// readCases combines the ranges among the arguments with the rows of a file, if any.
// For a recording, no cases at all mean every level of the pack, or else just one.
func (c *call) readCases(file string, recording bool) (*caseList, error) {
	l := &caseList{file: c.files.ExpandHome(file), from: c.files, common: c.params.With(nil)}
	ranges, err := batch.Ranges(c.args)
	if err != nil {
		return nil, err
	}
	if l.declared, err = c.declaredParams(); err != nil {
		return nil, err
	}
	names := mapSlice(l.declared, func(p lua.Param) string { return p.Name })
	for _, name := range slices.Sorted(maps.Keys(c.params)) {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("unknown parameter %q; the parameters are %s%s", name, strings.Join(names, ", "), suggest.Hint(name, names))
		}
	}
	var rows []batch.Case
	if file != "" {
		if rows, err = l.read(); err != nil {
			return nil, err
		}
	}
	if rows, ranges, err = c.addLevels(l, rows, ranges, recording); err != nil {
		return nil, err
	}
	for _, p := range l.declared {
		given := l.common[p.Name].Given
		if p.Type == "number" && (pack.Several(given) || otherRange().MatchString(given)) && !slices.ContainsFunc(ranges, func(r batch.Range) bool { return r.Name == p.Name }) {
			return nil, fmt.Errorf("%s=%s is not a range of whole numbers with both its ends, such as %[1]s=1..10; only the levels of a pack have a known end", p.Name, given)
		}
	}
	if file == "" && len(ranges) == 0 && !recording {
		return nil, usageError{"there are no cases; give a range such as level=1..10 or level=all, or --cases FILE"}
	}
	l.List, err = batch.NewList(rows, ranges)
	return l, err
}

// addLevels adds a choice such as level=all to the ranges, or else finds the levels
// that the rows leave out. With level=all, those get rows too.
func (c *call) addLevels(l *caseList, rows []batch.Case, ranges []batch.Range, recording bool) ([]batch.Case, []batch.Range, error) {
	given, chosen := c.params["level"]
	inRows := func(name string) bool {
		return slices.ContainsFunc(rows, func(row batch.Case) bool { return row.Setting(name) != "" })
	}
	inRanges := func(name string) bool {
		return slices.ContainsFunc(ranges, func(r batch.Range) bool { return r.Name == name })
	}
	filling := pack.All(given.Text) && inRows("level")
	switch {
	case !slices.ContainsFunc(l.declared, isLevelNumber), inRanges("level"):
	case !filling && (pack.Several(given.Text) || rows == nil && (chosen || recording)):
		levels, err := c.chosenLevels(given.Text)
		if levels == nil {
			return rows, ranges, err
		}
		ranges = append(ranges, batch.Range{Name: "level", Values: mapSlice(levels, func(level pack.Level) int { return level.Number })})
	case rows != nil && !inRows("levels") && !inRanges("levels"):
		covered := map[int]bool{}
		for _, row := range rows {
			n, _ := strconv.Atoi(cmp.Or(row.Setting("level"), given.Text, "1"))
			covered[n] = true
		}
		levels, _ := c.chosenLevels("") // each case reports a fault for itself
		l.uncovered = slices.DeleteFunc(levels, func(level pack.Level) bool { return covered[level.Number] })
		if !filling || levels == nil {
			break
		}
		delete(l.common, "level")
		for _, level := range l.uncovered {
			rows = append(rows, batch.Case{Settings: []batch.Setting{{Name: "level", Value: strconv.Itoa(level.Number)}}})
		}
		if recording {
			l.uncovered = nil
		}
	}
	return rows, ranges, nil
}

// declaredParams returns the puzzle's parameters, even if it does not load without
// some that only the cases give.
func (c *call) declaredParams() ([]lua.Param, error) {
	p, err := c.aside(c.ctx).load(c.source, nil)
	if err == nil {
		return p.Params(), nil
	}
	if fault, ok := errors.AsType[*lua.Error](err); ok && len(fault.Params) > 0 {
		return fault.Params, nil
	}
	return nil, err
}

func (l *caseList) read() (rows []batch.Case, err error) {
	text, err := l.from.ReadText(l.file)
	if err != nil {
		return nil, err
	}
	l.scenario = batch.IsScenario(l.file, text)
	if _, hasMap := l.common["map"]; l.scenario {
		rows, err = batch.ReadScenario(text, !hasMap)
	} else {
		rows, err = batch.ReadCSV(text, l.declared)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", l.file, err)
	}
	return rows, nil
}

func (l *caseList) params(each batch.Case) (catalog.Params, error) {
	if each.Err != nil {
		return nil, fmt.Errorf("%s: %w", l.file, each.Err)
	}
	params := l.common.With(nil)
	for _, s := range each.Settings {
		var err error
		if params[s.Name], err = l.param(s.Value); err != nil {
			return nil, fmt.Errorf("%s: line %d: %w", l.file, each.Line, err)
		}
	}
	return params, nil
}

func (l *caseList) param(given string) (catalog.Param, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if i := slices.IndexFunc(l.files, func(p catalog.Param) bool { return p.Given == given }); i >= 0 {
		return l.files[i], nil
	}
	p, err := l.from.NewParam(given, filepath.Dir(l.file))
	if err == nil && p.File != "" {
		l.files = slices.Insert(l.files[:min(len(l.files), keptFiles-1)], 0, p)
	}
	return p, err
}

// values returns a case's parameters for JSON: as they were typed, but with numbers
// and booleans as such.
func (l *caseList) values(each batch.Case) map[string]any {
	typed := map[string]string{}
	for name, p := range l.common {
		typed[name] = p.Given
	}
	for _, s := range each.Settings {
		typed[s.Name] = s.Value
	}
	values := map[string]any{}
	for _, p := range l.declared {
		text, given := typed[p.Name]
		if n, err := strconv.ParseInt(text, 10, 64); p.Type == "number" && err == nil {
			values[p.Name] = n
		} else if n, err := strconv.ParseFloat(text, 64); p.Type == "number" && err == nil && math.Abs(n) <= math.MaxFloat64 {
			values[p.Name] = n
		} else if b, err := strconv.ParseBool(text); p.Type == "boolean" && err == nil {
			values[p.Name] = b
		} else if given {
			values[p.Name] = text
		}
	}
	return values
}
