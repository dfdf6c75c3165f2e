package session

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/sextant/sextant/internal/app/audit"
	"github.com/sextant/sextant/internal/app/batch"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/event"
	"github.com/sextant/sextant/internal/text/pack"
)

// An auditRun is one call of audit.
type auditRun struct {
	*call
	require []string
	pieces  string
	floor   rune
	sort    string
	csv     bool
	shard   batch.Shard

	levels       []pack.Level
	events       []string
	columns      []audit.Column
	packWarnings []string // those that concern no one level
}

func auditVerb() verb {
	a := new(auditRun)
	return verb{
		name: "audit", group: authoring, takes: takesSource,
		short: "Tabulate the levels of a pack: cost, solutions, dead ends, events",
		long: `Play stops at a goal. An event is required, optional or impossible, as all, some or none
of a level's solutions have it. --timeout applies to each level, and what a limit hides is
"unknown". The exit status is 1 if a level is unsolvable or can skip an event of --require.`,
		examples: []string{
			"audit ice",
			"audit ice.lua levels=@ice.txt --require key --timeout 10s",
			"audit ice --pieces '#B' --floor . --sort cost --csv",
		},
		shared: neverFlag | costFlag | workersFlag | limitFlags | fullFlag | jsonFlag,
		flags: func(flags *pflag.FlagSet) {
			flags.Var(listOf(&a.require, parseEvent), "require", "fail if a solution can skip the event `NAME`")
			flags.Var((*charSet)(&a.pieces), "pieces", "list those of these `CHARS` that can be floor with the cost unchanged")
			flags.Var(oneOf(&a.floor, parseCharacter), "floor", "the character `C` of an empty cell; by default the commonest that is no piece")
			flags.StringVar(&a.sort, "sort", "", "sort by a `COLUMN`; -COLUMN puts the most first")
			flags.BoolVar(&a.csv, "csv", false, "print CSV")
			flags.Var(&a.shard, "shard", "do only the Kth of N shares of the levels")
		},
		run: func(c *call) error {
			a.call = c
			if err := a.prepare(); err != nil {
				return err
			}
			return a.run()
		},
	}
}

// gameOfLevels returns the script that c.source holds, as the flags ask for it.
func (c *call) gameOfLevels() audit.Game {
	return audit.Game{Source: c.source, Params: c.params, Options: c.scriptOptions(), Never: c.flags.never}
}

// prepare reads the pack, and refuses flags that do not fit it before any work is done.
func (a *auditRun) prepare() error {
	switch {
	case a.csv && a.flags.json:
		return usageError{"choose one of --csv and --json"}
	case a.floor != 0 && a.pieces == "":
		return usageError{"--floor needs --pieces, the characters to try as floor"}
	case a.floor != 0 && strings.ContainsRune(a.pieces, a.floor):
		return usageError{fmt.Sprintf("%q cannot be both the floor and one of --pieces", string(a.floor))}
	}
	if err := a.chooseLevels(); err != nil {
		return err
	}
	if err := a.chooseFloor(); err != nil {
		return err
	}
	return a.findEvents()
}

func (a *auditRun) chooseLevels() (err error) {
	choice := ""
	// At the prompt, the level that was loaded for play does not narrow the audit.
	if slices.ContainsFunc(a.args, func(arg string) bool { return strings.HasPrefix(arg, "level=") }) {
		choice = a.params["level"].Text
	}
	if a.levels, err = a.chosenLevels(choice); err != nil || a.levels != nil {
		return err
	}
	a.levels = []pack.Level{{Title: a.source.Name}}
	switch {
	case !a.hasNumberedLevels():
		a.advisef("%s does not call sextant.level, so it is audited as one level", a.source.Name)
	case pack.Several(choice):
		return fmt.Errorf("the last level of %s is not known; give both ends of a range, as in level=1..10", a.source.Name)
	default:
		a.advisef("only one level of %s is audited, because its last is not known; give a range such as level=1..10", a.source.Name)
	}
	return nil
}

func (a *auditRun) chooseFloor() error {
	if a.pieces == "" {
		return nil
	}
	switch all, err := a.packLevels(a.params); {
	case err != nil:
		return err
	case all == nil:
		return fmt.Errorf("--pieces needs a script that reads its level with sextant.level, and %s does not", a.source.Name)
	case a.floor == 0:
		if a.floor = pack.Floor(all, a.pieces); a.floor == 0 {
			return usageError{"--pieces needs --floor, the character of an empty cell"}
		}
		a.advisef("the floor is taken to be %q; --floor gives another", string(a.floor))
	}
	return nil
}

// findEvents loads levels until it has met every event that the flags name, which is
// nearly always at the first. If no level loads, the fault is reported just once.
func (a *auditRun) findEvents() error {
	ctx, cancel := a.limited()
	defer cancel()
	var fault, misnamed error
	for _, level := range a.levels {
		p, err := a.gameOfLevels().Load(ctx, level, a.options)
		if audit.GaveUp(err) {
			a.addEvents()
			return a.ctx.Err()
		} else if err != nil {
			fault = cmp.Or(fault, err)
			continue
		}
		a.addEvents(p.Events()...)
		_, misnamed = a.order()
		for _, name := range a.require {
			_, err := event.Find(&core.Model{Events: a.events}, name)
			misnamed = cmp.Or(misnamed, err)
		}
		if misnamed == nil {
			return nil
		}
	}
	if misnamed != nil {
		return misnamed
	}
	return a.hintAtFile(fault, a.params)
}

// addEvents gives a column to each event that has none yet.
func (a *auditRun) addEvents(names ...string) {
	a.events = slices.Compact(slices.Sorted(slices.Values(append(a.events, names...))))
	a.columns = audit.Columns(a.events, a.pieces != "")
}

func (a *auditRun) order() (func(x, y *audit.Report) int, error) {
	return audit.Order(a.columns, cmp.Or(a.sort, "level"))
}

func (a *auditRun) run() error {
	order, err := a.order()
	if err != nil {
		return err
	}
	total := a.shard.Len(int64(len(a.levels)))
	a.packWarnings = a.warnings
	var reports []*audit.Report
	streaming := a.flags.json && a.sort == ""
	err = inParallel(a.call, total, a.auditLevel, func(r *audit.Report) {
		for _, text := range r.Warnings {
			a.warnf("%s: %s", levelName(r.Level), text)
		}
		for _, e := range r.Events {
			if !slices.Contains(a.events, e.Name) {
				a.addEvents(e.Name)
			}
		}
		if reports = append(reports, r); streaming {
			a.printReportJSON(r)
		}
	})
	if err != nil {
		return err
	}
	if a.sort != "" {
		slices.SortStableFunc(reports, order)
	}
	switch {
	case streaming:
	case a.flags.json:
		for _, r := range reports {
			a.printReportJSON(r)
		}
	case a.csv:
		a.printCSV(reports)
	default:
		a.printTable(reports)
	}
	return a.sumUp(reports, total)
}

func (a *auditRun) auditLevel(c *call, index int64) (r *audit.Report, _ error) {
	level := a.levels[a.shard.Item(index)]
	defer func() {
		if fault := recover(); fault != nil {
			r = &audit.Report{Level: level, Fault: panicError("the audit", fault)}
		}
	}()
	c.options.Progress = c.statusOnly(levelName(level))
	game := a.gameOfLevels()
	game.Options.Output = term.Escaped(c.screen.Err)
	r = new(audit.Level(c.ctx, game, level, audit.Options{Search: c.options, Pieces: a.pieces, Floor: a.floor}))
	if c.ctx.Err() != nil && r.Limit != nil {
		return nil, r.Limit
	}
	return r, r.Limit
}

// sumUp says how the pack fared, and returns the Exit for the worst of its levels.
func (a *auditRun) sumUp(reports []*audit.Report, total int64) error {
	var parts []string
	var exit error
	for _, kind := range []struct {
		text string
		exit Exit
		is   func(*audit.Report) bool
	}{
		{"in error", exitError, func(r *audit.Report) bool { return r.Fault != nil }},
		{"unsolvable", exitFailed, func(r *audit.Report) bool { return r.Unsolvable }},
		{"can skip a required event", exitFailed, func(r *audit.Report) bool { return slices.ContainsFunc(a.require, r.CanSkip) }},
		{"partly unknown", exitLimit, func(r *audit.Report) bool { return r.Fault == nil && a.unknownColumns(r) != nil }},
	} {
		if n := len(slices.DeleteFunc(slices.Clone(reports), func(r *audit.Report) bool { return !kind.is(r) })); n > 0 {
			parts, exit = append(parts, term.Count(n)+" "+kind.text), cmp.Or(exit, error(kind.exit))
		}
	}
	if left := total - int64(len(reports)); left > 0 {
		parts, exit = append(parts, term.Count(left)+" not audited"), a.conclude(a.ctx.Err())
	}
	a.notef("%s in %s: %s.", term.Plural(len(reports), "level"), term.Duration(time.Since(a.began)), cmp.Or(strings.Join(parts, ", "), "all passed"))
	return exit
}
