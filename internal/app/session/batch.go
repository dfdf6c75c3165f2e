package session

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/sextant/sextant/internal/app/batch"
	"github.com/sextant/sextant/internal/app/term"
)

// A batchRun is one call of batch.
type batchRun struct {
	*call
	file, record string
	paths, force bool
	shard        batch.Shard

	cases  *caseList
	memory batch.Memory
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

func (b *batchRun) run() error {
	total := b.shard.Len(b.cases.Len())
	workers := int(min(int64(b.cores()), total))
	b.warnOfUncovered()
	var pinned []batch.Case
	b.memory.Total, b.memory.Workers = b.options.MaxMemory, workers
	var done, failed int64
	counts := map[string]int64{}
	err := batch.Run(b.ctx, total, workers, b.solveCase, func(o outcome) error {
		if o.text == "" { // it was interrupted
			return nil
		}
		done++
		if counts[o.status]++; !o.passed {
			failed++
		}
		if o.pinned != nil {
			pinned = append(pinned, *o.pinned)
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
	if done < total {
		verdict = fmt.Sprintf("%s failed, and %s not run.", term.Count(failed), term.Count(total-done))
	}
	b.notef("%s in %s: %s. %s", term.Plural(done, "case"), term.Duration(time.Since(b.began)), cmp.Or(strings.Join(parts, ", "), "none finished"), verdict)
	if b.record != "" {
		if err := b.writeRecord(pinned, counts["error"]+total-done); err != nil {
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
