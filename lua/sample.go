package lua

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
)

// A sampler puts questions to a twin of a script, for as long as its effort lasts.
type sampler struct {
	effort
	twin    *Script
	env     limit.Env
	rules   *rules
	account limit.Account
	left    int  // polls
	stopped bool // by a limit of the caller's
	sawGoal bool
}

var errEffortSpent = errors.New("the diagnosis has used up its effort")

// pollsPerLoad stands for the work of a load that is done in Go.
const pollsPerLoad = 4

// newSampler loads a twin. It returns nil if that fails or takes too long.
func newSampler(twin *Script, outer *limit.Env, e effort) *sampler {
	p := &sampler{effort: e, twin: twin, env: *outer, account: limit.Account{Budget: outer.Memory}, left: e.loadPolls}
	p.env.Interrupted = func() error {
		if p.left--; p.left < 0 {
			return errEffortSpent
		}
		err := outer.Interrupted()
		p.stopped = p.stopped || err != nil
		return err
	}
	if !p.reload() {
		return nil
	}
	p.left = e.polls
	return p
}

// reload puts a new instance in place of any other, and reports whether it could.
func (p *sampler) reload() bool {
	p.unload()
	p.left -= pollsPerLoad
	in, err := p.twin.load(&p.env, false)
	if err != nil {
		return false
	}
	p.rules = &rules{script: p.twin, model: &p.twin.model.Model, env: &p.env, in: in, account: limit.Account{Budget: p.env.Memory}}
	return in.unplayable == nil
}

func (p *sampler) unload() {
	if p.rules != nil {
		p.rules.in.m.Detach()
		p.rules.account.Close()
	}
	p.rules = nil
}

func (p *sampler) close() {
	p.unload()
	p.account.Close()
}

func (p *sampler) spent() bool { return p.left < 0 || p.stopped }

// An answer is what the callbacks say about a state. The parts are text, to be compared.
type answer struct {
	parts  [searchRoles]string
	isGoal bool
	next   []string
	costs  []float64
	err    error
}

// ask calls the callbacks about a state, up to the first that fails. Unlike a search,
// it goes on with the same instance after that.
func (p *sampler) ask(state string) (a answer) {
	r, in, about, model := p.rules, p.rules.in, []byte(state), &p.twin.model
	defer func() {
		if r.in == nil {
			if r.in = in; in.m.Attach(&p.env) != nil {
				p.rules, p.stopped = nil, true
			}
		}
		if _, faulty := errors.AsType[*Error](a.err); a.err != nil && !faulty && p.left >= 0 {
			p.stopped = true
		}
	}()
	reached, err := r.Goal(about)
	if a.isGoal, p.sawGoal = reached, p.sawGoal || reached; model.Goals == nil {
		a.parts[goal] = fmt.Sprint(reached)
	}
	if err == nil && model.HasHeuristic {
		var h float64
		h, err = r.Heuristic(about)
		a.parts[heuristic] = fmt.Sprintf("%.10g", h) // a cache may change the order of a sum
	}
	if err == nil && model.HasKey {
		var merged []byte
		merged, err = r.Key(nil, about)
		a.parts[key] = string(merged)
	}
	var out core.Batch
	if err == nil {
		err = r.Successors(about, &out)
		r.account.Close()
	}
	moves := make([]string, len(out.Moves))
	for i, move := range out.Moves {
		a.next, a.costs = append(a.next, string(out.State(i))), append(a.costs, move.Cost)
		moves[i] = fmt.Sprintf("%s %.10g", a.next[i], move.Cost)
	}
	slices.Sort(moves)
	a.parts[successors], a.err = strings.Join(moves, ","), err
	p.left -= len(moves) / 64
	return a
}

// walk visits states, and reports whether those were all that can be reached. It takes
// the given states, then the nearest to the start, and for the second half of its effort
// goes deep at random.
func (p *sampler) walk(given []core.State, visit func(state string) (next []string)) (complete bool) {
	var waiting []string
	seen := map[string]bool{}
	add := func(state string) {
		const overhead = 100 // of a map's entry, and of what visit keeps
		if !seen[state] {
			seen[state], waiting = true, append(waiting, state)
			p.stopped = p.stopped || p.account.Take(int64(len(state)+overhead)) != nil
		}
	}
	for _, state := range slices.Concat(given, p.twin.model.Starts) {
		add(state.(string))
	}
	random, newest := rand.New(rand.NewPCG(1, 1)), 1
	for n := -len(given); n < p.states && len(waiting) > 0 && !p.spent(); n++ {
		if n >= p.states/2 || n >= 0 && p.left < p.polls/2 {
			i := len(waiting) - 1 - random.IntN(max(newest, 1))
			waiting[0], waiting[i] = waiting[i], waiting[0]
		}
		state, before := waiting[0], len(waiting)-1
		waiting = waiting[1:]
		for _, next := range visit(state) {
			add(next)
		}
		newest = len(waiting) - before
	}
	return len(waiting) == 0 && !p.spent()
}
