package lua

import (
	"cmp"
	"fmt"
	"runtime"
	"sync"
	"weak"

	"github.com/sextant/sextant/internal/core/limit"
)

// A pool keeps a script's instances between searches.
type pool struct {
	mu sync.Mutex
	// One instance that is as good as new is always kept. The others, which
	// concurrent callers needed, go to the garbage collector once they lie unused.
	idle   *instance
	spares sync.Pool
	// changed is an instance that may yet name the moves of the search that changed
	// it. It is kept no longer than that search is.
	changed   *instance
	changedBy weak.Pointer[limit.Env]

	open map[*limit.Env]*rules
}

// acquire returns an instance that is attached to env, and as good as new. If
// anyOwn is set, one that has served the same search will do as well.
func (s *Script) acquire(env *limit.Env, anyOwn bool) (*instance, error) {
	var given []reply
	in, asNew := s.take(env, anyOwn)
	// An instance too large for this search may only have a large stack.
	if in != nil && in.m.Attach(env) == nil {
		if asNew {
			given = in.asked.askAgain()
		}
		if given == nil {
			return in, nil
		}
		in.m.Detach()
	}
	in, err := s.load(env, false, given...)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(in.unplayable, s.checkCallbacks(in)); err != nil {
		in.m.Detach()
		return nil, err
	}
	return in, nil
}

// checkCallbacks refuses a load that lacks one of the first load's callbacks, since
// searches are set up to call it.
func (s *Script) checkCallbacks(in *instance) error {
	for r, c := range s.callbacks {
		if c != nil && in.functions[r] == nil {
			return &Error{File: c.File, Line: c.Line, Message: fmt.Sprintf(
				"the puzzle no longer has the function '%s', because a function of the host has given another answer; load the script again", c.Name)}
		}
	}
	return nil
}

// take removes an instance from the pool, or returns nil.
func (p *pool) take(env *limit.Env, anyOwn bool) (in *instance, asNew bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case anyOwn && p.changed != nil && p.changedBy.Value() == env:
		in, p.changed = p.changed, nil
		return in, false
	case p.idle != nil:
		in, p.idle = p.idle, nil
	default:
		in, _ = p.spares.Get().(*instance)
	}
	return in, true
}

// release detaches an instance, and keeps it if it can serve again.
func (p *pool) release(in *instance) {
	env := in.m.Env()
	if in.m.Detach(); in.midway { // a host's function has panicked
		return
	}
	in.codec.Forget()
	asNew := in.m.Unchanged() && in.asked.complete()
	if asNew {
		in.m.Reset()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case !asNew:
		if p.changed = in; p.changedBy.Value() != env {
			p.changedBy = weak.Make(env)
			runtime.AddCleanup(env, p.forget, p.changedBy)
		}
	case p.idle == nil:
		p.idle = in
	default:
		p.spares.Put(in)
	}
}

// forget drops the instance that a search changed.
func (p *pool) forget(search weak.Pointer[limit.Env]) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.changedBy == search {
		p.changed = nil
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
