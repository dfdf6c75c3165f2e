package store

import (
	"reflect"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/feature"
)

// This file gives each Graph its Features.

// Features adds nothing: a number that names a cell or a node says nothing about it.
func (*denseGraph) Features(core.ID, *feature.Set) error { return nil }

func (g *byteGraph) Features(id core.ID, out *feature.Set) error {
	state, key := g.states.at(id), g.keys.at(id)
	return g.features(&state, &key, out)
}

func (s *byteGenerator) features(state, key *[]byte, out *feature.Set) error {
	if s.describe == nil {
		out.Text(*state)
	} else {
		s.describe(*state, *key, out)
	}
	return nil
}

func (g *valueGraph[S, K]) Features(id core.ID, out *feature.Set) error {
	return g.features(g.states.At(id), g.keys.At(id), out)
}

// features prefers a key that has parts, since it leaves out what does not matter.
func (s *valueGenerator[S, K]) features(state *S, key *K, out *feature.Set) (err error) {
	defer Catch(&err)
	switch k := reflect.ValueOf(key).Elem(); {
	case s.Features != nil:
		s.Features(*state, func(fact uint64) {
			if err := s.meter.Poll(); err != nil {
				Fail(err)
			}
			out.Add(fact)
		})
	case k.Kind() == reflect.Struct, k.Kind() == reflect.Array:
		out.Value(k)
	default:
		out.Value(reflect.ValueOf(state).Elem())
	}
	return nil
}

func (p *parallelGraph[S, K]) Features(id core.ID, out *feature.Set) error {
	if s := p.successorAt(id); s != nil && s.facts != nil {
		out.Facts, out.Shape = append(out.Facts, s.facts...), s.shape
		return nil
	}
	return p.sharedGraph.Features(id, out)
}

// describe finds the facts of the successors that the graph does not hold.
func (w *worker[S, K]) describe(x *expansion[S, K]) error {
	before := cap(x.facts)
	for i := range x.successors {
		if s := &x.successors[i]; x.edges[s.index].To == core.None {
			w.set.Reset()
			if err := w.features(&s.state, &s.key, &w.set); err != nil {
				return err
			}
			x.facts = append(x.facts, w.set.Facts...)
			s.facts, s.shape = x.facts[len(x.facts)-len(w.set.Facts):], w.set.Shape
		}
	}
	return w.account.Take(int64(cap(x.facts)-before) * sizeOf[feature.Fact]())
}
