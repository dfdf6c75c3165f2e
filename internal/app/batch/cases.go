// Package batch reads lists of cases, and works through them in parallel
// without losing their order.
package batch

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/sextant/sextant/internal/text/lazy"
)

// A Case is one set of values for a puzzle's parameters.
type Case struct {
	Line     int // in the cases file, or 0
	Settings []Setting
	Notes    []Setting // from the columns whose names start with #
	Err      error     // why its row could not be read

	Expect      *Expectation // nil if any solution will do
	ExpectCount *Count       // of the cheapest solutions, or nil
	ExpectMoves string       // a list of moves, or their number as a Count, or ""
	// Width and Height are those of the map that a scenario was made for, or 0.
	Width, Height int
}

// Setting returns the value that the case gives a parameter, or "".
func (c *Case) Setting(name string) string {
	if i := slices.IndexFunc(c.Settings, func(s Setting) bool { return s.Name == name }); i >= 0 {
		return c.Settings[i].Value
	}
	return ""
}

// AddNote adds a note, or adds to the one of that name.
func (c *Case) AddNote(name, text string) {
	if i := slices.IndexFunc(c.Notes, func(note Setting) bool { return note.Name == name }); i >= 0 {
		c.Notes[i].Value += "; " + text
	} else {
		c.Notes = append(c.Notes, Setting{name, text})
	}
}

// A Setting is one parameter's value as it would be typed, "@path" included.
type Setting struct{ Name, Value string }

// A Range gives a parameter each whole number from First to Last, or else each
// of its Values.
type Range struct {
	Name        string
	First, Last int64
	Values      []int
}

// maxWhole is the largest whole number that every script can hold exactly.
const maxWhole = 1 << 53

var rangePattern = lazy.Regexp(`^([^=]+)=(-?[0-9]+)\.\.(-?[0-9]+)$`)

// Ranges reads those of some arguments that are ranges, such as level=1..155.
func Ranges(args []string) (ranges []Range, err error) {
	for _, arg := range args {
		parts := rangePattern().FindStringSubmatch(arg)
		if parts == nil {
			continue
		}
		// On overflow these are the nearest int64, which is refused below.
		first, _ := strconv.ParseInt(parts[2], 10, 64)
		last, _ := strconv.ParseInt(parts[3], 10, 64)
		switch r := (Range{Name: parts[1], First: first, Last: last}); {
		case min(first, last) < -maxWhole || max(first, last) > maxWhole:
			return nil, fmt.Errorf("%s: the ends of a range must lie within ±2^53", arg)
		case first > last:
			return nil, fmt.Errorf("%s is empty; write %s=%d..%d", arg, r.Name, last, first)
		case slices.ContainsFunc(ranges, func(other Range) bool { return other.Name == r.Name }):
			return nil, fmt.Errorf("%s has two ranges", r.Name)
		default:
			ranges = append(ranges, r)
		}
	}
	return ranges, nil
}

func (r Range) len() int64 {
	if r.Values != nil {
		return int64(len(r.Values))
	}
	return r.Last - r.First + 1
}

func (r Range) at(i int64) int64 {
	if r.Values != nil {
		return int64(r.Values[i])
	}
	return r.First + i
}

// A List is every combination of a row with one value from each range. The
// last range varies fastest. Cases are made on demand, so ranges cost no memory.
type List struct {
	rows   []Case
	ranges []Range
	len    int64
}

// NewList combines the rows of a cases file with ranges. Either may be empty.
func NewList(rows []Case, ranges []Range) (*List, error) {
	if len(rows) == 0 {
		rows = []Case{{}}
	}
	l := &List{rows: rows, ranges: ranges, len: int64(len(rows))}
	for _, r := range ranges {
		if l.len > math.MaxInt64/r.len() {
			return nil, errors.New("the ranges make more than 2^63 cases")
		}
		l.len *= r.len()
		for _, row := range rows {
			if row.Setting(r.Name) != "" {
				return nil, fmt.Errorf("%s comes from both a range and the cases file; leave one out", r.Name)
			}
		}
	}
	return l, nil
}

// Len returns the number of cases.
func (l *List) Len() int64 { return l.len }

// At returns a case, counting from 0.
func (l *List) At(i int64) Case {
	values := make([]Setting, len(l.ranges))
	for k, r := range slices.Backward(l.ranges) {
		values[k] = Setting{r.Name, strconv.FormatInt(r.at(i%r.len()), 10)}
		i /= r.len()
	}
	c := l.rows[i]
	c.Settings = slices.Concat(c.Settings, values)
	return c
}
