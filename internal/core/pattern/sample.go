package pattern

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/store"
)

// Test takes this many walks from the goal, of this many moves.
const walks, walkLength = 20, 100

// A sampler holds real moves against those that the tables are built from.
type sampler struct {
	*Plan
	rules Rules
	env   *limit.Env
}

// Test looks for a real move that would make the heuristic overestimate. The
// sample is the same in every run. Passing is no proof.
func (p *Plan) Test(env *limit.Env) (err error) {
	defer store.Catch(&err)
	s := sampler{p, p.spec.Open(), env}
	defer s.rules.Close()
	random := rand.New(rand.NewPCG(1, 1))
	for range walks {
		state := p.spec.Goal
		for range walkLength {
			before, err := s.testNeighbours(state)
			if err != nil {
				return err
			}
			if len(before) == 0 {
				break
			}
			state = before[random.IntN(len(before))]
		}
	}
	return nil
}

// testNeighbours tests the moves from and to a state, and returns where the latter come from.
func (s sampler) testNeighbours(state []byte) (before [][]byte, err error) {
	var from, to core.Batch
	if err := s.rules.Successors(state, &from); err != nil {
		return nil, err
	}
	if err := s.rules.Predecessors(state, &to); err != nil {
		return nil, err
	}
	for i, move := range to.Moves {
		if err := s.test(to.State(i), state, move.Cost); err != nil {
			return nil, err
		}
		if !math.IsInf(move.Cost, 1) {
			before = append(before, to.State(i))
		}
	}
	for i, move := range from.Moves {
		if err := s.test(state, from.State(i), move.Cost); err != nil {
			return nil, err
		}
	}
	return before, nil
}

func (s sampler) test(from, to []byte, cost float64) error {
	if err := s.env.Interrupted(); err != nil || math.IsInf(cost, 1) {
		return err
	}
	charged := -1
	for i := range s.Len() {
		price, err := s.tableCost(i, from, to)
		switch {
		case err != nil:
			return err
		case core.Cheaper(cost, price):
			return s.mismatch(i, from, to, cost, price)
		case price > 0 && s.spec.Additive && charged >= 0:
			return fmt.Errorf("the move from %s to %s is charged to both %s %d and %[3]s %[5]d, so their sum could overestimate; "+
				"take the maximum instead of adding them", s.spec.Label(from), s.spec.Label(to), s.noun(), charged+1, i+1)
		case price > 0:
			charged = i
		}
	}
	return nil
}

func (s sampler) noun() string {
	if s.layout != nil {
		return "group"
	}
	return "abstraction"
}

func (s sampler) mismatch(i int, from, to []byte, cost, price float64) error {
	fault := fmt.Sprintf("costs %v, but %v", cost, price)
	if math.IsInf(price, 1) {
		fault = "is missing"
	}
	rule := "moves must treat the values outside a group alike"
	if s.layout == nil {
		rule = "an abstract state must have every move of the states that it stands for"
	}
	return fmt.Errorf("the move from %s to %s %s in the table of %s %d, which could then overestimate; %s, and predecessors must mirror successors",
		s.spec.Label(from), s.spec.Label(to), fault, s.noun(), i+1, rule)
}

// tableCost returns what table i would take a real move to cost.
func (s sampler) tableCost(i int, from, to []byte) (float64, error) {
	want, _, err := s.abstract(i, from)
	if err != nil {
		return 0, err
	}
	key, example, err := s.abstract(i, to)
	if err != nil || bytes.Equal(key, want) {
		return 0, err
	}
	var batch core.Batch
	if err := s.rules.Predecessors(example, &batch); err != nil {
		return 0, err
	}
	price := math.Inf(1)
	for j, move := range batch.Moves {
		if key = batch.State(j); s.layout != nil {
			if key, _, err = s.abstract(i, key); err != nil {
				return 0, err
			}
		}
		if bytes.Equal(key, want) {
			price = min(price, move.Cost)
		}
	}
	if s.layout != nil && s.spec.Additive && !math.IsInf(price, 1) {
		var a, b positions
		s.layout.locate(from, &a)
		if s.layout.locate(to, &b); !s.ranking[i].moved(&a, &b) {
			return 0, nil
		}
	}
	return price, nil
}

// abstract returns what identifies a state in table i, and the state that the
// rules are shown in its place.
func (s sampler) abstract(i int, state []byte) (key, example []byte, err error) {
	if s.layout == nil {
		key, err = s.rules.Abstract(i, state)
		key = slices.Clone(key)
		return key, key, err
	}
	var at positions
	if !s.layout.locate(state, &at) {
		return nil, nil, s.notArrangement(state)
	}
	rank := s.ranking[i].rank(&at)
	return binary.LittleEndian.AppendUint32(nil, rank), s.ranking[i].example(nil, rank, &at), nil
}
