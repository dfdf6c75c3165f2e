package lua

import (
	"fmt"
	"hash/maphash"
	"slices"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/lua/internal/codec"
	"github.com/sextant/sextant/lua/internal/value"
)

// comparedRoles must answer alike whatever was asked before. A key need not, since
// it may number the states as it meets them.
var comparedRoles = [...]role{successors, goal, heuristic}

// An exchange is a state, and a hash of what each of comparedRoles said about it.
type exchange struct {
	state string
	said  [len(comparedRoles)]uint64
	// next has the hashes of the successors in order, and nameless covers all else that was said.
	next     []uint64
	nameless uint64
}

// exchange asks about a state.
func (p *sampler) exchange(seed maphash.Seed, state string) (x exchange, a answer) {
	x.state, a = state, p.ask(state)
	for i, r := range comparedRoles {
		x.said[i] = maphash.String(seed, a.parts[r])
	}
	for _, next := range a.next {
		x.next = append(x.next, maphash.String(seed, next))
	}
	x.nameless = maphash.String(seed, fmt.Sprintf("%t %s %.10g", a.isGoal, a.parts[heuristic], a.costs))
	return x, a
}

// findHiddenState looks for a state about which the callbacks' answer depends on their
// earlier calls. It asks about a sample in one order, then on a new instance in the
// reverse order, and then about each state on an instance that nothing has changed.
// A cache or a scratch table makes no difference to any of those.
func (s *Script) findHiddenState(env *limit.Env, path []core.State, e effort, d *core.Diagnosis) {
	p := newSampler(s.twin(nil), env, e)
	if p == nil {
		return
	}
	defer p.close()
	seed := maphash.MakeSeed()
	var first []exchange
	record := func(state string) []string {
		x, a := p.exchange(seed, state)
		if a.err == nil {
			first = append(first, x)
		}
		return a.next
	}
	p.walk(nil, record)
	p.left = e.polls
	for _, state := range path {
		if !p.spent() {
			record(state.(string))
		}
	}
	if p.stopped || p.rules.in.m.Effects.Done&(value.Stored|value.Resumed) == 0 {
		return
	}
	changed := ""
	if site := p.rules.in.m.Effects.FirstStore; site != nil {
		changed = fmt.Sprintf(" (the first change is at %s:%d)", site.File.Name, site.Line)
	}
	for _, alone := range []bool{false, true} {
		slices.Reverse(first)
		if p.left = e.loadPolls; p.stopped || !p.reload() {
			break
		}
		p.left = e.polls
		for _, was := range first {
			if p.spent() || alone && p.rules.in.m.Effects.Done != 0 && !p.reload() {
				break
			}
			// A failure proves nothing: the state may name something that an earlier call made.
			now, a := p.exchange(seed, was.state)
			for i, r := range comparedRoles {
				if a.err == nil && now.said[i] != was.said[i] {
					if p.numbersStates(seed, first) {
						d.Warnings = append(d.Warnings, "the script numbers its states as it meets them"+changed+"; a search is none the worse, but 'show' and "+
							"each command at the prompt get a new load, which does not know the numbers, so emit the state itself and number it in 'key'")
						return
					}
					d.At, d.HiddenState = was.state, fmt.Sprintf("the answer of '%s' for %s depends on a variable outside the state, which earlier calls change%s; "+
						"a search visits states in any order, so keep that variable in the state", r, label([]byte(was.state)), changed)
					return
				}
			}
		}
	}
}

// numbersStates reports whether the script only numbers its states as it meets them.
// If so, a walk in another order finds the same puzzle under other numbers.
func (p *sampler) numbersStates(seed maphash.Seed, earlier []exchange) bool {
	if p.left = p.loadPolls; !p.reload() {
		return false
	}
	said := map[uint64]exchange{}
	for _, x := range earlier {
		said[maphash.String(seed, x.state)] = x
	}
	var waiting []string
	newNames, oldNames, renamed := map[uint64]string{}, map[string]uint64{}, false
	match := func(old uint64, state string) bool {
		if name, known := newNames[old]; known {
			return name == state
		}
		_, taken := oldNames[state]
		newNames[old], oldNames[state], waiting = state, old, append(waiting, state)
		renamed = renamed || old != maphash.String(seed, state)
		_, isNumber := codec.Plain(state, false).(float64)
		return isNumber && !taken
	}
	for _, state := range slices.Concat(p.twin.model.Starts, p.twin.model.Goals) { // every load numbers these alike
		if !match(maphash.String(seed, state.(string)), state.(string)) {
			return false
		}
	}
	for p.left = p.polls; len(waiting) > 0 && !p.spent(); {
		state := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		was, asked := said[oldNames[state]]
		if !asked {
			continue
		}
		now, a := p.exchange(seed, state)
		if p.spent() {
			break
		} else if a.err != nil || now.nameless != was.nameless {
			return false
		}
		for i, next := range a.next {
			if !match(was.next[i], next) {
				return false
			}
		}
	}
	return renamed
}
