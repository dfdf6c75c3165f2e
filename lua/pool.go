package lua

import (
	"runtime"
	"slices"
	"sync"

	"github.com/sextant/sextant/internal/core/limit"
)

// A pool keeps a script's instances between searches.
type pool struct {
	mu   sync.Mutex
	idle []*instance
	open map[*limit.Env][]*rules
}

// acquire returns an instance that is attached to env, and as good as new. If
// anyOwn is set, one that has served the same search will do as well.
func (s *Script) acquire(env *limit.Env, anyOwn bool) (*instance, error) {
	// An instance too large for this search may only have a large stack.
	if in := s.take(func(in *instance) bool { return in.asNew() || anyOwn && in.last == env }); in != nil && in.m.Attach(env) == nil {
		return in, nil
	}
	in, err := s.load(env, false)
	if err == nil && in.unplayable != nil {
		in.m.Detach()
		return nil, in.unplayable
	}
	return in, err
}

// take removes an idle instance that fits, or returns nil.
func (p *pool) take(fits func(*instance) bool) *instance {
	p.mu.Lock()
	defer p.mu.Unlock()
	i := slices.IndexFunc(p.idle, fits)
	if i < 0 {
		return nil
	}
	in := p.idle[i]
	p.idle = slices.Delete(p.idle, i, i+1)
	return in
}

// release keeps an instance. Of those that are not as new it keeps only the last,
// which may yet name the moves of its search.
func (p *pool) release(in *instance) {
	if in.last = nil; !in.asNew() {
		in.last = in.m.Env()
	}
	in.m.Detach()
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.idle = slices.DeleteFunc(p.idle, func(old *instance) bool { return !old.asNew() }); len(p.idle) < runtime.GOMAXPROCS(0) || !in.asNew() {
		p.idle = append(p.idle, in)
	}
}

// openRules returns the script's rules, for one goroutine of a search.
func (s *Script) openRules(env *limit.Env) *rules {
	r := &rules{script: s, model: &s.model.Model, env: env, account: limit.Account{Budget: env.Memory}}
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
	if r.release(); r.inner != nil {
		return
	}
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
	r = &rules{script: s, model: &s.model.Model, env: env, borrowed: true, account: limit.Account{Budget: env.Memory}}
	return r, r.release
}
