package compile

import (
	"github.com/sextant/sextant/lua/internal/rt"
	"github.com/sextant/sextant/lua/internal/syntax"
)

// An invocation calls any value.
type invocation struct {
	engine *Engine
	site   *syntax.Site
	callee *rt.Value
	args   arguments
	to     destination
	frames int // that the interpreter would have for it and those inlined round it

	// These serve the short cuts.
	native *rt.Native
	third  *rt.Value
}

func (c *compiler) invocation(site *syntax.Site, callee *rt.Value, args arguments, to destination) *invocation {
	return &invocation{engine: c.Engine, site: site, callee: callee, args: args, to: to, frames: 1 + c.level}
}

func (i *invocation) run() {
	e, m := i.engine, i.engine.m
	m.Site = i.site
	m.Tick()
	base := e.push(i.args.fixed)
	if i.args.open != nil {
		e.pushAll(*i.args.open)
	}
	var result rt.Value
	if !i.callee.IsFunction() {
		result = m.Call(*i.callee, e.stack[base:]...)
	} else if f := i.callee.Function(); f.Native != nil {
		result = f.Native.Call(m, f, e.stack[base:])
	} else {
		if e.depth += i.frames; e.depth > maxDepth {
			e.tooDeep()
		}
		if i.to.ends != nil {
			i.to.ends.running = false // so that a call of itself sets nothing aside
		}
		result = e.Call(f, e.stack[base:])
		e.depth -= i.frames
	}
	e.stack = e.stack[:base]
	if len(i.to.slots) == 1 && !result.IsMany() {
		*i.to.slots[0] = result
	} else if len(i.to.slots) > 0 {
		i.to.take(m, result)
	}
}
