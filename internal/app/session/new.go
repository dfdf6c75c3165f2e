package session

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sextant/sextant/internal/app/term"
)

//go:embed starter.lua
var starter string

func newVerb() verb {
	var from string
	return verb{
		name: "new", args: "NAME", group: authoring,
		short:    "Write NAME.lua, a small working script to start from",
		long:     "It never overwrites a file. At the prompt it also loads the script.",
		examples: []string{"new mine", "new ferry --from missionaries"},
		shared:   jsonFlag,
		flags: func(flags *pflag.FlagSet) {
			flags.StringVar(&from, "from", "", "copy this `PUZZLE` instead")
		},
		run: func(c *call) error {
			text := starter
			if c.given.Changed("from") {
				source, err := c.catalog.Find(from)
				if err != nil {
					return err
				}
				if text = source.Text; text == "" {
					return fmt.Errorf("%s has no script to copy", from)
				}
			}
			return c.writeScript(c.args[0], text)
		},
	}
}

func (c *call) writeScript(name, text string) error {
	path := c.files.ExpandHome(strings.TrimSuffix(name, ".lua") + ".lua")
	if filepath.Base(path) == ".lua" {
		return usageError{"the script needs a name"}
	}
	if err := c.files.CreateFile(path, []byte(text)); errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists; choose another name", path)
	} else if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	if c.repl {
		p, err := c.loadDefault(path)
		if err != nil {
			return fmt.Errorf("wrote %s, but cannot load it: %w", path, err)
		}
		c.begin(p)
	}
	switch {
	case c.flags.json:
		c.printJSON(map[string]string{"file": path})
	case c.repl:
		c.printf("Wrote and loaded %s. Try \"solve\", then \"edit\".\n", term.Line(path))
	default:
		c.printf("Wrote %s. Try: sextant solve %s\n", term.Line(path), paramText(path))
	}
	return nil
}
