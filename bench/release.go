package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

// A baseline is what an earlier release made of one contender's work.
type baseline struct {
	samples []sample
	err     error // why it could not do the work, as when it lacks a flag
}

// usesSextant reports whether a contender would differ in another release.
func (c contender) usesSextant(now, then *builder) bool {
	if c.command == nil {
		return !c.peer
	}
	ours, _ := c.command(now) // an error is met again when it runs
	theirs, _ := c.command(then)
	return !slices.Equal(ours, theirs)
}

// runRelease repeats on the release a run that has just given a sample. Work
// that is new may take the release far longer, so it is stopped in the end.
func (b benchmark) runRelease(c contender, programs *builder, today sample, base *baseline) {
	if programs.release == nil || base.err != nil || !c.usesSextant(programs, programs.release) {
		return
	}
	timeout := max(30*time.Second, time.Duration(5*today[wallTime]*float64(time.Second)))
	s, err := b.runChild(c, programs.release, timeout)
	if err == nil && !c.inexact && !sameCost(s[pathCost], today[pathCost]) {
		err = fmt.Errorf("the cost is %v, not %v", s[pathCost], today[pathCost])
	}
	if base.err = err; err == nil {
		base.samples = append(base.samples, s)
	}
}

// releaseRows returns a table row for each contender that the release ran too.
func (b benchmark) releaseRows(medians []sample, bases []baseline) (rows []string) {
	for i, base := range bases {
		row := fmt.Sprintf("| %s: %s\t|", b.name, b.contenders[i].name)
		if base.err != nil {
			rows = append(rows, fmt.Sprintf("%s \t| \t| \t| \t| \t| failed: %.120s |", row, strings.Join(strings.Fields(base.err.Error()), " ")))
		} else if base.samples != nil {
			now, then := medians[i], median(base.samples)
			for _, m := range []measure{expansions, searchTime, wallTime, cpuTime, peakMemory} {
				row += fmt.Sprintf(" %.4g / %.4g = %.3g×\t|", now[m], then[m], now[m]/then[m])
			}
			if b.contenders[i].inexact {
				row += fmt.Sprintf(" cost %.8g / %.8g, passed %.0f / %.0f", now[pathCost], then[pathCost], now[passes], then[passes])
			}
			if i == 0 && b.speedup > 0 {
				row += target{atLeast: b.speedup}.verdict("speed", then[cpuTime]/now[cpuTime], "×")[1:] + ";"
				row += target{atMost: 1}.verdict("memory", now[peakMemory]/then[peakMemory], "×")[1:]
			}
			rows = append(rows, row+" |")
		}
	}
	return rows
}

func reportRelease(w io.Writer, rows []string) error {
	if rows == nil {
		return nil
	}
	table := tabwriter.NewWriter(w, 0, 0, 1, ' ', 0)
	fmt.Fprintln(table, "| This build / the release\t| Expanded\t| Search s\t| Wall s\t| CPU s\t| Peak MiB\t| |")
	fmt.Fprintln(table, "|---\t|---\t|---\t|---\t|---\t|---\t|---|")
	fmt.Fprintf(table, "%s\n\n", strings.Join(rows, "\n"))
	return table.Flush()
}
