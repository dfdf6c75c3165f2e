package main

import (
	"fmt"
	"io"
	"text/tabwriter"
)

// report writes a Markdown table, with ratios to the first contender, and says
// which targets were met.
func (b benchmark) report(w io.Writer, medians []sample) error {
	table := tabwriter.NewWriter(w, 0, 0, 1, ' ', 0)
	fmt.Fprintln(table, "|\t| Cost\t| Expanded\t| Search s\t| Wall s\t| CPU s\t| Peak MiB\t|")
	fmt.Fprintln(table, "|---\t|---\t|---\t|---\t|---\t|---\t|---\t|")
	for i, s := range medians {
		name := b.contenders[i].name
		if b.contenders[i].once {
			name += " (one run)"
		}
		fmt.Fprintf(table, "| %s\t| %.8g\t| %.0f\t|", name, s[pathCost], s[expansions])
		for m := searchTime; m < measures; m++ {
			fmt.Fprintf(table, " %.4g", s[m])
			if i > 0 {
				fmt.Fprintf(table, " (%.3g×)", s[m]/medians[0][m])
			}
			fmt.Fprint(table, "\t|")
		}
		fmt.Fprintln(table)
	}
	if err := table.Flush(); err != nil {
		return err
	}
	fmt.Fprintln(w)
	for _, t := range b.targets {
		fmt.Fprintln(w, t.verdict(medians[b.index(t.of)][t.measure]/medians[b.index(t.to)][t.measure]))
	}
	_, err := fmt.Fprintln(w)
	return err
}

func (t target) verdict(ratio float64) string {
	aim, met := fmt.Sprintf("at least %.3g×", t.atLeast), ratio >= t.atLeast
	if t.atMost > 0 {
		aim, met = fmt.Sprintf("at most %.3g×", t.atMost), ratio <= t.atMost
	}
	word := "MISSED"
	if met {
		word = "met"
	}
	return fmt.Sprintf("- %v, %s to %s: %.3g× (target %s: %s)", t.measure, t.of, t.to, ratio, aim, word)
}
