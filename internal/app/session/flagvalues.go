package session

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/text/size"
	"github.com/sextant/sextant/internal/text/suggest"
	"github.com/sextant/sextant/solver"
)

// A decimal is a whole-number flag that takes 010 as ten, not as octal.
type decimal struct{ pflag.Value }

var leadingZeros = regexp.MustCompile(`(^|,)([-+]?)0[0_]*([0-9])`)

func (d decimal) Set(text string) error {
	return d.Value.Set(leadingZeros.ReplaceAllString(text, "$1$2$3"))
}

func readAsDecimal(f *pflag.Flag) {
	if strings.HasPrefix(strings.TrimPrefix(f.Value.Type(), "u"), "int") {
		f.Value = decimal{f.Value}
	}
}

type algorithm solver.Algorithm

func (a *algorithm) Type() string   { return "NAME" }
func (a *algorithm) String() string { return solver.Algorithm(*a).String() }

func (a *algorithm) Set(name string) error {
	parsed, err := solver.ParseAlgorithm(name)
	if err != nil {
		return errors.New("choose from " + strings.Join(AlgorithmNames(), ", ") + suggest.Hint(strings.ReplaceAll(name, "*", "star"), AlgorithmNames()))
	}
	*a = algorithm(parsed)
	return nil
}

// luaVersion is a flag that names a dialect, or is "".
type luaVersion string

func (v *luaVersion) Type() string   { return "VERSION" }
func (v *luaVersion) String() string { return string(*v) }

func (v *luaVersion) Set(text string) error {
	if text != "5.1" && text != "5.4" {
		return errors.New("choose 5.1 or 5.4")
	}
	*v = luaVersion(text)
	return nil
}

// algorithms is a flag that lists some.
type algorithms []solver.Algorithm

func (a *algorithms) Type() string   { return "NAMES" }
func (a *algorithms) String() string { return "" }

func (a *algorithms) Set(names string) error {
	for name := range strings.SplitSeq(names, ",") {
		var one algorithm
		if err := one.Set(strings.TrimSpace(name)); err != nil {
			return err
		}
		if !slices.Contains(*a, solver.Algorithm(one)) {
			*a = append(*a, solver.Algorithm(one))
		}
	}
	return nil
}

// AlgorithmNames returns what --algo takes.
func AlgorithmNames() (names []string) {
	for _, a := range solver.Algorithms() {
		names = append(names, a.String())
	}
	return names
}

type duration time.Duration

func (d *duration) Type() string   { return "TIME" }
func (d *duration) String() string { return time.Duration(*d).String() }

func (d *duration) Set(text string) error {
	parsed, err := time.ParseDuration(text)
	if err != nil || parsed < 0 {
		return errors.New("write a time with its unit, such as 5s, 200ms or 2m")
	}
	*d = duration(parsed)
	return nil
}

// A byteSize is a flag such as 512MiB.
type byteSize int64

func (b *byteSize) Type() string { return "SIZE" }

func (b *byteSize) String() string {
	if *b == 0 {
		return "0"
	}
	return term.Bytes(int64(*b))
}

func (b *byteSize) Set(text string) error {
	bytes, err := size.Parse(text)
	if err != nil {
		return err
	}
	*b = byteSize(bytes)
	return nil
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
