package conform

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A generator writes a random program from the grammar. It tracks the type of
// every variable, so that most programs run to their end, and the work that
// they do, so that all of them end soon.
type generator struct {
	*rand.Rand
	lua54     bool
	grammar   map[string][]string
	scope     []variable
	functions []function
	names     int
	// turns is how often the code being written may run in one call of its
	// function, and work is the sum of that over the function so far.
	turns, work int
	frame
	// faults is how many more operations may be given a value of any type.
	faults int
}

type variable struct{ name, kind string }

type function struct {
	name            string
	params, results []string
	vararg          bool
	work            int
}

// A frame is what the innermost function allows.
type frame struct {
	results              []string
	vararg, inLoop, leaf bool
	// pure code changes nothing.
	pure bool
	// Code may fail where that is caught, and yield in a coroutine.
	caught, yields bool
}

const maxWork = 20_000

// randomProgram returns the same program for the same seed.
func randomProgram(seed uint64, version string) program {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), turns: 1, scope: []variable{{"Module.combine", "fn"}}}
	g.lua54, g.grammar = version == "5.4", maps.Clone(grammar)
	if g.lua54 {
		for kind, templates := range grammar54 {
			g.grammar[kind] = slices.Concat(grammar[kind], templates)
		}
	}
	if g.IntN(4) == 0 {
		g.faults = 2
	}
	setup := preamble
	for _, kind := range kinds {
		setup += g.declare(kind, 0) + "\n"
	}
	for range g.IntN(6) {
		setup += g.function(3) + "\n"
		if g.IntN(2) == 0 {
			setup += g.statement(2) + "\n"
		}
	}
	g.scope = append(g.scope, variable{"state.a", "int"}, variable{"state.word", "str"}, variable{"state.list", "list"})
	g.work = 0
	body := g.statements(2+g.IntN(10), 3)
	for range g.IntN(3) {
		body += g.fill(pick(g, g.grammar["emit"]), 2) + "\n"
	}
	var shown []string
	for _, v := range g.scope {
		if g.IntN(3) > 0 {
			shown = append(shown, v.name)
		}
	}
	return program{setup, body + "return " + strings.Join(shown, ", "), version}
}

func pick[T any](r interface{ IntN(int) int }, list []T) T { return list[r.IntN(len(list))] }

func (g *generator) newName(prefix string) string {
	g.names++
	return prefix + strconv.Itoa(g.names)
}

// variable returns a variable of a kind, most often a recent one.
func (g *generator) variable(kind string) string {
	fit := slices.DeleteFunc(slices.Clone(g.scope), func(v variable) bool { return v.kind != kind })
	if len(fit) == 0 {
		return "(" + g.fill(pick(g, literals[kind]), 0) + ")"
	}
	return fit[max(g.IntN(len(fit)), g.IntN(len(fit)))].name
}

var hole = regexp.MustCompile(`[$?@&+][a-z]+[0-9]?|\$[A-Z]+`)

// fill expands a template; see grammar for its holes.
func (g *generator) fill(template string, depth int) string {
	outer, turns, around := len(g.scope), g.turns, g.frame
	defer func() { g.scope, g.turns, g.frame = g.scope[:outer], turns, around }()
	bound := map[string]string{}
	var fresh []variable
	return hole.ReplaceAllStringFunc(template, func(h string) string {
		kind := strings.TrimRight(h[1:], "0123456789")
		switch h[0] {
		case '@':
			return g.place(kind)
		case '&':
			if bound[h] == "" {
				bound[h] = g.variable(kind)
			}
			return bound[h]
		case '+':
			if bound[h] == "" {
				bound[h] = g.newName(kind[:1])
				fresh = append(fresh, variable{bound[h], kind})
			}
			return bound[h]
		case '?':
			defer func(pure bool) { g.pure = pure }(g.pure)
			g.pure = true
		}
		switch kind {
		case "BLOCK":
			return g.block(depth - 1)
		case "LOOP":
			g.scope, g.turns, g.inLoop = append(g.scope, fresh...), g.turns*6, true
			return g.block(depth - 1)
		case "ENTER":
			g.scope, g.turns = append(g.scope, fresh...), g.turns*3
			g.frame = frame{results: []string{"small"}, leaf: true}
			return ""
		case "CALLED":
			g.frame = frame{results: []string{"small"}, leaf: g.leaf, caught: g.caught, yields: g.yields}
			return ""
		case "CAUGHT":
			g.frame = frame{results: []string{"small"}, leaf: g.leaf, caught: true, yields: g.yields && g.lua54}
			return ""
		case "COROUTINE":
			g.frame = frame{results: []string{"small"}, leaf: g.leaf, caught: true, yields: true}
			return ""
		case "LEAVE":
			g.scope, g.turns, g.frame = g.scope[:outer], turns, around
			return ""
		case "SCOPE":
			g.scope = append(g.scope, fresh...)
			return ""
		case "LABEL":
			if bound[h] == "" {
				bound[h] = g.newName("label")
			}
			return bound[h]
		}
		return g.expression(kind, depth-1)
	})
}

// place returns what can be assigned a value of a kind.
func (g *generator) place(kind string) string {
	if places[kind] != nil && g.IntN(3) == 0 {
		return g.fill(pick(g, places[kind]), 2)
	}
	return g.variable(kind)
}

func (g *generator) expression(kind string, depth int) string {
	g.work += g.turns
	if !slices.Contains(kinds, kind) {
		return g.fill(pick(g, g.grammar[kind]), depth+1)
	}
	switch n := g.IntN(20); {
	case n < 3 || depth <= 0 && n < 6:
		return g.fill(pick(g, literals[kind]), depth)
	case n < 8 || depth <= 0:
		return g.variable(kind)
	case n < 11 && !g.pure:
		if call := g.call(depth, kind); call != "" {
			return call
		}
	case n < 13 && !g.pure && effects[kind] != nil && !g.leaf:
		return g.fill(pick(g, effects[kind]), depth)
	case n == 13 && g.vararg && kind == "int":
		return g.fill(pick(g, varargs), depth)
	case n == 14 && g.faults > 0 && kind == "any":
		g.faults--
		return g.fill(pick(g, faults), depth)
	}
	return g.fill(pick(g, g.grammar[kind]), depth)
}

// call returns a call whose first result is of one of the kinds, or "".
func (g *generator) call(depth int, kinds ...string) string {
	fit := slices.DeleteFunc(slices.Clone(g.functions), func(f function) bool {
		return len(f.results) == 0 || !slices.Contains(kinds, f.results[0])
	})
	if len(fit) == 0 {
		return ""
	}
	f := pick(g, fit)
	call := g.callOf(f, depth)
	if call != "" && len(f.results) > 1 {
		return "(" + call + ")"
	}
	return call
}

func (g *generator) callOf(f function, depth int) string {
	if g.leaf || g.work+g.turns*f.work > maxWork {
		return ""
	}
	g.work += g.turns * f.work
	args := g.expressions(f.params, depth-1)
	if f.vararg {
		args = append(args, g.fill(pick(g, g.grammar["ints"]), depth))
	}
	return f.name + "(" + strings.Join(args, ", ") + ")"
}

// expressions returns values that are fit to be stored.
func (g *generator) expressions(kinds []string, depth int) []string {
	var list []string
	for _, kind := range kinds {
		if stored[kind] != "" {
			kind = stored[kind]
		}
		list = append(list, g.expression(kind, depth))
	}
	return list
}

// enter brings new variables into scope, and returns their names.
func (g *generator) enter(kinds ...string) []string {
	var names []string
	for _, kind := range kinds {
		name := g.newName(kind[:1])
		g.scope, names = append(g.scope, variable{name, kind}), append(names, name)
	}
	return names
}

func (g *generator) declare(kind string, depth int) string {
	value := g.expressions([]string{kind}, depth)[0]
	if depth == 0 && g.IntN(4) == 0 {
		return g.enter(kind)[0] + " = " + value + ";" // a global
	}
	return "local " + g.enter(kind)[0] + " = " + value + ";"
}

func (g *generator) someKinds(most int) []string {
	some := make([]string, g.IntN(most+1))
	for i := range some {
		some[i] = pick(g, []string{"int", pick(g, kinds)})
	}
	return some
}

func (g *generator) function(depth int) string {
	f := function{name: g.newName("call"), params: g.someKinds(3), results: g.someKinds(2), vararg: g.IntN(5) == 0}
	outer, known, turns, work, around := len(g.scope), len(g.functions), g.turns, g.work, g.frame
	g.turns, g.work, g.frame = 1, 1, frame{results: append([]string{}, f.results...), vararg: f.vararg, leaf: g.leaf}
	params := g.enter(f.params...)
	if f.vararg {
		params = append(params, "...")
	}
	body := g.statements(g.IntN(4), depth-1) + g.ending(depth)
	f.work = g.work
	g.scope, g.turns, g.work, g.frame = g.scope[:outer], turns, work, around
	heading := "local function "
	if around.results == nil && turns == 1 && depth == 3 {
		switch g.IntN(6) {
		case 0:
			heading = "function "
		case 1:
			heading, f.name = "function ", "Module"+pick(g, []string{".", ":"})+f.name
		}
	}
	g.functions = append(g.functions[:known], f)
	return fmt.Sprintf("%s%s(%s)\n%s\nend", heading, f.name, strings.Join(params, ", "), body)
}

// ending returns from the innermost function, now and then by a tail call.
func (g *generator) ending(depth int) string {
	for _, f := range g.functions {
		if slices.Equal(f.results, g.results) && g.IntN(3) == 0 {
			if call := g.callOf(f, depth); call != "" {
				return "return " + call
			}
		}
	}
	return "return " + strings.Join(g.expressions(g.results, 2), ", ")
}

func (g *generator) block(depth int) string {
	outer, known := len(g.scope), len(g.functions)
	text := "\n" + g.statements(1+g.IntN(3), depth)
	g.scope, g.functions = g.scope[:outer], g.functions[:known]
	return text
}

func (g *generator) statements(n, depth int) (text string) {
	for range n {
		text += g.statement(depth) + "\n"
	}
	return text
}

func (g *generator) statement(depth int) string {
	switch n := g.IntN(24); {
	case n < 4:
		return g.declare(pick(g, []string{"int", pick(g, kinds)}), 3)
	case n < 10 && depth > 0 && g.turns < 40 && g.work < maxWork/4:
		return g.fill(pick(g, g.grammar["compound"]), depth)
	case n == 10 && depth > 1:
		return g.function(depth - 1)
	case n == 11 && g.inLoop:
		return g.fill("if $bool then break end", 3)
	case n == 12 && g.results != nil:
		return g.fill("if $bool then ", 3) + g.ending(2) + " end"
	case n > 15 && n < 19 && g.yields:
		return g.fill(pick(g, g.grammar["yield"]), 2) + ";"
	case n > 18 && n < 22 && g.caught:
		return g.fill(pick(g, []string{pick(g, g.grammar["throw"]), "note(" + pick(g, faults) + ")"}), 2) + ";"
	case n > 20 && g.faults > 0 && g.work > 200:
		g.faults--
		return "note(" + g.fill(pick(g, faults), 2) + ");"
	case n > 12 && n < 16 && len(g.functions) > 0:
		f := pick(g, g.functions)
		switch call := g.callOf(f, 3); {
		case call == "":
		case n == 13:
			return call + ";"
		case n == 14:
			return "note(" + call + ");"
		default:
			return "local " + strings.Join(g.enter(append(slices.Clone(f.results), "any")...), ", ") + " = " + call + ";"
		}
	}
	return g.fill(pick(g, g.grammar["simple"]), 3) + ";"
}
