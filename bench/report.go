package main

import (
	"fmt"
	"io"
	"math"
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
		for m := searchTime; m <= peakMemory; m++ {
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
	for i, t := range b.targets {
		figure, what, unit := medians[b.index(t.of)][t.measure], fmt.Sprintf("%v, %s", t.measure, t.of), ""
		if t.to != "" {
			figure, what, unit = figure/medians[b.index(t.to)][t.measure], what+" to "+t.to, "×"
		}
		fmt.Fprintln(w, t.verdict(what, figure, unit))
		if i == 0 && b.mean != nil {
			b.mean.ratios = append(b.mean.ratios, figure)
		}
	}
	if m := b.mean; m != nil && len(m.ratios) == m.of {
		product := 1.0
		for _, ratio := range m.ratios {
			product *= ratio
		}
		fmt.Fprintln(w, target{atLeast: m.atLeast}.verdict(m.about, math.Pow(product, 1/float64(m.of)), "×"))
	}
	if b.remark != nil {
		fmt.Fprintln(w, "-", b.remark(medians))
	}
	_, err := fmt.Fprintln(w)
	return err
}

func (t target) verdict(what string, figure float64, unit string) string {
	aim, met := fmt.Sprintf("at least %.4g", t.atLeast), figure >= t.atLeast
	if t.atMost > 0 {
		aim, met = fmt.Sprintf("at most %.4g", t.atMost), figure <= t.atMost
	}
	word := "MISSED"
	if met {
		word = "met"
	}
	return fmt.Sprintf("- %s: %.4g%s (target %s%[3]s: %[5]s)", what, figure, unit, aim, word)
}
