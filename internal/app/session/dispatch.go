package session

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/text/suggest"
)

// run runs one command line, prints any failure, and returns its Exit.
func (s *Session) run(ctx context.Context, args []string) error {
	root := s.tree()
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(ctx)
	s.screen.Status("")
	if failure := s.screen.Out.Failure(); failure != nil {
		err = fmt.Errorf("cannot write the output: %w", failure)
	}
	exit := s.report(err, wantsJSON(args))
	if _, ok := errors.AsType[usageError](err); ok {
		if v, ok := findVerb(cmd.Name()); ok {
			fmt.Fprintf(s.screen.Err, "usage: %s\n", s.usage(v))
		}
	}
	return exit
}

// report prints an error, unless it is nil or an Exit, and returns its Exit.
func (s *Session) report(err error, asJSON bool) error {
	if _, told := errors.AsType[Exit](err); err == nil || told {
		return err
	}
	if asJSON {
		(&call{Session: s}).printJSON(failureJSON(err))
	}
	s.complain(err)
	return exitFor(err)
}

// complain prints an error on standard error.
func (s *Session) complain(err error) {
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

func (s *Session) verbNames() (names []string) {
	for _, v := range s.available() {
		names = append(names, v.name)
	}
	return names
}

// tree returns the verbs as cobra commands. No flag outlives its command line,
// because each line has a tree of its own.
func (s *Session) tree() *cobra.Command {
	root := &cobra.Command{
		Use:           "sextant",
		Version:       version(),
		Args:          cobra.ArbitraryArgs,
		SilenceErrors: true,
		SilenceUsage:  true,
		// What follows an unknown verb is beside the point.
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		CompletionOptions:  cobra.CompletionOptions{DisableDefaultCmd: s.repl},
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New(`a verb is missing; "help" lists them`)
			}
			return s.unknownVerb(args[0])
		},
	}
	root.Flags().Bool("json", false, "")
	root.SetOut(s.screen.Out)
	root.SetErr(s.screen.Err)
	root.SetFlagErrorFunc(flagError)
	cobrasHelp := root.HelpFunc()
	root.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		if v, ok := findVerb(cmd.Name()); ok {
			s.printVerbHelp(v)
		} else if cmd == root {
			s.printOverview()
		} else {
			cobrasHelp(cmd, args)
		}
	})
	for _, v := range s.available() {
		if cmd := s.command(v); v.name == "help" {
			root.SetHelpCommand(cmd)
		} else {
			root.AddCommand(cmd)
		}
	}
	return root
}

func (s *Session) command(v verb) *cobra.Command {
	cmd := &cobra.Command{Use: v.name, Short: v.short, DisableFlagParsing: v.raw}
	c := s.newCall(v, cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		defer func() {
			if fault := recover(); fault != nil {
				err = unexpected(v.name, fault)
			}
		}()
		c.ctx, c.args = cmd.Context(), args
		if v.raw && len(args) == 1 && args[0] == "--help" {
			s.printVerbHelp(v)
			return nil
		}
		if err := c.readFlags(); err != nil {
			return err
		}
		defer c.fitRuntime()()
		if err := c.prepare(v); err != nil {
			return err
		}
		return v.run(c)
	}
	cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, prefix string) ([]string, cobra.ShellCompDirective) {
		c.ctx, c.args = cmd.Context(), args
		return forShell(c.completeArgument(v, prefix))
	}
	if !s.repl && cmd.Flags().Lookup("algo") != nil { // cobra keeps these for good, so a REPL must not add any
		_ = cmd.RegisterFlagCompletionFunc("algo", cobra.FixedCompletions(algorithmNames(), cobra.ShellCompDirectiveNoFileComp))
	}
	return cmd
}

// newCall declares a verb's flags in a set.
func (s *Session) newCall(v verb, flags *pflag.FlagSet) *call {
	c := &call{Session: s, ctx: context.Background(), given: flags, began: time.Now()}
	flags.SortFlags = false
	if v.flags != nil {
		v.flags(flags)
	}
	c.flags.declare(flags, v.shared)
	return c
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
	case s.shelf.Has(name) && s.repl:
		hint = fmt.Sprintf(`; did you mean "load %s"?`, name)
	case s.shelf.Has(name):
		hint = fmt.Sprintf(`; did you mean "sextant solve %s"?`, name)
	case hint == "":
		hint = `; "help" lists them`
	}
	return fmt.Errorf("there is no verb %q%s", name, hint)
}

// flagError rewords what pflag says.
func flagError(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() == "" {
		name := "--" + unknown.GetSpecifiedName()
		return usageError{fmt.Sprintf("%s has no flag %s%s", cmd.Name(), name, suggest.Hint(name, flagNames(cmd.Flags())))}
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
