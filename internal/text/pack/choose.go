package pack

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sextant/sextant/internal/text/tabular"
)

// Several reports whether a value of the parameter "level" is written as a choice
// of several levels, even if it comes to one.
func Several(choice string) bool {
	return All(choice) || strings.Contains(choice, ",") || strings.Contains(choice, "..")
}

// All reports whether a value of the parameter "level" is "all".
func All(choice string) bool { return strings.EqualFold(strings.TrimSpace(choice), "all") }

// Choose returns the levels that a choice names, in its order and each once. A
// choice is "all", or a list with commas of numbers and ranges such as "2..5",
// "2.." and "..5".
func Choose(levels []Level, choice string) ([]Level, error) {
	if len(levels) == 0 {
		return nil, errors.New("the pack has no levels")
	}
	if All(choice) {
		return levels, nil
	}
	var chosen []Level
	taken := make([]bool, len(levels))
	for part := range strings.SplitSeq(choice, ",") {
		first, last, err := span(strings.TrimSpace(part), len(levels))
		if err != nil {
			return nil, err
		}
		for i := first - 1; i < last; i++ {
			if !taken[i] {
				chosen, taken[i] = append(chosen, levels[i]), true
			}
		}
	}
	return chosen, nil
}

// Numbered is Choose where the levels are not known, so those that it returns have only
// their numbers. It returns nil for a choice that is faulty, or needs to know the last level.
func Numbered(choice string) []Level {
	const unknownLast = 100_001
	levels := make([]Level, unknownLast)
	for i := range levels {
		levels[i].Number = i + 1
	}
	chosen, _ := Choose(levels, choice)
	if slices.Contains(chosen, Level{Number: unknownLast}) {
		return nil
	}
	return chosen
}

// span reads a number or a range.
func span(part string, count int) (first, last int, err error) {
	from, to, isRange := strings.Cut(part, "..")
	if !isRange {
		to = from
	}
	number := func(text string, otherwise int) (int, error) {
		if text = strings.TrimSpace(text); text == "" && isRange {
			return otherwise, nil
		}
		n, err := strconv.Atoi(text)
		if errors.Is(err, strconv.ErrSyntax) {
			return 0, fmt.Errorf("level must be a number, all, a list such as 1,3 or a range such as 2..5 or 2.., not %s", tabular.Quote(part))
		} else if n < 1 || n > count {
			return 0, fmt.Errorf("level must be from 1 to %d, not %.40s", count, text)
		}
		return n, nil
	}
	if first, err = number(from, 1); err != nil {
		return 0, 0, err
	}
	if last, err = number(to, count); err == nil && first > last {
		err = fmt.Errorf("level=%d..%d is empty; write level=%[2]d..%[1]d", first, last)
	}
	return first, last, err
}
