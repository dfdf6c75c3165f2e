package pattern

import (
	"errors"
	"fmt"
	"math"

	"github.com/sextant/sextant/internal/core/limit"
)

// Build returns table i.
func (p *Plan) Build(env *limit.Env, i int) (t *Table, err error) {
	account := &limit.Account{Budget: env.Memory}
	defer account.Close()
	task := fmt.Sprintf("building pattern database %d of %d", i+1, p.Len())
	advice := "smaller groups"
	if p.layout != nil {
		t, err = p.buildRanked(&backwardSearch[uint32]{plan: p, env: env, account: account, task: task}, p.ranking[i])
	} else {
		advice = "an abstraction that keeps less of the state"
		t, err = p.buildHashed(&backwardSearch[string]{plan: p, env: env, account: account, task: task}, i)
	}
	if memory, spent := errors.AsType[*limit.MemoryError](err); spent {
		memory.Advice = advice
	}
	return t, err
}

func (p *Plan) buildRanked(s *backwardSearch[uint32], r *ranking) (*Table, error) {
	if err := s.account.Take(3 * int64(r.size)); err != nil {
		return nil, err
	}
	// The workers ask only whether a state is settled, and a bit for each fits in a cache.
	levels, settled := make([]level, r.size), make([]uint64, r.size/64+1)
	isUnsettled := func(rank uint32) bool { return settled[rank/64]&(1<<(rank%64)) == 0 }
	s.total, s.sizeOf = int64(r.size), func(uint32) int64 { return 8 }
	s.settle = func(rank uint32, l level) bool {
		isNew := isUnsettled(rank)
		if isNew {
			levels[rank] = l
			settled[rank/64] |= 1 << (rank % 64)
		}
		return isNew
	}
	s.expand = func(w *worker[uint32], rank uint32) error {
		var here, there positions
		w.state = r.example(w.state, rank, &here)
		if err := w.predecessors(); err != nil {
			return err
		}
		for i, move := range w.batch.Moves {
			if !p.layout.locate(w.batch.State(i), &there) {
				return p.notArrangement(w.batch.State(i))
			}
			if before := r.rank(&there); isUnsettled(before) && !math.IsInf(move.Cost, 1) {
				if p.spec.Additive && !r.moved(&here, &there) {
					move.Cost = 0
				}
				w.record(before, move.Cost)
			}
		}
		return nil
	}
	var goal positions
	p.layout.locate(p.spec.Goal, &goal)
	costs, err := s.run(r.rank(&goal))
	if err != nil {
		return nil, err
	}
	t := &Table{cells: make([]byte, r.size)}
	bytes := t.quantize(costs)
	for rank, l := range levels {
		t.cells[rank] = bytes[l]
	}
	return t, nil
}

func (p *Plan) buildHashed(s *backwardSearch[string], function int) (*Table, error) {
	rules := p.spec.Open()
	goal, err := rules.Abstract(function, p.spec.Goal)
	rules.Close()
	if err != nil {
		return nil, err
	}
	levels := map[string]level{}
	s.keeps, s.sizeOf = true, func(state string) int64 { return int64(len(state)) + 64 }
	s.settle = func(state string, l level) bool {
		isNew := levels[state] == 0
		if isNew {
			levels[state] = l
		}
		return isNew
	}
	s.expand = func(w *worker[string], state string) error {
		w.state = append(w.state[:0], state...)
		if err := w.predecessors(); err != nil {
			return err
		}
		for i, move := range w.batch.Moves {
			if before := w.batch.State(i); levels[string(before)] == 0 && !math.IsInf(move.Cost, 1) {
				w.record(string(before), move.Cost)
			}
		}
		return nil
	}
	costs, err := s.run(string(goal))
	if err != nil {
		return nil, err
	}
	size := len(levels) + len(levels)/3 + 1
	t := &Table{cells: make([]byte, size), tags: make([]uint32, size)}
	bytes, done := t.quantize(costs), 0
	for state, l := range levels {
		if cell, tag := t.probe([]byte(state)); t.cells[cell] == 0 || bytes[l] < t.cells[cell] {
			t.cells[cell], t.tags[cell] = bytes[l], tag
		}
		if done++; done%chunk == 0 {
			if err := s.env.Interrupted(); err != nil {
				return nil, err
			}
		}
	}
	return t, nil
}
