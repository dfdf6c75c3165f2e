package gopher_test

import (
	"log"

	lua "github.com/yuin/gopher-lua"

	"github.com/sextant/sextant/lua/gopher"
)

func ExampleLoader() {
	state := lua.NewState()
	defer state.Close()
	state.PreloadModule("sextant", gopher.Loader)
	err := state.DoString(`
		local sextant = require "sextant"
		local plan = sextant.solve({
			start = { wood = 0, axe = false },
			goal = function(s) return s.wood >= 6 end,
			successors = function(s, emit)
				emit({ wood = s.wood + 1, axe = s.axe }, 2, "gather")
				emit({ wood = s.wood, axe = true }, 3, "fetch the axe")
				if s.axe then emit({ wood = s.wood + 3, axe = true }, 2, "chop") end
			end,
		}, { max_nodes = 1000 })
		print(plan.status .. ": " .. table.concat(plan.moves, ", "))
	`)
	if err != nil {
		log.Fatal(err)
	}
	// Output: solved: fetch the axe, chop, chop
}
