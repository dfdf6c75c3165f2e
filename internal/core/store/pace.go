package store

import "time"

const (
	// A round should be long beside the time that waking the workers takes, and short
	// enough that little is wasted when the search ends or turns elsewhere.
	roundTime = 8 * time.Millisecond
	// These are for each worker: the jobs of a round, and the expansions kept for later.
	minJobs, maxJobs, maxReady = 2, 512, 4096
	// New states may go ahead of those that a round has expanded, as when a search comes
	// to its next cost. So this many rounds may begin before the first has been used up.
	maxUnjudged = 3
	// handOverTime is about what it costs to pass an expansion from one core to another.
	handOverTime = 400 * time.Nanosecond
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
	steps   int64 // the search's expansions
	wait    int64 // no round is due before this many
	backoff int64 // the length of the last wait
	size    int

	// These describe the rounds since the last judgement.
	unjudged     int
	first, total round
	began        int64 // in steps
	used         int   // the workers' expansions that the search has committed
	paying       bool  // the rounds before them saved time
}

// step counts an expansion, and reports whether the wait is over.
func (p *pace) step() bool {
	p.steps++
	return p.steps > p.wait
}

// postpone is for when there are no workers yet.
func (p *pace) postpone() { p.wait = p.steps + min(p.steps/16, 1024) }

// due reports whether to hold a round for a state that no worker has expanded.
func (p *pace) due() bool {
	if p.unjudged == 0 {
		return true
	}
	if mostlyUsed := p.began + int64(p.total.made)*3/4; p.steps <= mostlyUsed {
		if p.paying && p.unjudged < maxUnjudged {
			return true
		}
		p.wait = mostlyUsed
		return false
	}
	p.judge()
	return p.steps >= p.wait
}

// judge sets the size and the wait by what the latest rounds were worth.
func (p *pace) judge() {
	useful := min(float64(p.used)/float64(max(p.total.made, 1)), 1)
	switch {
	case useful < 0.5 || p.first.took > 3*roundTime:
		p.size /= 2
	case useful > 0.7 && p.first.took < roundTime && p.first.jobs > p.size/2:
		p.size *= 2
	}
	spent := p.total.took + time.Duration(p.total.made)*handOverTime
	if p.paying = useful*float64(p.total.busy) > float64(spent); p.paying {
		p.backoff /= 2
	} else {
		p.backoff = min(2*p.backoff+1, p.steps/8)
		p.wait = p.steps + p.backoff
	}
	p.unjudged, p.used = 0, 0
}

// nextSize returns the number of jobs for a round.
func (p *pace) nextSize(workers int) int {
	p.size = min(max(p.size, minJobs*workers), maxJobs*workers)
	return p.size
}

func (p *pace) record(r round) {
	if p.unjudged++; p.unjudged == 1 {
		p.first, p.total, p.began = r, round{}, p.steps
	}
	p.total = round{p.total.jobs + r.jobs, p.total.made + r.made, p.total.busy + r.busy, p.total.took + r.took}
}
