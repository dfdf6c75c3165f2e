package lua_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/puzzles"
	"github.com/sextant/sextant/solver"
)

const level = `return {
  start = { room = 1 },
  goal = { room = 6 },
  successors = function(hero, emit)
    for _, room in ipairs { hero.room + 1, hero.room + 2 } do
      if not flooded(room) then emit({ room = room }, "go to room " .. room) end
    end
  end,
}`

// A game loads a level, lends it a function, and asks for a hint under a deadline.
func Example() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	water := map[float64]bool{4: true}
	script, err := lua.Load(ctx, "level.lua", level, lua.Options{
		MaxMemory: 64 << 20,
		Functions: map[string]lua.Function{
			"flooded": func(args ...any) (any, error) {
				if len(args) != 1 {
					return nil, fmt.Errorf("want one room, not %d", len(args))
				}
				room, _ := args[0].(float64)
				return water[room], nil
			},
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	here := solver.From[any](script, map[string]int{"room": 2})
	result, err := solver.Solve(ctx, here, solver.Options{MaxMemory: 64 << 20})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Moves[0].Name, result.Path[1])
	// Output: go to room 3 map[room:3]
}

func ExampleLoadFS() {
	ctx := context.Background()
	script, err := lua.LoadFS(ctx, puzzles.FS(), "eight.lua", lua.Options{Params: map[string]any{"board": "867254301"}})
	if err != nil {
		log.Fatal(err)
	}
	result, err := solver.Solve(ctx, script, solver.Options{Algorithm: script.Algorithm()})
	fmt.Println(result.Cost, script.Engine(), err)
	// Output: 31 compiled <nil>
}
