package store

import "time"

const (
	// A round should be long beside the time that waking the workers takes, and short
	// enough that little is wasted when the search ends or turns elsewhere.
	roundTime = 5 * time.Millisecond
	// These are for each worker: the jobs of a round, and the expansions kept for later.
	minJobs, maxJobs, maxReady = 2, 512, 4096
)

// A round is the record of one.
type round struct {
	jobs, made int           // the states given, and the expansions made of them and their successors
	busy, took time.Duration // the workers' times added up, and the time by the clock
}

// A pace decides when rounds are held and how large they are. Where they save no
// time, because few states are waiting or the search does not take them in the order
// foreseen, they become rare.
type pace struct {
	steps, wait int64 // the search's expansions, and the count before which no round is due
	backoff     int64
	size        int
	last        round
	judged      bool
	used        int // the workers' expansions that the search has used since the last round
}

// step counts an expansion, and reports whether a round may be held.
func (p *pace) step() bool {
	p.steps++
	return p.steps > p.wait
}

// postpone is for when there are no workers yet.
func (p *pace) postpone() { p.wait = p.steps + min(p.steps/16, 1024) }

// due judges the last round, once the search has come to a state that it did not
// cover, and reports whether the next should follow at once.
func (p *pace) due() bool {
	if p.judged || p.size == 0 {
		return true
	}
	p.judged = true
	useful := min(float64(p.used)/float64(max(p.last.made, 1)), 1)
	switch {
	case useful < 0.5 || p.last.took > 3*roundTime:
		p.size /= 2
	case useful > 0.7 && p.last.took < roundTime && p.last.jobs > p.size/2:
		p.size *= 2
	}
	if saved := useful*float64(p.last.busy) - float64(p.last.took); saved > 0 {
		p.backoff /= 2
		return true
	}
	p.backoff = min(2*p.backoff+1, p.steps/8)
	p.wait = p.steps + p.backoff
	return p.backoff == 0
}

// nextSize returns the number of jobs for a round.
func (p *pace) nextSize(workers int) int {
	p.size = min(max(p.size, minJobs*workers), maxJobs*workers)
	return p.size
}

func (p *pace) record(r round) {
	p.last, p.judged, p.used, p.wait = r, false, 0, p.steps+int64(r.made)*3/4
}
