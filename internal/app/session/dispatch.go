package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core/view"
	"github.com/sextant/sextant/internal/text/suggest"
)

// Run runs one command. It prints any failure, and returns its Exit.
func (s *Session) Run(ctx context.Context, args []string) error {
	name, rest := cutVerb(args)
	v, known := findVerb(name)
	c := s.newCall(v)
	c.ctx = ctx
	var err error
	switch {
	case v.raw && s.repl && args[0] != name:
		err = usageError{name + " takes no flags"}
	case known && (s.repl || !v.replOnly):
		err = c.run(v, rest)
	case slices.ContainsFunc(args, isHelpFlag):
		s.printOverview()
	case slices.ContainsFunc(args, isVersionFlag):
		c.printf("sextant version %s\n", Version())
	case name == "":
		err = errors.New(`a verb is missing; "help" lists them`)
	default:
		err = s.unknownVerb(name)
	}
	s.screen.Status("")
	if failure := s.screen.Out.Failure(); failure != nil {
		err = fmt.Errorf("cannot write the output: %w", failure)
	}
	c.finishWarnings()
	exit := c.report(err, c.flags.json || wantsJSON(args))
	if _, ok := errors.AsType[usageError](err); ok {
		fmt.Fprintf(s.screen.Err, "usage: %s\n", s.usage(v))
	}
	return exit
}

func isHelpFlag(arg string) bool    { return arg == "--help" || arg == "-h" }
func isVersionFlag(arg string) bool { return arg == "--version" || arg == "-v" }

// OpensPrompt reports whether a command line is only flags, for a prompt.
func OpensPrompt(args []string) bool {
	_, rest := cutVerb(args)
	return len(rest) == len(args) && !slices.ContainsFunc(args, isHelpFlag) && !slices.ContainsFunc(args, isVersionFlag)
}

// cutVerb takes the verb, if there is one, out of a command line. Flags and
// their values may come before it.
func cutVerb(args []string) (name string, rest []string) {
	for i := 0; i < len(args); i++ {
		if !strings.HasPrefix(args[i], "-") {
			return args[i], slices.Concat(args[:i], args[i+1:])
		}
		if i+1 < len(args) && takesValue(args[i], args[i+1]) {
			i++
		}
	}
	return "", args
}

// takesValue reports whether the argument after a flag is its value. The verb is
// not known yet, so any verb's flags count.
func takesValue(flag, next string) bool {
	nextVerb, isVerb := findVerb(next)
	for _, v := range append([]verb{nextVerb}, verbs()...) {
		if f := findFlag(new(Session).newCall(v).given, flag); f != nil {
			return f.NoOptDefVal == ""
		}
	}
	return !isVerb && !strings.Contains(flag, "=")
}

// findFlag returns the flag that an argument such as "--json" or "-o" names, or nil.
func findFlag(flags *pflag.FlagSet, arg string) *pflag.Flag {
	if len(arg) == 2 && arg[0] == '-' {
		return flags.ShorthandLookup(arg[1:])
	} else if name, ok := strings.CutPrefix(arg, "--"); ok {
		return flags.Lookup(name)
	}
	return nil
}

// newCall declares a verb's flags afresh, so that none outlives its command.
func (s *Session) newCall(v verb) *call {
	flags := pflag.NewFlagSet(v.name, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.SortFlags = false
	c := &call{Session: s, ctx: context.Background(), given: flags, began: time.Now(), printed: new(printedWarnings)}
	if v.flags != nil {
		v.flags(flags)
	}
	c.flags.declare(flags, v.shared)
	flags.VisitAll(readAsDecimal)
	return c
}

// run reads a verb's flags and arguments, and runs it.
func (c *call) run(v verb, args []string) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = panicError(v.name, fault)
		}
	}()
	help := c.given.BoolP("help", "h", false, "")
	if v.raw {
		c.args, *help = args, slices.Equal(args, []string{"--help"})
	} else if err := c.given.Parse(args); err != nil {
		return flagError(c.given, err)
	} else {
		c.args = c.given.Args()
	}
	if *help {
		c.printVerbHelp(v)
		return nil
	}
	if err := c.readFlags(); err != nil {
		return err
	}
	defer c.limitRuntime()()
	defer c.startProfile()()
	err = cmp.Or(c.prepare(v), c.checkArgs(v))
	if noEnds, ok := errors.AsType[*view.NoEndsError](err); ok && v.runWithoutEnds != nil {
		v.runWithoutEnds(c, noEnds)
		return nil
	} else if err != nil {
		return err
	}
	return v.run(c)
}

// Report prints an error, unless it is nil or an Exit, and returns its Exit.
func (s *Session) Report(err error) error { return s.newCall(verb{}).report(err, false) }

func (c *call) report(err error, asJSON bool) error {
	if _, printed := errors.AsType[Exit](err); err == nil || printed {
		return err
	}
	if asJSON {
		c.printJSON(failureJSON(err))
	}
	c.printError(err)
	return exitFor(err)
}

func (s *Session) printError(err error) {
	word, style := "error:", term.Red
	if statusOf(err) == "limit" {
		word, style = "stopped:", term.Yellow
	}
	fmt.Fprintln(s.screen.Err, s.screen.Err.Paint(style, word), term.Block(explain(err)))
}

// wantsJSON looks for --json itself, because parsing may stop short of it.
func wantsJSON(args []string) (wanted bool) {
	for _, arg := range args {
		if arg == "--" {
			break
		}
		if value, ok := strings.CutPrefix(arg, "--json="); ok {
			wanted, _ = strconv.ParseBool(value)
		}
		wanted = wanted || arg == "--json"
	}
	return wanted
}

func findVerb(name string) (verb, bool) {
	all := verbs()
	if i := slices.IndexFunc(all, func(v verb) bool { return v.name == name }); i >= 0 {
		return all[i], true
	}
	return verb{}, false
}

// available returns the verbs of the REPL or of the shell.
func (s *Session) available() []verb {
	return slices.DeleteFunc(verbs(), func(v verb) bool { return v.replOnly && !s.repl })
}

func (s *Session) verbNames() []string {
	return mapSlice(s.available(), func(v verb) string { return v.name })
}

func (s *Session) unknownVerb(name string) error {
	if _, ok := findVerb(name); ok {
		return fmt.Errorf(`%q works only at the prompt; run "sextant" alone to open one`, name)
	}
	if name == "exit" && s.repl {
		s.done = true
		return nil
	}
	hint := suggest.Hint(name, s.verbNames())
	switch {
	case s.catalog.Has(name) && s.repl:
		hint = fmt.Sprintf(`; did you mean "load %s"?`, name)
	case s.catalog.Has(name):
		hint = fmt.Sprintf(`; did you mean "sextant solve %s"?`, name)
	case hint == "":
		hint = `; "help" lists them`
	}
	return fmt.Errorf("there is no verb %q%s", name, hint)
}
