package search

import (
	"errors"

	"github.com/sextant/sextant/internal/core/limit"
)

// IDA* remembers only its path, so in a small space with many cycles it would
// try more paths than anyone can wait for. A scout is a small A* that runs beside
// a long IDA*, at a fraction of its pace, until it outgrows a fixed allowance. It
// finishes first only in such a space.
type scout struct {
	run     *Run
	steps   int64
	retired bool
}

const (
	scoutAfter  = 1 << 16 // expansions
	scoutPace   = 64      // expansions for each of the scout's
	scoutStates = 1 << 18
	scoutBytes  = 16 << 20
)

// keepUp advances the scout beside a search.
func (s *scout) keepUp(beside *Run) error {
	n := (beside.meter.Expanded-scoutAfter)/scoutPace - s.steps
	if s.retired || n <= 0 || s.done() {
		return nil
	}
	s.steps += n
	var err error
	if s.run == nil {
		s.run = &Run{Settings: beside.Settings, model: beside.model, meter: beside.meter}
		s.run.Algorithm, s.run.account.Budget = AStar, beside.account.Budget
		err = s.run.begin()
	}
	if err == nil {
		err = s.run.engine.advance(int(n))
	}
	_, spent := errors.AsType[*limit.MemoryError](err)
	switch {
	case spent:
	case errors.Is(err, ErrNoPath):
		s.run.done, s.run.err = true, err
		return nil
	case err != nil || s.done():
		return err
	case s.run.graph.Len() < scoutStates && s.run.graph.Memory()+s.run.account.Held() < min(scoutBytes, beside.account.Budget.Limit/4):
		return nil
	}
	s.close()
	return nil
}

func (s *scout) done() bool { return s.run != nil && s.run.done }

// report ends a search with the scout's answer.
func (s *scout) report(to *Run) error {
	to.Answer, to.done = s.run.Answer, true
	return s.run.err
}

func (s *scout) close() {
	if s.run != nil {
		s.run.Close()
	}
	s.run, s.retired = nil, true
}
