package draw

import (
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/sextant/sextant/internal/app/term"
)

// markup is SVG in the making.
type markup struct{ strings.Builder }

// add formats a line. It escapes every string, so that no name becomes markup,
// and rounds every float64.
func (m *markup) add(format string, args ...any) {
	for i, arg := range args {
		switch arg := arg.(type) {
		case string:
			var escaped strings.Builder
			_ = xml.EscapeText(&escaped, []byte(arg)) // a Builder cannot fail
			args[i] = escaped.String()
		case float64:
			args[i] = strconv.FormatFloat(math.Round(arg*10)/10, 'f', -1, 64)
		}
	}
	m.WriteString(fmt.Sprintf(format, args...) + "\n")
}

// end marks a start or a goal.
func (m *markup) end(at point, radius float64, letter string, c rgb) {
	m.add(`<circle cx="%v" cy="%v" r="%v" fill="%v" stroke="#fff" stroke-width="1.5"/>`, at.x, at.y, radius, c)
	if radius >= 7 {
		m.add(`<text class="end" x="%v" y="%v" font-size="10">%v</text>`, at.x, at.y+3.5, letter)
	}
}

// textWidth estimates the width of a line in a font of the given size.
func textWidth(text string, size float64) float64 { return float64(term.Width(text)) * size * 0.605 }

func (p *Picture) svg(w io.Writer) error {
	const margin, gap, titleHeight, captionHeight, legendHeight = 24.0, 28.0, 30.0, 26.0, 36.0
	title := strings.Join(append([]string{p.heading.Title}, p.heading.Details...), " · ")
	panels := make([]markup, len(p.runs))
	var room point // for each panel
	for i, r := range p.runs {
		var size point
		if r.network != nil {
			size = panels[i].network(r)
		} else {
			size = panels[i].grid(p, r)
		}
		room = point{max(room.x, size.x, textWidth(r.algorithm+r.settings()+r.outcome+"  ", 13)), max(room.y, size.y+captionHeight)}
	}
	columns := min(len(panels), 2)
	if room.x > 2.5*room.y {
		columns = 1
	}
	rows := (len(panels) + columns - 1) / columns
	var body markup
	body.add(`<text class="title" x="%v" y="%v">%v</text>`, margin, margin+12, title)
	for i, r := range p.runs {
		body.add(`<g transform="translate(%v %v)">`, margin+float64(i%columns)*(room.x+gap), margin+titleHeight+captionHeight+float64(i/columns)*(room.y+gap))
		body.add(`<text class="caption" y="-12"><tspan class="algorithm">%v</tspan>  %v</text>`, strings.TrimSpace(r.algorithm+" "+r.settings()), r.outcome)
		body.WriteString(panels[i].String() + "</g>\n")
	}
	bottom := margin + titleHeight + float64(rows)*(room.y+gap) - gap + legendHeight
	legendWidth := body.legend(point{margin, bottom - 6}, p.runs[0].network != nil || p.labelsCells())
	width := 2*margin + max(float64(columns)*(room.x+gap)-gap, legendWidth, textWidth(title, 17))

	var head markup
	head.add(`<svg xmlns="http://www.w3.org/2000/svg" xml:space="preserve" width="%v" height="%v" viewBox="0 0 %[1]v %[2]v">`, math.Ceil(width), math.Ceil(bottom+margin/2))
	head.add(`<title>%v</title>`, title)
	_, err := fmt.Fprintf(w, "%s<style>\n%s</style>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n%s</svg>\n", &head, asset("picture.css"), &body)
	return err
}

// legend explains the colours, and returns its width.
func (m *markup) legend(at point, figures bool) float64 {
	x := at.x
	say := func(text string) {
		m.add(`<text class="legend" x="%v" y="%v">%v</text>`, x, at.y, text)
		x += textWidth(text, 11) + 14
	}
	for _, key := range []struct {
		text   string
		colour rgb
	}{{"expanded", earlyColour.mix(lateColour, 0.5)}, {"still on OPEN", openColour}, {"solution", pathColour}} {
		m.add(`<rect x="%v" y="%v" width="12" height="12" rx="3" fill="%v"/>`, x, at.y-10, key.colour)
		x += 17
		say(key.text)
	}
	if figures {
		say("g: cost so far   h: estimate")
	}
	return x - at.x
}

// labelsCells reports whether an SVG grid shows g and h, for which algorithms
// side by side leave no room.
func (p *Picture) labelsCells() bool { return len(p.runs) == 1 }

// grid draws a recording on a grid, and returns the size.
func (m *markup) grid(p *Picture, r *recording) point {
	g := p.grid
	side, thickness, class := min(max(math.Floor(460/float64(g.Width)), 5), 24), 0.32, "plain"
	if p.labelsCells() {
		side, thickness, class = 52, 0.12, "labelled"
	}
	size := point{float64(g.Width), float64(g.Height)}.times(side)
	m.add(`<g class="%v"><g class="cells" transform="scale(%v)">`, class, side)
	for y := range g.Height {
		for x, width := 0, 0; x < g.Width; x += width {
			c := p.cellColour(r, x, y)
			for width = 1; x+width < g.Width && p.cellColour(r, x+width, y) == c; width++ {
			}
			m.add(`<rect x="%v" y="%v" width="%v" height="1" fill="%v"/>`, x, y, width, c)
		}
	}
	m.add(`</g>`)
	var rules, route strings.Builder
	for x := range g.Width + 1 {
		fmt.Fprintf(&rules, "M%g 0V%g", float64(x)*side, size.y)
	}
	for y := range g.Height + 1 {
		fmt.Fprintf(&rules, "M0 %gH%g", float64(y)*side, size.x)
	}
	at := func(cell int32) point { return g.centre(cell).times(side) }
	for _, cell := range r.path {
		fmt.Fprintf(&route, "%g,%g ", at(cell).x, at(cell).y)
	}
	m.add(`<path class="rules" d="%v"/>`, rules.String())
	m.add(`<polyline class="route" stroke-width="%v" points="%v"/>`, side*thickness, route.String())
	corner, radius := point{}, max(side*0.45, 7)
	if p.labelsCells() {
		corner, radius = point{-side/2 + 7, -side/2 + 7}, 7
		for cell, nodeStatus := range r.statuses() {
			m.cell(at(int32(cell)), side, nodeStatus)
		}
	}
	for _, cell := range g.goals {
		m.end(at(cell).add(corner), radius, "G", goalColour)
	}
	for _, cell := range g.starts {
		m.end(at(cell).add(corner), radius, "S", startColour)
	}
	m.add(`</g>`)
	return size
}

// cell writes g and h on a cell, and boxes one that is on the path.
func (m *markup) cell(centre point, side float64, nodeStatus nodeStatus) {
	if inner := side - 10; nodeStatus.onPath {
		m.add(`<rect class="step" x="%v" y="%v" width="%v" height="%[3]v" rx="7"/>`, centre.x-inner/2, centre.y-inner/2, inner)
	}
	switch {
	case nodeStatus.order == 0:
	case nodeStatus.h == noEstimate:
		m.add(`<text class="cell-g" x="%v" y="%v">g %v</text>`, centre.x, centre.y+4, cellCost(nodeStatus.g))
	default:
		m.add(`<text class="cell-g" x="%v" y="%v">g %v</text>`, centre.x, centre.y-1, cellCost(nodeStatus.g))
		m.add(`<text class="cell-h" x="%v" y="%v">h %v</text>`, centre.x, centre.y+12, cellCost(nodeStatus.h))
	}
}

// cellCost returns a cost in as few figures as fit a cell.
func cellCost(x float64) string {
	switch {
	case x >= 100:
		x = math.Round(x)
	case x >= 1:
		x = math.Round(x*10) / 10
	}
	return shortCost(x)
}
