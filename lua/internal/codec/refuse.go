package codec

import (
	"math"
	"slices"

	"github.com/sextant/sextant/lua/internal/value"
)

func (c *Codec) tooLarge() {
	c.m.Abort("%s is over the limit of %d MiB; keep what never changes outside it", c.what, MaxSize>>20)
}

// refuse walks the value again, slowly, to say which part cannot be encoded.
func (c *Codec) refuse() { c.blame(c.root, "", nil) }

func (c *Codec) blame(v value.Value, path string, above []*value.Table) {
	verb, at := "is", ""
	if path != "" {
		verb, at = "holds", " at "+clip(path, 100)
	}
	switch {
	case v.IsNil():
		c.m.Fail("%s is nil; a state is a number, a string, a boolean or a table of those", c.what)
	case v.IsFunction():
		c.m.Fail("%s %s a function%s; keep functions outside states, and store a name or a number instead", c.what, verb, at)
	case v.IsCoroutine():
		c.m.Fail("%s %s a coroutine%s, which cannot be copied; store what it has reached instead", c.what, verb, at)
	case v.IsNumber() && math.IsNaN(v.Number()):
		c.m.Fail("%s %s NaN%s, which equals nothing; look for 0/0", c.what, verb, at)
	case !v.IsTable():
		return
	case slices.Contains(above, v.Table()):
		c.m.Fail("%s holds a cycle%s; refer to its other parts by a name or a number instead", c.what, at)
	case len(above) == MaxDepth:
		c.m.Fail("%s is nested more than %d deep; use a flat list", c.what, MaxDepth)
	}
	for key, item := range c.m.Pairs(v.Table()) {
		if key.IsObject() {
			c.m.Fail("%s has a %s as a key%s; use a string or a number, such as x .. \",\" .. y", c.what, key.TypeName(), at)
		}
		c.blame(item, path+Selector(key), append(above, v.Table()))
	}
}

// Selector returns a key as it is written after a table.
func Selector(key value.Value) string {
	if isName(key) {
		return "." + clip(key.Str(), 100)
	}
	return "[" + clip(scalar(key), 100) + "]"
}
