package session

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core/view"
	"github.com/sextant/sextant/lua"
)

func loadVerb() verb {
	return verb{
		name: "load", args: "PUZZLE [key=value ...]", group: general, replOnly: true,
		short:    "Pick the puzzle to work on",
		long:     "PUZZLE is a bundled name or a script's path. key=@file passes a file's text.",
		examples: []string{"load eight board=867254301", "load maze map=@level.txt", "load mine.lua"},
		shared:   scriptFlags,
		complete: func(c *call, prefix string) []string {
			if len(c.args) == 0 {
				return completeName(c, prefix)
			}
			return c.completePuzzle(prefix)
		},
		run: func(c *call) error {
			name, args := c.splitPuzzle(c.args)
			if name == "" {
				return usageError{`name a puzzle or a script; "list" shows the bundled ones`}
			}
			source, err := c.catalog.Find(name)
			if err != nil {
				return err
			}
			params, err := c.files.ParseParams(args)
			if err != nil {
				return err
			}
			return c.switchTo(source, params)
		},
	}
}

func reloadVerb() verb {
	return verb{
		name: "reload", group: authoring, replOnly: true, takes: takesGame,
		short:    "Read the script, its modules and its @ files again",
		long:     "If that fails, the puzzle that worked stays loaded.",
		examples: []string{"reload"},
		shared:   scriptFlags,
		run:      (*call).reload,
	}
}

func (c *call) reload() error {
	c.keepEngine()
	source, params, err := c.game.puzzle.Reread(c.files)
	if err != nil {
		return c.unchanged(err)
	}
	return c.switchTo(source, params)
}

func setVerb() verb {
	return verb{
		name: "set", args: "[key=value ...]", group: authoring, replOnly: true, takes: takesGame,
		short:    "Change parameters, or list them",
		long:     "The script is run again with the new values, and play begins anew.",
		examples: []string{"set", "set heuristic=misplaced", `set board="1 2 3 4 5 6 0 7 8"`},
		shared:   scriptFlags,
		complete: func(c *call, prefix string) []string { return c.completeParam(c.game.puzzle, prefix) },
		run: func(c *call) error {
			if len(c.args) == 0 {
				c.printParams(c.game.puzzle)
				return nil
			}
			changes, err := c.files.ParseParams(c.args)
			if err != nil {
				return err
			}
			c.keepEngine()
			return c.switchTo(c.game.puzzle.Source, c.game.puzzle.Given.With(changes))
		},
	}
}

// switchTo loads a puzzle and shows its start. If loading fails, nothing changes.
func (c *call) switchTo(source *catalog.Source, params catalog.Params) error {
	p, err := c.load(source, params)
	fault, _ := errors.AsType[*lua.Error](err)
	if file, ok := errors.AsType[*view.NoEndsError](err); ok && takesEnds(fault) {
		c.begin(&catalog.Puzzle{Name: source.Name, Source: source, Given: params, Options: c.scriptOptions(), NoEnds: fault})
		c.printReadAs(file)
		c.printf("%s\n", c.paint(term.Dim, `Before a search, say where to go with "set from=... to=...".`))
		return nil
	} else if err != nil {
		return c.unchanged(err)
	}
	c.begin(p)
	c.printTitle(p)
	return c.printPicture()
}

// takesEnds reports whether "set" can give ends to a script that failed for want of them.
func takesEnds(fault *lua.Error) bool {
	return fault != nil && slices.ContainsFunc(fault.Params, func(p lua.Param) bool { return p.Name == "from" })
}

// unchanged adds to a failure to load that nothing was lost.
func (c *call) unchanged(err error) error {
	if c.game == nil {
		return err
	}
	return fmt.Errorf("%w\n(%s stays loaded as it was)", err, c.game.puzzle.Name)
}

func editVerb() verb {
	return verb{
		name: "edit", group: authoring, replOnly: true, takes: takesGame,
		short:    "Open the script in $EDITOR, then reload it",
		examples: []string{"edit"},
		run: func(c *call) error {
			source := c.game.puzzle.Source
			switch {
			case source.Text == "" && source.Path == "":
				return fmt.Errorf("%s has no script to edit", source.Name)
			case source.Path == "":
				return fmt.Errorf(`%s is bundled; "new NAME --from %[1]s" makes a copy to edit`, source.Name)
			case c.config.Edit == nil:
				return errors.New("edit needs a terminal")
			}
			if err := c.config.Edit(source.Path); err != nil {
				return err
			}
			return c.reload()
		},
	}
}
