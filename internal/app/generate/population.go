package generate

import (
	"math/rand/v2"
	"slices"

	"github.com/sextant/sextant/internal/core"
)

// A population holds the levels with the highest scores, no two of them alike.
type population struct {
	size    int
	layout  *layout
	members []*candidate // from the highest score down
}

// offer adds a level unless a better one is like it, and drops those that it beats.
// It reports whether it did. A tie goes to the newcomer, so that the search can
// cross a plateau, unless that has more pieces, so that levels do not fill with clutter.
func (p *population) offer(c *candidate) bool {
	if c.score < p.threshold() {
		return false
	}
	var others []*candidate
	for _, m := range p.members {
		if !p.alike(c, m) {
			others = append(others, m)
		} else if m.score > c.score || m.score == c.score && c.score > 0 && p.layout.count(m.chars) < p.layout.count(c.chars) {
			return false
		}
	}
	place := slices.IndexFunc(others, func(m *candidate) bool { return m.score <= c.score })
	if place < 0 {
		place = len(others)
	}
	others = slices.Insert(others, place, c)
	p.members = others[:min(len(others), p.size)]
	return true
}

// alike reports whether two levels look much the same, or are solved in much the same way.
func (p *population) alike(a, b *candidate) bool {
	return p.layout.alike(a.chars, b.chars) || similarSolutions(a.steps, b.steps)
}

// similarSolutions reports whether the steps with which two solutions both begin and both
// end make up more than three quarters of each.
func similarSolutions(a, b []string) bool {
	shorter, shared := min(len(a), len(b)), 0
	for shared < shorter && a[shared] == b[shared] {
		shared++
	}
	for i := 1; shared < shorter && a[len(a)-i] == b[len(b)-i]; i++ {
		shared++
	}
	return 4*shared > 3*max(len(a), len(b))
}

// threshold returns the score that a newcomer needs.
func (p *population) threshold() float64 {
	if len(p.members) < p.size {
		return 0
	}
	return p.members[p.size-1].score
}

func (p *population) best() float64 {
	if len(p.members) == 0 {
		return 0
	}
	return p.members[0].score
}

// pick returns the better of two members drawn at random.
func (p *population) pick(random *rand.Rand) *candidate {
	return p.members[min(random.IntN(len(p.members)), random.IntN(len(p.members)))]
}

// hardest returns up to n new levels that take some moves and cost enough, from the easiest up.
func (p *population) hardest(n int, minCost float64) (levels []Level) {
	for _, m := range p.members {
		if len(levels) < n && !m.given && len(m.Moves) > 0 && !core.Cheaper(m.Cost, minCost) {
			levels = append(levels, m.Level)
		}
	}
	slices.Reverse(levels)
	return levels
}
