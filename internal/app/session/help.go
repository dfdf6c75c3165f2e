package session

import (
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sextant/sextant/internal/app/term"
)

func helpVerb() verb {
	return verb{
		name: "help", args: "[VERB]", group: general,
		short:    "List the verbs, or explain one",
		examples: []string{"help solve"},
		complete: func(c *call, _ string) []string { return c.verbNames() },
		run: func(c *call) error {
			if len(c.args) == 0 {
				c.printOverview()
				return nil
			}
			name, _ := splitVerb(c.args[0])
			if v, ok := findVerb(name); ok {
				c.printVerbHelp(v)
				return nil
			}
			if c.catalog.Has(name) {
				return c.describe(name)
			}
			return c.unknownVerb(name)
		},
	}
}

func quitVerb() verb {
	return verb{
		name: "quit", group: general, replOnly: true,
		short:    "Leave; so does Ctrl-D",
		examples: []string{"quit"},
		run: func(c *call) error {
			c.done = true
			return nil
		},
	}
}

func (s *Session) heading(text string) {
	fmt.Fprintf(s.screen.Out, "\n%s\n", s.screen.Out.Paint(term.Bold, text))
}

func (s *Session) printOverview() {
	out := s.screen.Out
	if s.repl {
		fmt.Fprintln(out, "Verbs work on the loaded puzzle, from the present position.")
	} else {
		fmt.Fprint(out, "Sextant finds shortest solutions to puzzles whose rules are written in Lua.\n\n",
			"  sextant VERB PUZZLE [key=value ...] [flags]\n",
			"  sextant                   open a prompt, to play and to step through searches\n\n",
			"PUZZLE is a bundled name or the path of a script.\n")
	}
	all := s.available()
	for _, g := range []group{solving, watching, playing, authoring, general} {
		rows := ""
		for _, v := range all {
			if v.group == g {
				rows += "  " + term.Pad(v.name, 10) + v.short + "\n"
			}
		}
		if rows != "" {
			s.heading(string(g))
			fmt.Fprint(out, rows)
		}
	}
	if s.repl {
		fmt.Fprintln(out, "\n\"help VERB\" gives flags and examples. Ctrl-C stops the running command.")
		return
	}
	s.heading("Examples")
	fmt.Fprint(out, "  sextant solve eight board=867254301\n",
		"  sextant trace sg --algo dijkstra\n",
		"  sextant new mine && sextant solve mine.lua\n\n",
		"\"sextant help VERB\" gives flags and examples; \"sextant completion\" sets up Tab.\n")
}

func (s *Session) usage(v verb) string {
	var words []string
	if !s.repl && !v.replOnly {
		words = append(words, "sextant")
	}
	words = append(words, v.name)
	if v.takes >= takesPuzzle && s.repl {
		words = append(words, "[PUZZLE] [key=value ...]")
	} else if v.takes >= takesPuzzle {
		words = append(words, "PUZZLE [key=value ...]")
	}
	if v.args != "" {
		words = append(words, v.args)
	}
	if v.shared != 0 || v.flags != nil {
		words = append(words, "[flags]")
	}
	return strings.Join(words, " ")
}

func (s *Session) printVerbHelp(v verb) {
	out := s.screen.Out
	fmt.Fprintf(out, "%s\n\n%s.\n", out.Paint(term.Bold, s.usage(v)), v.short)
	if v.long != "" {
		fmt.Fprintf(out, "%s\n", v.long)
	}
	if v.replOnly && !s.repl {
		fmt.Fprintln(out, `It works only at the prompt, which "sextant" alone opens.`)
	}
	if flags := s.newCall(v).given; flags.HasFlags() {
		s.heading("Flags")
		fmt.Fprint(out, flagTable(flags))
	}
	s.heading("Examples")
	for _, example := range v.examples {
		if !s.repl && !v.replOnly {
			example = "sextant " + example
		}
		fmt.Fprintf(out, "  %s\n", example)
	}
}

func flagTable(flags *pflag.FlagSet) string {
	var table term.Table
	flags.VisitAll(func(f *pflag.Flag) {
		value, usage := pflag.UnquoteUsage(f)
		name := strings.TrimSpace("--" + f.Name + " " + value)
		if f.Shorthand != "" {
			name = "-" + f.Shorthand + ", " + name
		}
		for line := range strings.SplitSeq(term.Wrap(strings.Fields(usage), " ", 58), "\n") {
			table.Row("  "+name, line)
			name = ""
		}
	})
	return table.String()
}
