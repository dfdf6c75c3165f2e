package batch

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/sextant/sextant/internal/text/lazy"
	"github.com/sextant/sextant/internal/text/tabular"
)

// scenarioTolerance allows for the rounding of published lengths.
const scenarioTolerance = 0.01

var versionLine = lazy.Regexp(`(?i)^\s*version[ \t]+([0-9.]+)[ \t]*(?:[\r\n]|$)`)

// IsScenario tells a Moving AI scenario from a table, by its name or its first line.
func IsScenario(name, text string) bool {
	return strings.EqualFold(path.Ext(name), ".scen") || versionLine().MatchString(text)
}

// ReadScenario reads a Moving AI scenario as cases that set from and to. With
// withMap they also set map, to the file of that base name beside the scenario.
// A bad row becomes a Case with an Err, unless no row is good.
func ReadScenario(text string, withMap bool) ([]Case, error) {
	text, err := tabular.Text(text)
	if err != nil {
		return nil, err
	}
	var cases []Case
	number := 0
	for line := range strings.Lines(text) {
		number++
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		if version := versionLine().FindStringSubmatch(line); version != nil {
			if v, _ := strconv.ParseFloat(version[1], 64); v != 1 {
				return nil, tabular.Errorf(number, "only scenarios of version 1 can be read, not %s", tabular.Quote(version[1]))
			}
			continue
		}
		c, err := readQuery(line, withMap)
		if err != nil {
			c.Err = tabular.Errorf(number, "%w", err)
		}
		c.Line = number
		cases = append(cases, c)
	}
	if len(cases) == 0 {
		return nil, errors.New("the scenario has no rows")
	}
	if !slices.ContainsFunc(cases, func(c Case) bool { return c.Err == nil }) {
		return nil, cases[0].Err
	}
	return cases, nil
}

func readQuery(line string, withMap bool) (Case, error) {
	names := [...]string{"width", "height", "start x", "start y", "goal x", "goal y", "length"}
	fields := strings.Fields(line)
	// The map's name may hold spaces, so the numbers are counted from the end.
	first := len(fields) - len(names)
	if first < 2 || first > 2 && tabular.IsNumber(fields[first-1]) {
		return Case{}, fmt.Errorf("a row has 9 fields (bucket, map, %s), not %d", strings.Join(names[:], ", "), len(fields))
	}
	numbers := fields[first:]
	var whole [6]int
	for i, field := range numbers[:len(whole)] {
		n, err := strconv.ParseUint(field, 10, 31)
		if err != nil {
			return Case{}, fmt.Errorf("the %s must be a whole number from 0, not %s", names[i], tabular.Quote(field))
		}
		whole[i] = int(n)
	}
	// The format has no thousands separators, so a comma can only be a decimal mark.
	length, err := tabular.Point.Number(strings.ReplaceAll(numbers[6], ",", "."))
	if err != nil || length < 0 {
		return Case{}, fmt.Errorf("the length must be a number from 0, not %s", tabular.Quote(numbers[6]))
	}
	c := Case{Expect: &Expectation{Cost: length, tolerance: scenarioTolerance}, Width: whole[0], Height: whole[1]}
	if withMap {
		name := path.Base(strings.ReplaceAll(strings.Join(fields[1:first], " "), `\`, "/"))
		if strings.HasPrefix(name, "@") {
			name = "./" + name
		}
		c.Settings = append(c.Settings, Setting{"map", "@" + name})
	}
	c.Settings = append(c.Settings, Setting{"from", numbers[2] + "," + numbers[3]}, Setting{"to", numbers[4] + "," + numbers[5]})
	return c, nil
}
