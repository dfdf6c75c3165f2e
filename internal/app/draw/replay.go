package draw

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/solver"
)

// replayData is what the replay page reads. Its types there are in search.js.
type replayData struct {
	Grid     *replayGrid    `json:"grid,omitempty"`
	Style    *boardStyle    `json:"style,omitempty"`
	Runs     []replayRun    `json:"runs"`
	Solution []solutionStep `json:"solution"`
}

type replayGrid struct {
	Width     int     `json:"width"`
	Height    int     `json:"height"`
	Grades    string  `json:"grades"` // a digit for the cost of each cell
	WallGrade int     `json:"wallGrade"`
	Tint      float64 `json:"tint"`
	Starts    []int32 `json:"starts,omitempty"`
	Goals     []int32 `json:"goals,omitempty"`
}

type replayRun struct {
	Algorithm string  `json:"algorithm"`
	Weight    float64 `json:"weight"`
	// Estimates says that the algorithm asks for h.
	Estimates bool `json:"estimates"`
	// OpenIsMarked says that OPEN holds just the nodes marked as open, each once.
	OpenIsMarked bool `json:"openIsMarked"`
	// Picture is SVG. The runs on one graph all use that of the first.
	Picture  string  `json:"picture,omitempty"`
	Tree     bool    `json:"tree"`
	Directed bool    `json:"directed"`
	Cut      bool    `json:"cut"`
	Path     []int32 `json:"path,omitempty"`
	// Events has a number for each event: its kind, plus four times the distance of
	// its node from the last one taken. Small numbers keep a large map's page small.
	Events []int32  `json:"events,omitempty"`
	Log    *stepLog `json:"log"`
}

// replayContent is what replay.html reads.
type replayContent struct {
	Runs          []replayCaption
	Solved        *replayCaption
	FirstMoves    []solutionStep // for a browser without JavaScript
	Keys          []replayKey
	SolutionFirst bool
	Data          string
}

type replayCaption struct{ Algorithm, Settings, Outcome, Note string }

type replayKey struct{ Class, Text string }

func (p *Picture) html(env *limit.Env, w io.Writer) error {
	steps, err := p.solutionSteps(env)
	if err != nil {
		return err
	}
	const listed = 100
	data := replayData{Solution: steps}
	if p.grid != nil {
		data.Grid = p.grid.replayGrid()
	} else if p.boards.rows != nil {
		data.Style = p.boards.style(p.model.View.Palette)
	}
	content := replayContent{FirstMoves: steps[:min(len(steps), listed)], Keys: p.replayKeys(data.Grid), SolutionFirst: p.grid == nil && p.model.View.Graph == nil}
	for i, r := range p.runs {
		run := r.replayRun()
		if r.network != nil && (i == 0 || r.network.tree) {
			run.Picture = r.replayPicture()
		}
		data.Runs = append(data.Runs, run)
		note := r.omission()
		if r.options.Algorithm == solver.Novelty {
			note = strings.TrimSpace("novelty does not order OPEN by f. It favours states with facts that it has seldom seen. " + note)
		}
		content.Runs = append(content.Runs, replayCaption{r.algorithm, r.settings(), r.outcome, note})
	}
	if p.solvedBy != nil {
		content.Solved = &replayCaption{Algorithm: p.solvedBy.algorithm, Settings: p.solvedBy.settings(), Outcome: fmt.Sprintf("%s, cost %s (%s)",
			term.Plural(len(p.solution.Moves), "move"), figure(p.solution.Cost), p.solution.Guarantee())}
	}
	if content.Data, err = pack(data); err != nil {
		return err
	}
	return writePage(w, "replay", p.heading, content, []string{"picture.css"}, []string{"search.js", "camera.js", "labels.js", "views.js", "step.js", "player.js"})
}

// replayKeys explains the colours that the searches use.
func (p *Picture) replayKeys(grid *replayGrid) []replayKey {
	keys := []replayKey{{"start", "start"}, {"goal", "goal"}, {"current", "taken now"}, {"closed", "expanded"}, {"open", "on OPEN"}}
	if !slices.ContainsFunc(p.runs, func(r *recording) bool { return !r.options.Algorithm.Has(core.KeepsNoLists) }) {
		keys[len(keys)-1].Text = "still to try"
	}
	if slices.ContainsFunc(p.runs, func(r *recording) bool { return slices.Contains(r.order, setAside) }) {
		keys = append(keys, replayKey{"aside", "set aside"})
	}
	keys = append(keys, replayKey{"dropped", "route dropped"})
	if slices.ContainsFunc(p.runs, func(r *recording) bool { return r.reopened }) {
		keys = append(keys, replayKey{"reopened", "reopened"})
	}
	if slices.ContainsFunc(p.runs, func(r *recording) bool { return r.path != nil }) {
		keys = append(keys, replayKey{"path", "solution"})
	}
	if grid != nil {
		keys = append(keys, replayKey{"wall", "wall"})
		if strings.ContainsFunc(grid.Grades, func(digit rune) bool { return digit > '0' && digit < '0'+wallGrade }) {
			keys = append(keys, replayKey{"costly", "costly cell (browner costs more)"})
		}
	}
	return keys
}

func (g *grid) replayGrid() *replayGrid {
	digits := make([]byte, g.cells())
	for i := range digits {
		digits[i] = '0' + byte(costGrade(g.Cost(i%g.Width, i/g.Width)))
	}
	return &replayGrid{g.Width, g.Height, string(digits), wallGrade, tintPerGrade, g.starts, g.goals}
}

func (r *recording) replayRun() replayRun {
	run := replayRun{
		Algorithm: r.algorithm, Weight: r.weight(), Estimates: r.options.Algorithm.Has(core.UsesHeuristic), Cut: r.cut, Path: r.path, Log: r.log,
		OpenIsMarked: !r.openDiffers && slices.Contains([]solver.Algorithm{solver.AStar, solver.Dijkstra, solver.BreadthFirst, solver.Greedy, solver.JumpPoint}, r.options.Algorithm),
	}
	if r.network != nil {
		run.Tree, run.Directed = r.network.tree, r.network.directed
	}
	last := int32(0)
	for _, e := range r.events {
		if run.Events = append(run.Events, 4*(e.node-last)+int32(e.kind)); e.kind == taken {
			last = e.node
		}
	}
	return run
}

func (r *recording) replayPicture() string {
	var body, head markup
	size := body.network(r)
	head.add(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %v %v">`, size.x, size.y)
	return head.String() + body.String() + "</svg>"
}
