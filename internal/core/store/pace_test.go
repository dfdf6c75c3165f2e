package store

import (
	"testing"
	"time"
)

// costs are the times of one step of a simulated search with two workers.
type costs struct {
	rules, own time.Duration // of the callbacks, and of the search itself
	handOver   time.Duration // more, for a step that a worker has prepared
}

// simulate runs a pace on a clock of its own, and returns the time that some steps take.
func (c costs) simulate(steps int) (now time.Duration) {
	const waking = 50 * time.Microsecond
	var p pace
	ready := 0
	for range steps {
		if p.step() && ready == 0 && now > 10*time.Millisecond && p.due(now) {
			ready = p.nextSize(2)
			busy := time.Duration(ready) * c.rules
			p.record(round{jobs: ready, made: ready, busy: busy, took: busy/2 + waking})
			now += busy/2 + waking
		}
		if now += c.own; ready == 0 {
			now += c.rules
			continue
		}
		ready--
		p.used++
		now += c.handOver
	}
	return now
}

func TestRoundsAreHeldWhereTheySaveTime(t *testing.T) {
	const steps, µs = 500_000, time.Microsecond
	for name, c := range map[string]costs{
		"slow rules":                    {rules: 20 * µs, own: µs, handOver: µs},
		"a search as slow as its rules": {rules: 20 * µs, own: 20 * µs, handOver: µs},
		"cheap rules, cheap hand-over":  {rules: 3 * µs, own: µs / 2, handOver: µs / 2},
		"cheap rules, dear hand-over":   {rules: 2 * µs, own: µs / 2, handOver: 3 * µs},
	} {
		best := steps * (c.own + min(c.rules, c.rules/2+c.handOver))
		if took := c.simulate(steps); took > best+best/10 {
			t.Errorf("%s: took %v, where the better of always and never takes %v", name, took, best)
		}
	}
}
