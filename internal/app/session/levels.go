package session

import (
	"cmp"
	"slices"

	"github.com/sextant/sextant/internal/text/pack"
	"github.com/sextant/sextant/lua"
)

// chosenLevels returns the levels that a choice such as "1,3" names, or all for "".
// It returns nil for a puzzle that has no levels, or whose last is needed and not known.
func (c *call) chosenLevels(choice string) ([]pack.Level, error) {
	all, err := c.packLevels(c.params)
	if err != nil {
		return nil, c.hintAtFile(err, c.params)
	}
	if all == nil && c.hasNumberedLevels() {
		if all = c.ownPack(); all == nil {
			return pack.Numbered(c.params["level"].Text), nil
		}
	}
	if all == nil {
		return nil, nil
	}
	return pack.Choose(all, cmp.Or(choice, "all"))
}

func (c *call) hasNumberedLevels() bool {
	declared, _ := c.declaredParams() // a fault is reported by the load that follows
	return slices.ContainsFunc(declared, isLevelNumber)
}

func isLevelNumber(p lua.Param) bool { return p.Name == "level" && p.Type == "number" }

// ownPack returns the levels of a script that reads its parameter "levels" for itself.
// That may be in any format, so it is nil unless the script agrees on where the pack ends.
func (c *call) ownPack() []pack.Level {
	ctx, cancel := c.limited()
	defer cancel()
	o := c.scriptOptions()
	o.Output = nil
	loads := func(number int) bool {
		_, err := c.source.Load(ctx, c.params.WithLevel(number), o)
		return err == nil
	}
	if levels, _ := pack.Read(c.params["levels"].Text); levels != nil && loads(len(levels)) && !loads(len(levels)+1) {
		return levels
	}
	return nil
}
