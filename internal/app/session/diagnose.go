package session

import (
	"errors"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/solver"
)

// diagnose warns of mistakes in c.puzzle's script that may lie behind how its search ended.
func (c *call) diagnose(r result, err error) {
	c.stopProfile()
	diagnose := c.puzzle.Model().Diagnose
	_, faulty := errors.AsType[*lua.Error](err)
	q := core.Inquiry{Unsolvable: errors.Is(err, solver.ErrNoPath)}
	if err == nil {
		q.Path = r.Path
	}
	if diagnose == nil || c.quiet || q.Path == nil && !q.Unsolvable && !faulty {
		return
	}
	ctx, cancel := c.untilTimeout()
	defer cancel()
	meter := limit.NewMeter(limit.Limits{MaxMemory: c.options.MaxMemory})
	defer meter.Stop()
	if meter.Start(ctx) == nil {
		c.warn(diagnose(&meter.Env, q).All()...)
	}
}
