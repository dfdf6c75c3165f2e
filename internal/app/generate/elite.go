package generate

import (
	"math/rand/v2"
	"slices"

	"github.com/sextant/sextant/internal/core"
)

// An elite holds the levels with the highest scores, no two of them alike.
type elite struct {
	size    int
	layout  *layout
	members []*candidate // from the highest score down
}

// offer adds a level unless a better one is like it, and drops those that it beats.
// It reports whether it did. A tie goes to the newcomer, so that the search can
// cross a plateau, unless that has more pieces, so that levels do not fill with clutter.
func (e *elite) offer(c *candidate) bool {
	if c.score < e.bar() {
		return false
	}
	var others []*candidate
	for _, m := range e.members {
		if !e.alike(c, m) {
			others = append(others, m)
		} else if m.score > c.score || m.score == c.score && c.score > 0 && e.layout.count(m.chars) < e.layout.count(c.chars) {
			return false
		}
	}
	place := slices.IndexFunc(others, func(m *candidate) bool { return m.score <= c.score })
	if place < 0 {
		place = len(others)
	}
	others = slices.Insert(others, place, c)
	e.members = others[:min(len(others), e.size)]
	return true
}

// alike reports whether two levels look much the same, or are solved in much the same way.
func (e *elite) alike(a, b *candidate) bool {
	return e.layout.alike(a.chars, b.chars) || sameIdea(a.steps, b.steps)
}

// sameIdea reports whether the steps with which two solutions both begin and both
// end make up more than three quarters of each.
func sameIdea(a, b []string) bool {
	shorter, shared := min(len(a), len(b)), 0
	for shared < shorter && a[shared] == b[shared] {
		shared++
	}
	for i := 1; shared < shorter && a[len(a)-i] == b[len(b)-i]; i++ {
		shared++
	}
	return 4*shared > 3*max(len(a), len(b))
}

// bar returns the score that a newcomer needs.
func (e *elite) bar() float64 {
	if len(e.members) < e.size {
		return 0
	}
	return e.members[e.size-1].score
}

func (e *elite) best() float64 {
	if len(e.members) == 0 {
		return 0
	}
	return e.members[0].score
}

// pick returns the better of two members drawn at random.
func (e *elite) pick(random *rand.Rand) *candidate {
	return e.members[min(random.IntN(len(e.members)), random.IntN(len(e.members)))]
}

// hardest returns up to n new levels that take some moves and cost enough, from the easiest up.
func (e *elite) hardest(n int, minCost float64) (levels []Level) {
	for _, m := range e.members {
		if len(levels) < n && !m.given && len(m.Moves) > 0 && !core.Cheaper(m.Cost, minCost) {
			levels = append(levels, m.Level)
		}
	}
	slices.Reverse(levels)
	return levels
}
