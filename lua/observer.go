package lua

import (
	"slices"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/text/lazy"
	"github.com/sextant/sextant/lua/internal/compile"
	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
)

// An observer watches one instance answer about a sample of states, and looks for places
// where the script expects what states and numbers do not give.
//
// Much that looks wrong is harmless, such as == as a short cut before comparing contents.
// So where it can, the observer runs the callbacks again as their author would expect
// them to run, and warns only if the answer changes.
type observer struct {
	in *instance
	*sampler
	identities
	copies
	signs
	findings []finding
	// recording says that the callbacks are running as they would in a search.
	recording bool
}

// A finding is a warning. A weak one is given only if the puzzle is unsolvable.
type finding struct {
	kind, text string
	weak       bool
}

// observe returns the warnings of an observer.
func (s *Script) observe(env *limit.Env, q core.Inquiry, e effort) (warnings []string) {
	o := &observer{identities: newIdentities(), copies: copies{losses: map[string]*loss{}}, signs: signs{negatives: map[int64]*syntax.Site{}}}
	if o.sampler = newSampler(s.twin(o), env, e); o.sampler == nil {
		return nil
	}
	defer o.close()
	if o.in.try(o.listLoaded) != nil {
		return nil
	}
	o.interceptCallbacks()
	o.left = e.polls
	complete := o.walk(q.Path, o.visit)
	o.concludeIdentities(complete)
	o.concludeSigns(complete)
	for _, f := range o.findings {
		repeated := f.kind == lostDigits && s.lostDigits.Load()
		if !repeated && (!f.weak || q.Unsolvable && !o.sawGoal) && !slices.Contains(warnings, f.text) {
			warnings = append(warnings, f.text)
		}
	}
	return warnings[:min(len(warnings), maxWarnings)]
}

// attach must be called before the instance runs any code.
func (o *observer) attach(in *instance) {
	o.in, in.vm.Probes.Observe = in, o.operation
	o.interceptBit()
}

// note keeps the first finding of each kind, or the first that is not weak.
func (o *observer) note(f finding) {
	switch i := slices.IndexFunc(o.findings, func(old finding) bool { return old.kind == f.kind }); {
	case i < 0:
		o.findings = append(o.findings, f)
	case o.findings[i].weak && !f.weak:
		o.findings[i] = f
	}
}

// proven reports whether there is a finding of a kind that is not weak.
func (o *observer) proven(kind string) bool {
	return slices.ContainsFunc(o.findings, func(f finding) bool { return f.kind == kind && !f.weak })
}

// operation implements vm.Probes.Observe.
func (o *observer) operation(step *compile.Step, a, b value.Value) (instead value.Value) {
	switch {
	case step.Op == compile.Store:
		o.store(a, b)
	case step.Op == compile.Compare && a.IsNumber() && b.IsNumber():
		o.compareNumbers(step, a.Number(), b.Number())
	case step.Op == compile.Arith && a.IsNumber():
		o.calculate(step, a)
	case o.loaded == nil:
	case step.Op == compile.Compare && step.Operator == syntax.Eq:
		return o.compareTables(step.Site, a, b)
	case step.Op == compile.Index && a.IsTable() && b.IsTable():
		return o.lookUp(step.Site, a.Table(), b)
	}
	return instead
}

// interceptCallbacks has each callback's state pass through receive.
func (o *observer) interceptCallbacks() {
	for r, f := range o.in.functions[:searchRoles] {
		if f == nil {
			continue
		}
		o.in.functions[r] = &value.Function{Native: &value.Native{Call: func(m *value.Machine, _ *value.Function, args value.Args) value.Value {
			o.receive(args[0])
			return m.Call(f.Value(), args...)
		}}}
	}
}

// visit asks about a state as a search would, and then in the other ways.
func (o *observer) visit(state string) []string {
	o.current, o.met, o.recording = o.losses[state], nil, true
	actual := o.ask(state)
	o.recording = false
	o.checkText(state, actual)
	o.tryIdentities(state, actual)
	o.tryCopies(state, actual)
	return actual.next
}

// rerun is ask for a run that is not as a search would have it.
func (o *observer) rerun(state string) answer {
	if o.spent() {
		return answer{err: errEffortSpent}
	}
	defer func(saw bool) { o.sawGoal = saw }(o.sawGoal)
	return o.ask(state)
}

// improves reports whether a rerun gave another answer, and not by failing.
func (o *observer) improves(actual, rerun answer) bool {
	return !o.spent() && rerun.err == nil && (actual.err != nil || rerun.parts != actual.parts)
}

// repeats reports whether the callbacks give an answer again. If not, a rerun proves nothing.
func (o *observer) repeats(state string, actual answer) bool {
	again := o.rerun(state)
	return !o.spent() && again.parts == actual.parts && (again.err == nil) == (actual.err == nil)
}

const lostDigits = "digits"

// roundedText matches a number that Lua has turned into text with only 14 of its digits.
var roundedText = lazy.Regexp(`\d\.\d+e\+[1-9]\d|1e\+1[4-9]`)

// checkText looks for a rounded number in the strings of a state or its key.
func (o *observer) checkText(state string, a answer) {
	for _, encoded := range []string{state, a.parts[key]} {
		if number := roundedText().FindString(encoded); number != "" {
			o.note(finding{kind: lostDigits, text: "a state or its key holds the text " + number +
				`: digits are lost when .. or tostring writes a number of more than 14; write string.format("%d", n)`})
		}
	}
}

// calculate looks for a remainder that is taken too late to keep a number exact.
func (o *observer) calculate(step *compile.Step, a value.Value) {
	if o.recording && step.Operator == syntax.Mod && a.IsFloat() && a.Float() > value.MaxExact {
		o.note(finding{kind: lostDigits, text: placed(step.Site, "the left side of % is too large to be exact: "+digitsAdvice(o.in.m.Lua54))})
	}
}

// sameContents reports whether two values would be equal as parts of a state.
func (o *observer) sameContents(a, b value.Value, depth int) bool {
	const deepest = 16 // a table made at load may contain itself
	if same := value.RawEqual(a, b); same || !a.IsTable() || !b.IsTable() {
		return same
	}
	if o.in.m.Tick(); depth == deepest || a.Table().Length != b.Table().Length || a.Table().Count() != b.Table().Count() {
		return false
	}
	for k, v := range o.in.m.Pairs(a.Table()) {
		if !o.sameContents(v, b.Table().Get(k), depth+1) {
			return false
		}
	}
	return true
}
