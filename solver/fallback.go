package solver

import (
	"context"
	"errors"

	"github.com/sextant/sextant/internal/core/limit"
)

// IDA* remembers only its path, so in a small space with many cycles it would
// try more paths than anyone can wait for. A fallbackAStar runs beside a long
// IDA*, at a fraction of its speed, until it outgrows a fixed allowance. It
// finishes first only in such a space.
type fallbackAStar struct {
	run       *run
	steps     int64
	abandoned bool
}

const (
	fallbackAfter  = 1 << 16 // expansions
	fallbackRatio  = 64      // expansions for each of the fallback's
	fallbackStates = 1 << 18
	fallbackBytes  = 16 << 20
)

// catchUp advances the fallback of a search.
func (c *fallbackAStar) catchUp(beside *run) error {
	n := (beside.meter.Total()-fallbackAfter)/fallbackRatio - c.steps
	if c.abandoned || n <= 0 || c.done() {
		return nil
	}
	c.steps += n
	if c.run == nil {
		c.run = newRun(beside.model, beside.meter.Env.Child(limit.Limits{}), Options{Algorithm: AStar, Weight: beside.Weight, MaxCost: beside.MaxCost})
		c.run.work(context.Background(), c.run.start)
	}
	r := c.run
	r.work(context.Background(), func() error { return r.searcher.advance(int(n)) })
	switch _, spent := errors.AsType[*limit.MemoryError](r.err); {
	case spent:
	case errors.Is(r.err, ErrNoPath):
		return nil
	case r.done:
		return r.err
	case r.graph.Len() < fallbackStates && r.graph.Memory()+r.account.Held() < min(fallbackBytes, beside.account.Budget.Limit/4):
		return nil
	}
	c.close()
	return nil
}

func (c *fallbackAStar) done() bool { return c.run != nil && c.run.done }

// finish ends a search with the fallback's answer.
func (c *fallbackAStar) finish(r *run) error {
	r.path, r.factor, r.lowerBound, r.done = c.run.path, c.run.factor, c.run.lowerBound, true
	return c.run.err
}

func (c *fallbackAStar) close() {
	if c.run != nil {
		c.run.close()
	}
	c.run, c.abandoned = nil, true
}
