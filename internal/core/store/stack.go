package store

import (
	"bytes"
	"cmp"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
)

// OpenStack returns an empty Stack that works under the meter's limits.
func OpenStack(m *core.Model, meter *limit.Meter) (core.Stack, error) {
	switch {
	case m.Dense != nil:
		return denseCallbacks(m.Dense).OpenStack(m, meter), nil
	case m.Values != nil:
		return m.Values.OpenStack(m, meter), nil
	}
	s := new(byteStack)
	return s, s.open(m, meter)
}

// denseCallbacks presents dense rules to one goroutine as if written in Go.
func denseCallbacks(d *core.Dense) *Callbacks[core.ID, core.ID] {
	var edges []core.Edge
	return &Callbacks[core.ID, core.ID]{Goal: d.Rules.Goal, Heuristic: d.Rules.Heuristic, Successors: func(id core.ID, emit func(core.ID, float64)) {
		edges = d.Rules.Successors(id, edges[:0])
		for _, e := range edges {
			emit(e.To, e.Cost)
		}
	}}
}

// valueStack keeps its states in the list that emit adds to.
type valueStack[S any, K comparable] struct{ valueGenerator[S, K] }

func (c *Callbacks[S, K]) OpenStack(m *core.Model, meter *limit.Meter) core.Stack {
	s := new(valueStack[S, K])
	s.init(c, m, meter)
	return s
}

func (s *valueStack[S, K]) Push(state core.State, out []core.Child) ([]core.Child, error) {
	s.out = s.out[:len(out)]
	s.emit(Value[S](state), 0)
	return s.Expand(-1, -1, out)
}

// Expand is given -1 by Push, which has emitted the state itself. A function for the
// part that they share would cost IDA* a thirtieth of its time.
func (s *valueStack[S, K]) Expand(at, parent int, out []core.Child) (_ []core.Child, err error) {
	if at >= 0 {
		s.out = s.out[:len(out)]
		s.Successors(s.out[at].state, s.emit)
	}
	first, states := len(out), s.out
	if len(states) > cap(out) {
		if out, err = Grow(s.meter, &s.account, out, len(states)-first); err != nil {
			return out, err
		}
	}
	out = out[:len(states)]
	for i := first; i < len(out); i++ {
		e := &states[i]
		child := &out[i]
		child.Cost, child.H, child.Back = e.cost, 0, parent >= 0 && e.key == states[parent].key
		if !child.Back && s.Heuristic != nil {
			if err := s.meter.Poll(); err != nil {
				return out[:first], err
			}
			child.H = s.Heuristic(e.state)
		}
	}
	return out, nil
}

func (s *valueStack[S, K]) Goal(at int) (bool, error) { return s.Callbacks.Goal(s.out[at].state), nil }
func (s *valueStack[S, K]) Same(a, b int) bool        { return s.out[a].key == s.out[b].key }
func (s *valueStack[S, K]) Hash(at int) uint64        { return s.hasher.hash(&s.out[at].key) }
func (s *valueStack[S, K]) State(at int) core.State   { return s.out[at].state }

// byteStack lays each state end to end with its key, if there is one.
type byteStack struct {
	byteGenerator
	bytes []byte
	spans []stackSpan
}

// The state is bytes[begin:stateEnd], and the key bytes[keyBegin:end].
type stackSpan struct{ begin, stateEnd, keyBegin, end int }

func (s *byteStack) state(at int) []byte { return s.bytes[s.spans[at].begin:s.spans[at].stateEnd] }
func (s *byteStack) keyAt(at int) []byte { return s.bytes[s.spans[at].keyBegin:s.spans[at].end] }

func (s *byteStack) Goal(at int) (bool, error) { return s.isGoal(s.state(at)) }
func (s *byteStack) Same(a, b int) bool        { return bytes.Equal(s.keyAt(a), s.keyAt(b)) }
func (s *byteStack) Hash(at int) uint64        { return hashBytes(s.keyAt(at)) }
func (s *byteStack) State(at int) core.State   { return string(s.state(at)) }

func (s *byteStack) Push(state core.State, out []core.Child) ([]core.Child, error) {
	b := []byte(state.(string))
	key, err := s.key(b)
	if err != nil {
		return out, err
	}
	states := core.Batch{Bytes: b, Moves: []core.BatchMove{{End: len(b)}}}
	keys := core.Batch{Bytes: key, Moves: []core.BatchMove{{End: len(key)}}}
	return s.children(&states, &keys, -1, out)
}

func (s *byteStack) Expand(at, parent int, out []core.Child) ([]core.Child, error) {
	keys, err := s.generate(s.state(at), false)
	if err != nil {
		return out, err
	}
	return s.children(&s.batch, keys, parent, out)
}

func (s *byteStack) children(states, keys *core.Batch, parent int, out []core.Child) (_ []core.Child, err error) {
	end, n := 0, len(states.Moves)
	if len(out) > 0 {
		end = s.spans[len(out)-1].end
	}
	s.bytes, s.spans = s.bytes[:end], s.spans[:len(out)]
	if size := len(states.Bytes) + len(keys.Bytes); end+size > cap(s.bytes) || len(out)+n > min(cap(out), cap(s.spans)) {
		var errs [3]error
		s.bytes, errs[0] = Grow(s.meter, &s.account, s.bytes, size)
		s.spans, errs[1] = Grow(s.meter, &s.account, s.spans, n)
		out, errs[2] = Grow(s.meter, &s.account, out, n)
		if err := cmp.Or(errs[:]...); err != nil {
			return out, err
		}
	}
	for i, move := range states.Moves {
		state, key := states.State(i), keys.State(i)
		span := stackSpan{begin: len(s.bytes), keyBegin: len(s.bytes)}
		s.bytes = append(s.bytes, state...)
		span.stateEnd = len(s.bytes)
		if s.keyed {
			span.keyBegin, s.bytes = len(s.bytes), append(s.bytes, key...)
		}
		span.end = len(s.bytes)
		s.spans = append(s.spans, span)

		child := core.Child{Cost: move.Cost, Back: parent >= 0 && bytes.Equal(key, s.keyAt(parent))}
		if !child.Back && s.estimates {
			if err = s.meter.Poll(); err == nil {
				child.H, err = s.rules.Heuristic(state)
			}
			if err != nil {
				return out, err
			}
		}
		out = append(out, child)
	}
	return out, nil
}
