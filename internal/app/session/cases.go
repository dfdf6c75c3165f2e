package session

import (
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
	"github.com/sextant/sextant/internal/text/suggest"
	"github.com/sextant/sextant/lua"
)

// A caseList gives each case of a batch its parameters. It is safe for concurrent use.
type caseList struct {
	*batch.List
	file     string
	from     catalog.Files
	common   catalog.Params
	declared []lua.Param

	mu    sync.Mutex
	files []catalog.Param // the latest read, which the next cases are likely to name too
}

const keptFiles = 8

// readCases combines the ranges among the arguments with the rows of a file, if any.
func (c *call) readCases(file string) (*caseList, error) {
	l := &caseList{file: c.files.ExpandHome(file), from: c.files, common: c.params}
	ranges, _, err := batch.SplitRanges(c.args)
	if err != nil {
		return nil, err
	}
	if file == "" && len(ranges) == 0 {
		return nil, usageError{"there are no cases; give a range such as level=1..10, or --cases FILE"}
	}
	if l.declared, err = c.declaredParams(); err != nil {
		return nil, err
	}
	var names []string
	var columns []batch.Parameter
	for _, p := range l.declared {
		names, columns = append(names, p.Name), append(columns, batch.Parameter{Name: p.Name, Type: p.Type})
	}
	for _, name := range slices.Sorted(maps.Keys(c.params)) {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("unknown parameter %q; the parameters are %s%s", name, strings.Join(names, ", "), suggest.Hint(name, names))
		}
	}
	var rows []batch.Case
	if file != "" {
		if rows, err = l.read(columns); err != nil {
			return nil, err
		}
	}
	l.List, err = batch.NewList(rows, ranges)
	return l, err
}

// declaredParams returns the puzzle's parameters, even if it does not load without
// some that only the cases give.
func (c *call) declaredParams() ([]lua.Param, error) {
	once := *c
	once.quiet = true
	p, err := once.load(c.source, nil)
	if err == nil {
		return p.Params(), nil
	}
	if fault, ok := errors.AsType[*lua.Error](err); ok && len(fault.Params) > 0 {
		return fault.Params, nil
	}
	return nil, err
}

func (l *caseList) read(columns []batch.Parameter) (rows []batch.Case, err error) {
	text, err := l.from.ReadText(l.file)
	if err != nil {
		return nil, err
	}
	if _, hasMap := l.common["map"]; batch.IsScenario(l.file, text) {
		rows, err = batch.ReadScenario(text, !hasMap)
	} else {
		rows, err = batch.ReadCSV(text, columns)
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
		if n, err := strconv.ParseFloat(text, 64); p.Type == "number" && err == nil && math.Abs(n) <= math.MaxFloat64 {
			values[p.Name] = n
		} else if b, err := strconv.ParseBool(text); p.Type == "boolean" && err == nil {
			values[p.Name] = b
		} else if given {
			values[p.Name] = text
		}
	}
	return values
}
