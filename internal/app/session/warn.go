package session

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/solver"
)

// maxPrintedWarnings keeps a batch from filling the screen. JSON has them all.
const maxPrintedWarnings = 50

// printedWarnings are those on standard error so far. The copies of a call, one
// for each case of a batch, share them.
type printedWarnings struct {
	mu    sync.Mutex
	texts []string
}

// warnf says that an answer may not be to the question that the user meant. It
// prints the text once on standard error, and adds it to the call's JSON.
func (c *call) warnf(format string, args ...any) {
	c.warn(fmt.Sprintf(format, args...))
}

// warn is warnf for each of some texts.
func (c *call) warn(texts ...string) {
	for _, text := range texts {
		c.addWarning("warning:", text)
	}
}

// advisef is warnf for advice that casts no doubt on the answer.
func (c *call) advisef(format string, args ...any) {
	c.addWarning("note:", fmt.Sprintf(format, args...))
}

func (c *call) addWarning(label, text string) {
	if c.quiet || !c.listWarning(text) {
		return
	}
	p := c.printed
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.texts) > maxPrintedWarnings || slices.Contains(p.texts, text) {
		return
	}
	if p.texts = append(p.texts, text); len(p.texts) > maxPrintedWarnings {
		label, text = "note:", "there are more warnings; --json lists them all"
	}
	fmt.Fprintln(c.screen.Err, c.screen.Err.Paint(term.Yellow, label), term.Block(text))
}

// listWarning adds a warning to the call's JSON, and reports whether it is new.
func (c *call) listWarning(text string) bool {
	isNew := !slices.Contains(c.warnings, text)
	if isNew {
		c.warnings = append(slices.Clip(c.warnings), text) // a copy of the call may share the array
	}
	return isNew
}

// warnOf gives the warnings that a puzzle has gathered so far. Those of the
// REPL's puzzle are printed by only the first command that meets them.
func (c *call) warnOf(p *catalog.Puzzle) {
	if p == nil || p.View.Warnings == nil {
		return
	}
	for _, text := range p.View.Warnings() {
		if c.isLoaded(p) && slices.Contains(c.game.warned, text) {
			c.listWarning(text)
		} else {
			c.warn(text)
		}
	}
}

func (c *call) isLoaded(p *catalog.Puzzle) bool {
	return c.game != nil && p != nil && p.Script == c.game.puzzle.Script && p.Source == c.game.puzzle.Source
}

// finishWarnings gives the last warnings of a command.
func (c *call) finishWarnings() {
	if c.warnOf(c.puzzle); c.isLoaded(c.puzzle) && c.puzzle.View.Warnings != nil {
		c.game.warned = c.puzzle.View.Warnings()
	}
}

// warnOfResult gives the warnings about how a search of c.puzzle ended.
func (c *call) warnOfResult(r result, err error) {
	c.warnOf(c.puzzle)
	c.warn(c.puzzle.ResultWarnings(r, err)...)
	c.diagnose(r, err)
}

// A diagnosis names one that has been made. Searches that end alike need only one.
type diagnosis struct {
	puzzle *catalog.Puzzle
	status string
}

// diagnose warns of mistakes in c.puzzle's script that may lie behind how its search ended.
func (c *call) diagnose(r result, err error) {
	c.stopProfile()
	if d := (diagnosis{c.puzzle, statusOf(err)}); !slices.Contains(c.diagnosed, d) {
		c.diagnosed = append(c.diagnosed, d)
		c.warn(c.puzzle.Diagnose(c.ctx, c.options, r, err)...)
	}
}

// diagnoseWhole is diagnose for work that went through every state, and kept no path.
func (c *call) diagnoseWhole(solvable bool, spent time.Duration, err error) {
	if err == nil && !solvable {
		err = solver.ErrNoPath
	}
	starts := c.puzzle.Model().Starts
	c.diagnose(result{Path: starts[:min(len(starts), 1)], Stats: solver.Stats{Elapsed: spent}}, err)
}
