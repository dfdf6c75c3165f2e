package session

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/sextant/sextant/internal/app/batch"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/solver"
)

// A batchRun is one call of batch.
type batchRun struct {
	*call
	file, record string
	paths, force bool
	shard        batch.Shard

	cases    *caseList
	total    int64        // of the shard
	replaced []batch.Case // of the earlier recording that --record is to replace
}

func batchVerb() verb {
	b := new(batchRun)
	return verb{
		name: "batch", group: solving, takes: takesSource,
		short: "Solve many cases on all cores, and check their answers",
		long: `Cases come from a range such as level=1..155 or level=all, or from a file: a Moving AI .scen,
or a CSV whose header names parameters. Its optional columns are "expect" (a cost, >=N, <=N,
solvable or unsolvable), "expect_count" and "expect_moves". --record writes such a file.
Limits apply to each case, and memory to the whole run. The exit status is 1 if a case
misses what was expected or, with no expectation, is not solved.`,
		examples: []string{
			"batch hanoi discs=1..8",
			"batch sokoban levels=@Microban.txt level=1..155 --timeout 10s",
			"batch ice.lua levels=@ice.txt level=all --record ice.csv",
			"batch maze --cases arena.map.scen --algo jps",
		},
		shared: severalFlags | searchFlags,
		flags: func(flags *pflag.FlagSet) {
			flags.StringVar(&b.file, "cases", "", "read the cases from `FILE`")
			flags.BoolVar(&b.paths, "paths", false, "print each solution too")
			flags.StringVar(&b.record, "record", "", "write today's answers to the cases `FILE`")
			flags.BoolVar(&b.force, "force", false, "let --record replace any file")
			flags.Var(&b.shard, "shard", "do only the Kth of N shares of the cases")
		},
		run: func(c *call) (err error) {
			b.call = c
			if err := c.checkSeveral(); err != nil {
				return err
			}
			if b.cases, err = c.readCases(b.file, b.record != ""); err == nil && b.record != "" {
				err = b.checkRecord()
			}
			if err != nil {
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
	pinned       *batch.Case // for --record
}

// inParallel shares the cores and the memory among some jobs, and reports their results in
// order. Each job has a copy of the call with its own limits. It returns nil if it was
// interrupted, and any error that ended it, since more memory may cure that.
func inParallel[R any](c *call, jobs int64, do func(own *call, index int64) (*R, error), report func(*R)) error {
	defer c.screen.Status("")
	memory := batch.Memory{Total: c.options.MaxMemory, Workers: int(min(int64(c.cores()), jobs))}
	template := *c
	if template.options.Workers = 1; jobs == 1 && c.flags.Workers != 1 { // it has all the cores to itself
		template.options.Workers = solver.AllCores
	}
	return batch.Run(c.ctx, jobs, memory.Workers, func(ctx context.Context, index int64) (result *R) {
		memory.WithShare(func(share int64) (err error) {
			own := template
			own.ctx, own.options.MaxMemory = ctx, share
			result, err = do(&own, index)
			return err
		})
		return result
	}, func(result *R) error {
		if result != nil {
			report(result)
		}
		return c.screen.Out.Failure()
	})
}

func (b *batchRun) run() error {
	b.total = b.shard.Len(b.cases.Len())
	b.warnOfUncovered()
	var pinned []batch.Case
	var done, failed int64
	counts := map[string]int64{}
	err := inParallel(b.call, b.total, b.solveCase, func(o *outcome) {
		done++
		if counts[o.status]++; !o.passed {
			failed++
		}
		if o.pinned != nil {
			pinned = append(pinned, *o.pinned)
		}
		b.printf("%s\n", o.text)
	})
	if err != nil {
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
	if done < b.total {
		verdict = fmt.Sprintf("%s failed, and %s not run.", term.Count(failed), term.Count(b.total-done))
	}
	b.notef("%s in %s: %s. %s", term.Plural(done, "case"), term.Duration(time.Since(b.began)), cmp.Or(strings.Join(parts, ", "), "none finished"), verdict)
	if b.record != "" {
		if err := b.writeRecord(pinned, counts["error"]+b.total-done); err != nil {
			return err
		}
	}
	if err := b.ctx.Err(); err != nil || failed == 0 {
		return b.conclude(err)
	}
	return exitFailed
}

// warnOfUncovered names the levels that the cases file does not guard.
func (b *batchRun) warnOfUncovered() {
	var names []string
	for _, level := range b.cases.uncovered {
		if name := strconv.Itoa(level.Number); level.Title == "" || level.Title == name {
			names = append(names, "level "+name)
		} else {
			names = append(names, "level "+name+" ("+b.shorten(level.Title)+")")
		}
	}
	if names != nil {
		b.warnf("no case covers %s", strings.Join(names, ", "))
	}
}
