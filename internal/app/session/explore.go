package session

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/solver"
)

type census = solver.Census[core.State]

func exploreVerb() verb {
	var stopAtGoal bool
	return verb{
		name: "explore", group: authoring, takes: takesPuzzle,
		short: "Take a census of every state that can be reached",
		long: `It counts the states at each depth, the goals, the dead ends and the optimal solutions.
The state farthest from a goal is the hardest start. It goes on past goals unless
--stop-at-goal is given.`,
		examples: []string{"explore jugs", "explore eight board=123456780"},
		shared:   workersFlag | limitFlags | costFlag | neverFlag | fullFlag | jsonFlag,
		flags: func(flags *pflag.FlagSet) {
			flags.BoolVar(&stopAtGoal, "stop-at-goal", false, "make no move from a goal, as a game ends when it is won")
		},
		run: func(c *call) error {
			o := c.options
			o.Progress, o.StopAtGoal = c.progress("exploring"), stopAtGoal
			found, err := solver.Explore(c.ctx, c.puzzle, o)
			c.screen.Status("")
			c.warnOf(c.puzzle)
			c.diagnoseWhole(found.Goals > 0, found.Stats.Elapsed, err)
			switch {
			case c.flags.json:
				c.printJSON(c.newCensusJSON(found, err))
			case statusOf(err) != "error":
				c.printDepths(found.Depths)
				if unshown := c.printCensus(found); err == nil {
					err = unshown
				}
			}
			return c.conclude(err)
		},
	}
}

// printDepths draws a bar chart. Where the depths are many, a bar stands for several.
func (c *call) printDepths(depths []int64) {
	const barWidth, maxBars = 50, 60
	if len(depths) == 0 {
		return
	}
	each := (len(depths)-1)/c.most(maxBars) + 1
	var sums []int64
	for part := range slices.Chunk(depths, each) {
		sums = append(sums, 0)
		for _, n := range part {
			sums[len(sums)-1] += n
		}
	}
	table, longest := c.table("rr", "depth", "states"), slices.Max(sums)
	for i, n := range sums {
		label := strconv.Itoa(i * each)
		if last := min((i+1)*each, len(depths)) - 1; last > i*each {
			label += "-" + strconv.Itoa(last)
		}
		table.Row(label, term.Count(n), c.paint(term.Cyan, strings.Repeat("#", int((n*barWidth+longest-1)/longest))))
	}
	c.printf("%s\n", table)
}

func (c *call) printCensus(found census) error {
	if !found.Complete {
		c.printf("States  at least %s\nGoals   at least %s\n", term.Count(found.States), term.Count(found.Goals))
		return nil
	}
	var table term.Table
	table.Row("States", term.Count(found.States))
	table.Row("Goals", term.Count(found.Goals))
	table.Row("Dead ends", term.Count(found.DeadEnds))
	switch {
	case found.Goals == 0:
		table.Row("Optimal solutions", "none")
		c.printf("%s", &table)
		return nil
	case found.Solutions == nil:
		table.Row("Optimal solutions", "too tangled by free moves to count; they cost "+term.Cost(found.Cost))
	default:
		table.Row("Optimal solutions", term.Digits(found.Solutions.String())+", of cost "+term.Cost(found.Cost))
	}
	hardest := "costs " + term.Cost(found.HardestCost)
	if found.HardestCount > 1 {
		hardest += " (one of " + term.Count(found.HardestCount) + ")"
	}
	table.Row("Hardest start", hardest)
	texts, err := c.pictures(found.Hardest)
	if c.printf("%s", &table); err == nil {
		c.printf("  %s\n", strings.ReplaceAll(texts[0], "\n", "\n  "))
	}
	return err
}

// censusJSON has null for whatever a limit left unknown.
type censusJSON struct {
	Status       string  `json:"status"`
	States       int64   `json:"states"`
	Depths       []int64 `json:"depths"`
	Goals        int64   `json:"goals"`
	DeadEnds     *int64  `json:"dead_ends"`
	Complete     bool    `json:"complete"`
	Count        *string `json:"count"`
	Cost         number  `json:"cost"`
	Hardest      any     `json:"hardest"`
	HardestCost  number  `json:"hardest_cost"`
	HardestCount *int64  `json:"hardest_count"`
	Engine       string  `json:"engine"`
	Seconds      float64 `json:"seconds"`
	LoadSeconds  float64 `json:"load_seconds,omitempty"`
	Error        *string `json:"error"`
}

func (c *call) newCensusJSON(found census, err error) censusJSON {
	out := censusJSON{
		Status: statusOf(err), States: found.States, Depths: append([]int64{}, found.Depths...), Goals: found.Goals,
		Complete: found.Complete, Engine: c.puzzle.Engine(), Seconds: found.Stats.Elapsed.Seconds(), LoadSeconds: c.loadSeconds(), Error: errorJSON(err),
	}
	if !found.Complete {
		return out
	}
	out.Status, out.DeadEnds, out.HardestCount = "complete", &found.DeadEnds, &found.HardestCount
	if found.Solutions != nil {
		out.Count = new(found.Solutions.String())
	}
	if found.Goals > 0 {
		out.Cost, out.Hardest, out.HardestCost = finite(found.Cost), c.puzzle.View.Value(found.Hardest), finite(found.HardestCost)
	}
	return out
}
