package lua

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sextant/sextant/internal/text/lazy"
	"github.com/sextant/sextant/lua/internal/syntax"
)

// A Profiler finds where the time goes in the scripts that have it in their Options,
// which run a little slower for it. Its figures are for searches on one worker.
//
// A clock adds to the time that is due about once a millisecond, and the next line or
// callback to end or begin takes all of that.
type Profiler struct {
	due        atomic.Int64 // nanoseconds
	stop, done chan struct{}

	mu        sync.Mutex
	totals    Profile
	functions map[*syntax.Function]*FunctionTime
	lines     map[lineOfFile]*LineTime
}

type lineOfFile struct {
	file *syntax.File
	line int
}

// A Profile says where the time went. Its four durations add up to the whole.
type Profile struct {
	// Loading is the time of parsing scripts and running their top level, and Callbacks
	// that of their code after that, with the library's functions that it calls.
	Loading, Callbacks time.Duration
	// States is the time of giving callbacks their states and taking their results.
	States time.Duration
	// Search is the rest.
	Search time.Duration
	// Functions and Lines are in order of their own time, the longest first.
	Functions []FunctionTime
	Lines     []LineTime
}

// A FunctionTime is the time of a function's own lines, and the Total with the functions that it calls.
type FunctionTime struct {
	Name, File string
	Line       int
	Own, Total time.Duration
}

// A LineTime is the time of a line, without the script's functions that it calls.
type LineTime struct {
	File   string
	Line   int
	Source string
	Own    time.Duration
}

// StartProfiler returns a running Profiler. Stop must follow.
func StartProfiler() *Profiler {
	p := &Profiler{
		stop: make(chan struct{}), done: make(chan struct{}),
		functions: map[*syntax.Function]*FunctionTime{}, lines: map[lineOfFile]*LineTime{},
	}
	go p.keepTime(time.Now())
	return p
}

func (p *Profiler) keepTime(last time.Time) {
	defer close(p.done)
	ticker := time.NewTicker(time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			now := time.Now()
			p.due.Add(int64(now.Sub(last)))
			last = now
		case <-p.stop:
			return
		}
	}
}

// Stop ends the profile and returns it. It must be called only once. The scripts still work.
func (p *Profiler) Stop() Profile {
	close(p.stop)
	<-p.done
	p.settle(&p.totals.Search)
	p.mu.Lock()
	defer p.mu.Unlock()
	result := p.totals
	for _, f := range p.functions {
		result.Functions = append(result.Functions, *f)
	}
	for _, l := range p.lines {
		result.Lines = append(result.Lines, *l)
	}
	slices.SortFunc(result.Functions, func(a, b FunctionTime) int {
		return cmp.Or(cmp.Compare(b.Own, a.Own), cmp.Compare(b.Total, a.Total), cmp.Compare(a.File, b.File), a.Line-b.Line)
	})
	slices.SortFunc(result.Lines, func(a, b LineTime) int {
		return cmp.Or(cmp.Compare(b.Own, a.Own), cmp.Compare(a.File, b.File), a.Line-b.Line)
	})
	return result
}

// settle adds the time that is due to one of the totals.
func (p *Profiler) settle(total *time.Duration) {
	if p.due.Load() != 0 {
		p.mu.Lock()
		defer p.mu.Unlock()
		*total += time.Duration(p.due.Swap(0))
	}
}

// leaveSearch is called as a callback begins, and leaveStates as the script's code does
// and as the callback ends. A search that a script makes while it loads is part of loading.
func (p *Profiler) leaveSearch(in *instance) { p.settle(p.unlessLoading(in, &p.totals.Search)) }
func (p *Profiler) leaveStates(in *instance) { p.settle(p.unlessLoading(in, &p.totals.States)) }

func (p *Profiler) unlessLoading(in *instance, total *time.Duration) *time.Duration {
	if in.m.Loaded() {
		return total
	}
	return &p.totals.Loading
}

// attach must be called before the instance runs any code.
func (p *Profiler) attach(in *instance) {
	p.settle(&p.totals.Loading)
	sample := func() { p.sample(in) }
	in.vm.Probes.Due, in.vm.Probes.EndLine = &p.due, sample
	in.m.Sample = sample // a line that a limit stops never ends
}

// sample gives the time that is due to the running line, and to the calls in progress.
func (p *Profiler) sample(in *instance) {
	const deepest = 1000
	if p.due.Load() == 0 || in.nearestSite() == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	spent, depth := time.Duration(p.due.Swap(0)), 0
	*p.unlessLoading(in, &p.totals.Callbacks) += spent
	var counted []*syntax.Function
	for def, site := range in.vm.Levels() {
		if depth++; depth > deepest && counted != nil {
			break
		}
		if site == nil || slices.Contains(counted, def) {
			continue
		}
		if p.functions[def] == nil {
			p.functions[def] = &FunctionTime{Name: in.nameOf(def), File: def.Site.File.Name, Line: max(def.Site.Line, 1)}
		}
		if p.functions[def].Total += spent; counted == nil {
			p.functions[def].Own += spent
			p.lineAt(site).Own += spent
		}
		counted = append(counted, def)
	}
}

func (p *Profiler) lineAt(site *syntax.Site) *LineTime {
	at := lineOfFile{site.File, max(site.Line, 1)}
	if p.lines[at] == nil {
		p.lines[at] = &LineTime{File: at.file.Name, Line: at.line, Source: fmt.Sprintf("%.200s", strings.TrimSpace(at.file.Line(at.line)))}
	}
	return p.lines[at]
}

var functionName = lazy.Regexp(`\bfunction\s+([\w.:]+)|([\w.]+)\s*=\s*function\b`)

// nameOf returns the name that a function's first line gives it, or else its role.
func (in *instance) nameOf(def *syntax.Function) string {
	if def == def.Site.File.Main {
		return "(top level)"
	}
	line := def.Site.File.Line(def.Site.Line)
	if name := functionName().FindStringSubmatch(line); name != nil && strings.Count(line, "function") == 1 {
		return fmt.Sprintf("%.100s", name[1]+name[2])
	}
	for r, f := range in.functions {
		if f != nil && f.Def == def {
			return role(r).String()
		}
	}
	return "(unnamed)"
}
