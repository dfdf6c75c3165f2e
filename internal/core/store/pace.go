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
	// handOverTime is the least that it costs to pass an expansion from one core to another.
	// On some machines it costs several times as much, which only the clock can show.
	handOverTime = 400 * time.Nanosecond
	// minSample is the shortest wait that shows how fast the search is alone.
	minSample = time.Millisecond
)

// A round is the record of one.
type round struct {
	jobs, made int           // the states given, and the expansions made of them and their successors
	busy, took time.Duration // the workers' times added up, and the time by the clock
}

// A pace decides when rounds are held and how large they are. Where they save no
// time, because few states are waiting, the search does not take them in the order
// foreseen or the rules are cheap, they become rare.
type pace struct {
	steps   int64 // the search's expansions
	wait    int64 // no round is due before this many
	backoff int64 // the length of the last wait
	size    int
	alone   float64 // the nanoseconds that a step took during a recent wait

	// The latest wait, or the rounds since the last judgement, began at this step and time.
	began   int64
	beganAt time.Duration

	// These describe the rounds since the last judgement.
	unjudged     int
	first, total round
	used         int  // the workers' expansions that the search has committed
	paying       bool // the rounds before them saved time
}

// step counts an expansion, and reports whether the wait is over.
func (p *pace) step() bool {
	p.steps++
	return p.steps > p.wait
}

// postpone is for when there are no workers yet.
func (p *pace) postpone() { p.wait = p.steps + min(p.steps/16, 1024) }

// due reports whether to hold a round for a state that no worker has expanded.
func (p *pace) due(now time.Duration) bool {
	if p.unjudged == 0 {
		waited := now - p.beganAt
		if stepTime := p.lap(now); waited >= minSample {
			p.alone = stepTime
		}
		return true
	}
	if mostlyUsed := p.began + int64(p.total.made)*3/4; p.steps <= mostlyUsed {
		if p.paying && p.unjudged < maxUnjudged {
			return true
		}
		p.wait = mostlyUsed
		return false
	}
	p.judge(p.lap(now))
	return p.steps >= p.wait
}

// lap returns the nanoseconds for each step since it was last called.
func (p *pace) lap(now time.Duration) float64 {
	stepTime := float64(now-p.beganAt) / float64(max(p.steps-p.began, 1))
	p.began, p.beganAt = p.steps, now
	return stepTime
}

// judge sets the size and the wait by what the latest rounds were worth.
func (p *pace) judge(stepTime float64) {
	useful := min(float64(p.used)/float64(max(p.total.made, 1)), 1)
	switch {
	case useful < 0.5 || p.first.took > 3*roundTime:
		p.size /= 2
	case useful > 0.7 && p.first.took < roundTime && p.first.jobs > p.size/2:
		p.size *= 2
	}
	spent := p.total.took + time.Duration(p.total.made)*handOverTime
	// Alone, a step takes at least most of what a worker spends on it. A search that beats
	// that need never wait to be timed; for any other, an old timing counts for less and less.
	alone := max(p.alone, 0.8*float64(p.total.busy)/float64(max(p.total.made, 1)))
	if p.paying = useful*float64(p.total.busy) > float64(spent) && stepTime < alone; p.paying {
		p.backoff, p.alone = p.backoff/2, 0.95*p.alone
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
		p.first, p.total = r, round{}
	}
	p.total = round{p.total.jobs + r.jobs, p.total.made + r.made, p.total.busy + r.busy, p.total.took + r.took}
}
