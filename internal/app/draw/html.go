package draw

import (
	_ "embed" // for the parts of the page
	"html/template"
	"io"
	"strings"

	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core/limit"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
	//go:embed page.js
	pageJS string
)

// pageData is what page.js reads.
type pageData struct {
	Grid   *pageGrid      `json:"grid"`
	Runs   []pageRun      `json:"runs"`
	Frames []solutionStep `json:"frames"`
}

type pageGrid struct {
	Width     int            `json:"width"`
	Height    int            `json:"height"`
	Roughness string         `json:"roughness"` // a digit for each cell
	Solid     int            `json:"solid"`
	Tint      float64        `json:"tint"`
	Starts    []int32        `json:"starts"`
	Goals     []int32        `json:"goals"`
	Colours   map[string]rgb `json:"colours"`
}

type pageRun struct {
	Algorithm string        `json:"-"`
	Outcome   string        `json:"-"`
	Picture   template.HTML `json:"-"`
	Directed  bool          `json:"directed"`
	Cut       bool          `json:"cut"`
	Path      []int32       `json:"path"`
	// Events has a number for each state taken or reached: twice its distance
	// from the last state taken, plus one if it is taken. Small numbers keep the
	// page of a large map small.
	Events  []int32  `json:"events"`
	Figures []string `json:"figures"` // by event; none on a large map
}

func (p *Picture) html(env *limit.Env, w io.Writer) error {
	frames, err := p.frames(env)
	if err != nil {
		return err
	}
	data := pageData{Frames: frames}
	if p.grid != nil {
		data.Grid = p.grid.page()
	}
	for _, r := range p.runs {
		data.Runs = append(data.Runs, r.page(p.labelled()))
	}
	page, err := template.New("").Parse(pageHTML)
	if err != nil {
		return err
	}
	return page.Execute(w, struct {
		Title  string
		Notes  []string
		Data   pageData
		Style  template.CSS
		Script template.JS
	}{p.title, p.notes, data, template.CSS(pictureCSS + pageCSS), template.JS(pageJS)})
}

// A solutionStep is a state of a solution, and the move that led to it.
type solutionStep struct {
	Node int32  `json:"node"` // on a grid or a whole graph
	Move string `json:"move"`
	Cost string `json:"cost"` // so far
	Text string `json:"text"` // anywhere else
}

func (p *Picture) frames(env *limit.Env) ([]solutionStep, error) {
	var frames []solutionStep
	cost, size := 0.0, 0
	for i, s := range p.solution.Path {
		m := solutionStep{Move: "start"}
		if i > 0 {
			move := p.solution.Moves[i-1]
			if cost, m.Move = cost+move.Cost, move.Name; m.Move == "" {
				m.Move = "to " + label(p.model.Label(s))
			}
		}
		m.Move, m.Cost = term.Cut(term.Line(m.Move), 200), shortCost(cost)
		switch view := p.model.View; {
		case p.grid != nil || p.graph != nil:
			m.Node = p.number(s)
		case view.Show == nil:
			m.Text = term.Line(view.Label(s))
		default:
			text, err := view.Show(env, s)
			if err != nil {
				return nil, err
			}
			m.Text = strings.Join(lines(text), "\n")
		}
		const punctuation = 45
		if size += len(m.Move) + len(m.Text) + punctuation; size > maxFrames {
			return nil, tooLarge("a solution of %s passes the %s that .html holds", term.Plural(len(p.solution.Moves), "move"), term.Bytes(maxFrames))
		}
		frames = append(frames, m)
	}
	return frames, nil
}

func (g *grid) page() *pageGrid {
	digits := make([]byte, g.cells())
	for i := range digits {
		digits[i] = '0' + byte(costGrade(g.cost(i%g.width, i/g.width)))
	}
	return &pageGrid{g.width, g.height, string(digits), wallGrade, tintPerGrade, g.starts, g.goals, map[string]rgb{
		"floor": floorColour, "rough": costlyColour, "wall": wallColour, "early": earlyColour, "late": lateColour,
		"open": openColour, "path": pathColour, "start": startColour, "goal": goalColour,
	}}
}

func (r *recording) page(figures bool) pageRun {
	p := pageRun{Algorithm: r.algorithm, Outcome: r.outcome, Cut: r.cut, Path: r.path}
	last := int32(0)
	for _, e := range r.events {
		if e.kind == taken {
			p.Events, last = append(p.Events, 2*(e.node-last)+1), e.node
		} else {
			p.Events = append(p.Events, 2*(e.node-last))
		}
		if figures {
			p.Figures = append(p.Figures, e.figures())
		}
	}
	if r.network != nil {
		var body, head markup
		size := body.network(r)
		class := "graph"
		if r.network.tree {
			class = "tree"
		}
		head.add(`<svg class="%v" role="img" width="%v" height="%v" viewBox="0 0 %[2]v %[3]v">`, class, size.x, size.y)
		p.Picture, p.Directed = template.HTML(head.String()+body.String()+"</svg>"), r.network.directed
	}
	return p
}
