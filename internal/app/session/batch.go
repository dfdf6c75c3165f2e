package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/sextant/sextant/internal/app/batch"
	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core/limit"
)

// A batchRun is one call of batch.
type batchRun struct {
	*call
	solutionFlags
	file  string
	paths bool

	cases  *caseList
	memory batch.Memory
}

func batchVerb() verb {
	b := new(batchRun)
	return verb{
		name: "batch", group: solving, takes: takesSource,
		short: "Solve many cases on all cores, and check their answers",
		long: `Cases come from a range such as level=1..155, or from a file: a Moving AI .scen, or a CSV
whose header names parameters, with an optional column "expect" (a cost, or unsolvable).
Limits apply to each case, and memory to the whole run. The exit status is 1 if a case
misses what was expected or, with no expectation, is not solved.`,
		examples: []string{
			"batch hanoi discs=1..8",
			"batch sokoban levels=@Microban.txt level=1..155 --timeout 10s",
			"batch maze --cases arena.map.scen --algo jps",
		},
		shared: searchFlags,
		flags: func(flags *pflag.FlagSet) {
			flags.StringVar(&b.file, "cases", "", "read the cases from `FILE`")
			flags.BoolVar(&b.paths, "paths", false, "print each solution too")
			b.declare(flags)
		},
		run: func(c *call) (err error) {
			b.call = c
			if err := b.check(c); err != nil {
				return err
			}
			if b.cases, err = c.readCases(b.file); err != nil {
				return err
			}
			return b.run()
		},
	}
}

// An outcome is a finished case, ready to print.
type outcome struct {
	status, text string
	passed       bool
}

func (b *batchRun) run() error {
	workers := int(min(int64(cmp.Or(b.flags.workers, runtime.GOMAXPROCS(0))), b.cases.Len()))
	b.memory.Total, b.memory.Workers = b.options.MaxMemory, workers
	var done, failed int64
	counts := map[string]int64{}
	err := batch.Run(b.ctx, b.cases.Len(), workers, b.solveCase, func(o outcome) error {
		if o.text == "" { // it was interrupted
			return nil
		}
		done++
		if counts[o.status]++; !o.passed {
			failed++
		}
		b.printf("%s\n", o.text)
		return b.screen.Out.Failure()
	})
	if b.screen.Status(""); err != nil {
		return err
	}
	var parts []string
	for _, status := range []string{"solved", "unsolvable", "limit", "error"} {
		if counts[status] > 0 {
			parts = append(parts, term.Count(counts[status])+" "+status)
		}
	}
	verdict := "All passed."
	if failed > 0 {
		verdict = term.Count(failed) + " failed."
	}
	if done < b.cases.Len() {
		verdict = fmt.Sprintf("%s failed, and %s not run.", term.Count(failed), term.Count(b.cases.Len()-done))
	}
	b.notef("%s in %s: %s. %s", term.Plural(done, "case"), term.Duration(time.Since(b.began)), cmp.Or(strings.Join(parts, ", "), "none finished"), verdict)
	if err := b.ctx.Err(); err != nil || failed == 0 {
		return b.conclude(err)
	}
	return exitFailed
}

type caseJSON struct {
	Params map[string]any `json:"params"`
	resultJSON
	Solutions []solutionJSON `json:"solutions,omitzero"`
	Expect    any            `json:"expect,omitempty"`
	Passed    bool           `json:"passed"`
	Warnings  []string       `json:"warnings,omitempty"`
}

func (b *batchRun) solveCase(ctx context.Context, index int64) outcome {
	each := b.cases.At(index)
	params, err := b.cases.params(each)
	out := caseJSON{resultJSON: failureJSON(err)}
	if err == nil {
		b.memory.WithShare(func(share int64) (outgrown bool) {
			out, err = b.attempt(ctx, index, params, share)
			_, outgrown = errors.AsType[*limit.MemoryError](err)
			return outgrown
		})
	}
	if errors.Is(err, context.Canceled) {
		return outcome{}
	}
	if !b.paths {
		out.Path, out.Moves = nil, nil
	}
	out.Params, out.Passed = b.cases.values(each), out.Status == "solved"
	if want := each.Expect; want != nil && want.Unsolvable {
		out.Expect, out.Passed = "unsolvable", out.Status == "unsolvable"
	} else if want != nil {
		out.Expect, out.Passed = want.Cost, out.Passed && want.Allows(*out.Cost)
	}
	if b.flags.json {
		return outcome{out.Status, string(encodeJSON(out)), out.Passed}
	}
	return outcome{out.Status, b.describeCase(each, out), out.Passed}
}

// attempt returns how a case came out, and the error that ended it.
func (b *batchRun) attempt(ctx context.Context, index int64, params catalog.Params, memory int64) (out caseJSON, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = panicError("the case", fault)
			out = caseJSON{resultJSON: failureJSON(err)}
		}
	}()
	c := *b.call // load and progress change the call
	c.ctx, c.options.MaxMemory, c.options.Workers = ctx, memory, 1
	if c.puzzle, err = c.load(c.source, params); err != nil {
		return caseJSON{resultJSON: failureJSON(err)}, err
	}
	o := c.options
	o.Progress = c.statusOnly(fmt.Sprintf("case %s of %s", term.Count(index+1), term.Count(b.cases.Len())))
	if !c.given.Changed("algo") {
		o.Algorithm = c.puzzle.Algorithm
	}
	if b.lists() {
		out.Solutions = []solutionJSON{}
	}
	a := b.search(ctx, c.puzzle, o, func(r result) bool {
		if out.Solutions = append(out.Solutions, solutionJSON{Cost: r.Cost}); b.paths {
			out.Solutions[len(out.Solutions)-1] = newSolutionJSON(c.puzzle, r)
		}
		return true
	})
	if out.resultJSON = a.briefJSON(c.puzzle); b.paths && a.Path != nil {
		out.resultJSON = a.json(c.puzzle)
		c.began = time.Now() // the timeout counts for this case alone
		out.Summary, _ = c.summary(a.Path, a.Moves)
	}
	c.warnOfResult(a.result, a.err)
	out.Warnings = c.warnings
	return out, a.err
}

// describeCase returns a line, which cannot wait for the others to set its columns.
func (b *batchRun) describeCase(each batch.Case, out caseJSON) string {
	var settings []string
	for _, s := range each.Settings {
		settings = append(settings, term.Line(s.Name)+"="+paramText(s.Value))
	}
	if len(settings) == 0 {
		settings = []string{"line " + strconv.Itoa(each.Line)}
	}
	result := out.Status
	if out.Status == "solved" {
		result = "cost " + term.Cost(*out.Cost)
	}
	parts := []string{b.paint(term.Green, "ok  "), term.Pad(strings.Join(settings, " "), 10), term.Pad(result, 10)}
	if out.Algorithm != "" {
		parts = append(parts, term.Count(out.Expanded)+" expanded", term.Duration(time.Duration(out.Seconds*float64(time.Second))))
	}
	switch {
	case out.Count != "":
		parts = append(parts, "optimal solutions: "+term.Digits(out.Count))
	case out.Solutions != nil:
		parts = append(parts, term.Plural(len(out.Solutions), "solution"))
	case out.Status == "solved" && !out.Optimal:
		parts = append(parts, out.Guarantee)
	}
	if !out.Passed {
		if parts[0] = b.paint(term.Red, "FAIL"); out.Expect != nil {
			parts = append(parts, "expected "+paramText(out.Expect))
		}
	}
	lines := []string{strings.Join(parts, "  ")}
	if out.Error != nil && out.Status != "unsolvable" {
		lines = append(lines, term.Block(*out.Error))
	}
	if out.Solutions == nil && out.Path != nil {
		out.Solutions = []solutionJSON{{Path: out.Path, Moves: out.Moves}}
	}
	for _, s := range out.Solutions {
		if strings.Join(s.Moves, "") != "" {
			lines = append(lines, term.Line(strings.Join(s.Moves, ", ")))
		} else if len(s.Path) > 0 {
			lines = append(lines, string(encodeJSON(s.Path)))
		}
	}
	if out.Summary != "" {
		lines = append(lines, term.Block(out.Summary))
	}
	return strings.ReplaceAll(strings.Join(lines, "\n"), "\n", "\n      ")
}
