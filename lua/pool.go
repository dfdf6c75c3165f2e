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
	open map[*limit.Env]*rules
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

func (s *Script) newRules(env *limit.Env) *rules {
	return &rules{script: s, model: &s.model.Model, env: env, account: limit.Account{Budget: env.Memory}}
}

// openRules returns the script's rules for an env. That serves one goroutine at a
// time, so all who ask with the same one share the rules, and one load of the script.
func (s *Script) openRules(env *limit.Env) *rules {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.open == nil {
		s.open = map[*limit.Env]*rules{}
	}
	if s.open[env] == nil {
		s.open[env] = s.newRules(env)
	}
	s.open[env].users++
	return s.open[env]
}

// Close implements core.ByteRules.
func (r *rules) Close() {
	if r.users > 1 {
		r.users--
		return
	}
	if r.release(); r.users == 1 {
		r.users = 0
		r.script.mu.Lock()
		defer r.script.mu.Unlock()
		delete(r.script.open, r.env)
	}
}

func (r *rules) release() {
	if r.in != nil {
		r.script.release(r.in)
	}
	r.in = nil
	r.account.Close()
}

// borrow returns rules for naming moves or drawing states, which are those of the
// search if that is still open.
func (s *Script) borrow(env *limit.Env) (r *rules, done func()) {
	r = s.openRules(env)
	r.borrowed = r.users == 1
	return r, r.Close
}
