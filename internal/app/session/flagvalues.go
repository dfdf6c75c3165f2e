package session

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/spf13/pflag"

	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/text/lazy"
	"github.com/sextant/sextant/internal/text/suggest"
	"github.com/sextant/sextant/solver"
)

// A decimal is a whole-number flag that takes 010 as ten, not as octal.
type decimal struct{ pflag.Value }

var leadingZeros = lazy.Regexp(`(^|,)([-+]?)0[0_]*([0-9])`)

func (d decimal) Set(text string) error {
	return d.Value.Set(leadingZeros().ReplaceAllString(text, "$1$2$3"))
}

func readAsDecimal(f *pflag.Flag) {
	if strings.HasPrefix(strings.TrimPrefix(f.Value.Type(), "u"), "int") {
		f.Value = decimal{f.Value}
	}
}

// A single is a flag whose value a function reads. It keeps the text, so that a
// flag of the prompt can be given to each command in turn.
type single[T any] struct {
	to    *T
	parse func(string) (T, error)
	text  string
}

func oneOf[T any](to *T, parse func(string) (T, error)) pflag.Value {
	return &single[T]{to: to, parse: parse}
}

func (s *single[T]) Type() string   { return fmt.Sprintf("%T", s.to) }
func (s *single[T]) String() string { return s.text }

func (s *single[T]) Set(text string) (err error) {
	s.text = text
	*s.to, err = s.parse(text)
	return err
}

// A list is a flag that may be repeated, or may give several values with commas.
type list[T comparable] struct {
	to    *[]T
	parse func(string) (T, error)
}

func listOf[T comparable](to *[]T, parse func(string) (T, error)) pflag.Value {
	return list[T]{to, parse}
}

func (l list[T]) Type() string { return fmt.Sprintf("%T", l.to) }
func (l list[T]) String() string {
	return strings.Join(mapSlice(*l.to, func(item T) string { return fmt.Sprint(item) }), ",")
}

func (l list[T]) Set(text string) error {
	for word := range strings.SplitSeq(text, ",") {
		if item, err := l.parse(strings.TrimSpace(word)); err != nil {
			return err
		} else if !slices.Contains(*l.to, item) {
			*l.to = append(*l.to, item)
		}
	}
	return nil
}

// A charSet is a flag whose characters add up when it is repeated.
type charSet string

func (s *charSet) Type() string   { return "characters" }
func (s *charSet) String() string { return string(*s) }

func (s *charSet) Set(text string) error {
	*s += charSet(text)
	return nil
}

// AlgorithmNames returns what --algo takes.
func AlgorithmNames() []string { return mapSlice(solver.Algorithms(), solver.Algorithm.String) }

func parseAlgorithm(name string) (solver.Algorithm, error) {
	a, err := solver.ParseAlgorithm(name)
	if err != nil {
		return a, errors.New("choose from " + strings.Join(AlgorithmNames(), ", ") + suggest.Hint(strings.ReplaceAll(name, "*", "star"), AlgorithmNames()))
	}
	return a, nil
}

func parseLuaVersion(text string) (string, error) {
	if text != "5.1" && text != "5.4" {
		return "", errors.New("choose 5.1 or 5.4")
	}
	return text, nil
}

func parseDuration(text string) (time.Duration, error) {
	d, err := time.ParseDuration(text)
	if err != nil || d < 0 {
		return 0, errors.New("write a time with its unit, such as 5s, 200ms or 2m")
	}
	return d, nil
}

func parseEvent(name string) (string, error) {
	if name == "" {
		return "", errors.New("name one of the puzzle's events")
	}
	return name, nil
}

func parseCharacter(text string) (rune, error) {
	char, size := utf8.DecodeRuneInString(text)
	if size != len(text) || char == utf8.RuneError || term.IsControl(char) {
		return 0, errors.New("write one character, in quotes if it is a space")
	}
	return char, nil
}

// flagError rewords what pflag says.
func flagError(flags *pflag.FlagSet, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() == "" {
		name := "--" + unknown.GetSpecifiedName()
		return usageError{fmt.Sprintf("%s has no flag %s%s", flags.Name(), name, suggest.Hint(name, flagNames(flags)))}
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		cause := invalid.Unwrap().Error()
		if _, ok := errors.AsType[*strconv.NumError](err); ok {
			cause = "write a number"
			if kind := invalid.GetFlag().Value.Type(); kind == "bool" {
				cause = "write true or false"
			} else if strings.Contains(kind, "int") {
				cause = "write a whole number"
			}
		}
		return fmt.Errorf("--%s cannot be %q: %s", invalid.GetFlag().Name, invalid.GetValue(), cause)
	}
	return usageError{err.Error()}
}

func flagNames(flags *pflag.FlagSet) (names []string) {
	flags.VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
	return names
}
