package lua

import (
	"runtime"
	"slices"
	"sync"

	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/lua/internal/rt"
)

// A pool keeps a script's instances between searches.
type pool struct {
	mu      sync.Mutex
	idle    []*instance
	open    map[*limit.Env][]*rules
	learned *lessons
}

// Lessons are what compiled code has found that it must not do. They never
// change: a new lesson replaces them, and with them the instances.
type lessons struct {
	changing []string // fields that are not constants after all
	demoted  [roles]*Callback
}

// maxChanging bounds the reloads that a script can cause.
const maxChanging = 8

func (p *pool) lessons() *lessons {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.learned == nil {
		p.learned = new(lessons)
	}
	return p.learned
}

// learn records why a callback must be run again.
func (s *Script) learn(r role, retry *rt.Retry) {
	s.mu.Lock()
	defer s.mu.Unlock()
	next := *s.learned
	if retry.Field != "" {
		next.changing = append(slices.Clone(next.changing), retry.Field)
	} else {
		c := *s.callbacks[r]
		if c.Compiled, c.Reason = false, retry.Reason; retry.Site != nil {
			c.File, c.Line = retry.Site.File.Name, retry.Site.Line
		}
		next.demoted[r] = &c
	}
	s.learned, s.idle = &next, nil
}

// acquire returns an instance that is attached to env.
func (s *Script) acquire(env *limit.Env) (*instance, error) {
	var in *instance
	s.mu.Lock()
	if last := len(s.idle) - 1; last >= 0 {
		in, s.idle = s.idle[last], slices.Delete(s.idle, last, last+1)
	}
	s.mu.Unlock()
	// An instance too large for this search may only be full of old caches.
	if in != nil && in.m.Attach(env) == nil {
		return in, nil
	}
	in, err := s.load(env, false)
	if err == nil && in.unplayable != nil {
		in.m.Detach()
		return nil, in.unplayable
	}
	return in, err
}

func (p *pool) release(in *instance) {
	in.m.Detach()
	p.mu.Lock()
	defer p.mu.Unlock()
	if in.lessons == p.learned && len(p.idle) < runtime.GOMAXPROCS(0) {
		p.idle = append(p.idle, in)
	}
}

// openRules returns the script's rules, for one goroutine of a search.
func (s *Script) openRules(env *limit.Env) *rules {
	r := &rules{script: s, env: env, account: limit.Account{Budget: env.Memory}}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.open == nil {
		s.open = map[*limit.Env][]*rules{}
	}
	s.open[env] = append(s.open[env], r)
	return r
}

// Close implements core.ByteRules.
func (r *rules) Close() {
	s := r.script
	r.release()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.open[r.env] = slices.DeleteFunc(s.open[r.env], func(o *rules) bool { return o == r }); len(s.open[r.env]) == 0 {
		delete(s.open, r.env)
	}
}

func (r *rules) release() {
	if r.in != nil {
		r.script.release(r.in)
	}
	r.in = nil
	r.account.Close()
}

// borrow returns rules for naming moves or drawing states. A search on one
// goroutine lends its own, which spares it a second load.
func (s *Script) borrow(env *limit.Env) (r *rules, done func()) {
	s.mu.Lock()
	if open := s.open[env]; len(open) == 1 {
		r = open[0]
	}
	s.mu.Unlock()
	if r != nil {
		return r, func() {}
	}
	r = &rules{script: s, env: env, account: limit.Account{Budget: env.Memory}}
	return r, r.release
}
