// Package novelty rates states by how seldom their facts have been seen.
//
// Searching first where there are new facts is due to Lipovetzky and Geffner (2012,
// 2017), and counting the facts to Rosa and Lipovetzky (2024). Here a state's rarity
// is the sum of 1/n over its facts, where n counts the states so far that had the fact.
package novelty

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/sextant/sextant/internal/core/feature"
	"github.com/sextant/sextant/internal/core/limit"
)

// Rarity is a state's rarity by three ways of counting. None is best for every puzzle.
type Rarity struct {
	// InShape counts among the states of the same shape. So after a fruit is eaten,
	// every place is new again.
	InShape uint64
	// Unordered does too, but takes the items of a list to be alike.
	Unordered uint64
	// InScene counts among those that also agree on the facts that seldom change. So
	// every place is new again after a block is pushed.
	InScene uint64
}

const (
	// The kinds of fact that make a scene change, between them, in at most this share of moves.
	sceneShare = 0.4
	// A state with more facts than this is a board, most of which stays as it began.
	maxSparseFacts = 32
)

// A Rater counts the facts of the states that it rates.
type Rater struct {
	account                     *limit.Account
	inShape, unordered, inScene counts
	start                       []feature.Fact

	moves   int                // that Observe has been shown,
	changes [feature.Kinds]int // and how many of them changed each kind of fact
	scenery uint64             // has a bit for each kind that makes a scene
}

// NewRater returns a rater that charges its tables to an account.
func NewRater(account *limit.Account) *Rater { return &Rater{account: account} }

// Rate counts the facts of a state, and returns its rarity. Only the states of one
// level, which may be any number, are counted together.
func (r *Rater) Rate(state *feature.Set, level uint64) (rarity Rarity, err error) {
	facts := state.Facts
	for _, c := range []*counts{&r.inShape, &r.unordered, &r.inScene} {
		if err := c.reserve(len(facts), r.account); err != nil {
			return rarity, err
		}
	}
	shape := feature.Mix(state.Shape, level)
	scene := shape
	for _, f := range facts {
		scene += f.ID * (r.scenery >> f.Kind & 1)
	}
	var unchanged []feature.Fact
	if r.start == nil {
		r.start = slices.Clone(facts)
	} else if len(facts) > maxSparseFacts {
		unchanged = r.start
	}
	for i, f := range facts {
		if i < len(unchanged) && f.ID == unchanged[i].ID {
			continue
		}
		rarity.InShape += r.inShape.add(shape ^ f.ID)
		rarity.Unordered += r.unordered.add(shape ^ f.Unordered)
		rarity.InScene += r.inScene.add(scene ^ f.ID)
	}
	return rarity, nil
}

// Observe learns from a move which kinds of fact seldom change.
func (r *Rater) Observe(from, to *feature.Set) {
	var difference [feature.Kinds]uint64
	for _, f := range from.Facts {
		difference[f.Kind] += f.ID
	}
	for _, f := range to.Facts {
		difference[f.Kind] -= f.ID
	}
	for kind, d := range difference {
		if d != 0 {
			r.changes[kind]++
		}
	}
	// A new choice makes every scene new, so it is made ever more seldom.
	if r.moves++; bits.OnesCount(uint(r.moves)) == 1 {
		r.chooseScenery()
	}
}

func (r *Rater) chooseScenery() {
	var kinds [feature.Kinds]int
	for kind := range kinds {
		kinds[kind] = kind
	}
	slices.SortStableFunc(kinds[:], func(a, b int) int { return cmp.Compare(r.changes[a], r.changes[b]) })
	r.scenery = 0
	left := int(sceneShare * float64(r.moves))
	for _, kind := range kinds {
		if left -= r.changes[kind]; left < 0 {
			break
		}
		r.scenery |= 1 << kind
	}
}
