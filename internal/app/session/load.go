package session

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"

	"github.com/sextant/sextant/internal/app/catalog"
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
			source, err := c.shelf.Find(name)
			if err != nil {
				return err
			}
			params, err := catalog.ParseParams(args)
			if err != nil {
				return err
			}
			return c.switchTo(source, params)
		},
	}
}

func reloadVerb() verb {
	return verb{
		name: "reload", group: authoring, replOnly: true, takes: takesPosition,
		short:    "Read the script, its modules and its @ files again",
		long:     "If that fails, the puzzle that worked stays loaded.",
		examples: []string{"reload"},
		shared:   scriptFlags,
		run: func(c *call) error {
			if err := c.wantArgs(0, 0); err != nil {
				return err
			}
			return c.reload()
		},
	}
}

func (c *call) reload() error {
	c.keepEngine()
	source, err := c.game.puzzle.Source.Reread()
	if err != nil {
		return c.unchanged(err)
	}
	params, err := c.game.puzzle.Given.Reread()
	if err != nil {
		return c.unchanged(err)
	}
	return c.switchTo(source, params)
}

func setVerb() verb {
	return verb{
		name: "set", args: "[key=value ...]", group: authoring, replOnly: true, takes: takesPosition,
		short:    "Change parameters, or list them",
		long:     "The script is run again with the new values, and play begins anew.",
		examples: []string{"set", "set heuristic=misplaced", `set board="1 2 3 4 5 6 0 7 8"`},
		shared:   scriptFlags,
		complete: func(c *call, prefix string) []string { return completeParam(c.game.puzzle, prefix) },
		run: func(c *call) error {
			if len(c.args) == 0 {
				c.printParams(c.game.puzzle)
				return nil
			}
			changes, err := catalog.ParseParams(c.args)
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
	if err != nil {
		return c.unchanged(err)
	}
	c.begin(p)
	c.printTitle(p)
	return c.printPicture()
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
		name: "edit", group: authoring, replOnly: true, takes: takesPosition,
		short:    "Open the script in $EDITOR, then reload it",
		examples: []string{"edit"},
		run: func(c *call) error {
			if err := c.wantArgs(0, 0); err != nil {
				return err
			}
			source := c.game.puzzle.Source
			switch {
			case source.Text == "" && source.Path == "":
				return fmt.Errorf("%s has no script to edit", source.Name)
			case source.Path == "":
				return fmt.Errorf(`%s is bundled; "new NAME --from %[1]s" makes a copy to edit`, source.Name)
			case c.config.Keyboard == nil && !c.config.Standalone:
				return errors.New("edit needs a terminal")
			}
			if err := c.runEditor(source.Path); err != nil {
				return err
			}
			return c.reload()
		},
	}
}

func (c *call) runEditor(path string) error {
	fallback := "vi"
	if runtime.GOOS == "windows" {
		fallback = "notepad"
	}
	editor := cmp.Or(os.Getenv("EDITOR"), os.Getenv("VISUAL"), fallback)
	words := []string{editor}
	if !isFile(editor) { // it may come with flags
		if words, _ = split(editor); len(words) == 0 {
			return fmt.Errorf("cannot make sense of the editor %q; set EDITOR", editor)
		}
	}
	// No context: Ctrl-C must not end an editor that holds unsaved work.
	cmd := exec.Command(words[0], append(words[1:], path)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = c.config.Keyboard, c.config.Out, c.config.Err
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("the editor %s failed, so nothing was reloaded: %w", editor, err)
	}
	return nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}
