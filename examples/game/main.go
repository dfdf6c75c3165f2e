// Game is a small game loop without graphics. Raiders head for a village whose gate
// opens, a cart plans its way a little in each frame, and a villager decides what to do
// next by solving a script again and again.
package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/solver"
	"github.com/sextant/sextant/solver/grid"
)

// Raiders start at S, the village is G, and the digits are marsh.
const valley = `
S.....#.....
......#..G..
S..33.#.....
...33.#.....
S.....#.....
............
............`

var (
	gate             = []grid.Cell{{X: 6, Y: 0}, {X: 6, Y: 1}}
	cartFrom, cartTo = grid.Cell{X: 0, Y: 2}, grid.Cell{X: 10, Y: 0}
)

const (
	frames     = 8
	gateFrame  = 3 // in which the gate opens
	hungerFrom = 4 // the frame from which the villager wants a meal
)

//go:embed villager.lua
var villagerScript string

type game struct {
	ground *grid.Grid

	raiders []grid.Cell
	field   *grid.Field // leads every cell to the village

	cart   solver.Puzzle[grid.Cell]
	search *solver.Search[grid.Cell] // for the cart's route

	villager *lua.Script
	has      any // the villager's state
}

func main() {
	if err := play(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func play(ctx context.Context) error {
	g, err := newGame(ctx)
	if err != nil {
		return err
	}
	defer func() { g.search.Close() }()
	routed := false
	for frame := 1; frame <= frames || !routed; frame++ {
		if frame == gateFrame {
			if err := g.openGate(ctx); err != nil {
				return err
			}
		}
		routed = g.search.StepFor(ctx, time.Millisecond)
		if frame > frames {
			continue
		}
		for i, raider := range g.raiders {
			g.raiders[i], _ = g.field.Next(raider) // one that has arrived stays
		}
		action, err := g.decide(ctx, frame >= hungerFrom)
		if err != nil {
			return err
		}
		fmt.Printf("frame %d: raiders at %v; villager: %s\n", frame, g.raiders, action)
	}
	route, err := g.search.Result()
	fmt.Printf("the cart's route costs %v\n", route.Cost)
	return err
}

func newGame(ctx context.Context) (g *game, err error) {
	g = &game{has: map[string]any{"wood": 0.0, "axe": 0.0, "fish": 0.0, "meals": 0.0}}
	if g.villager, err = lua.Load(ctx, "villager.lua", villagerScript, lua.Options{}); err != nil {
		return nil, err
	}
	if g.ground, err = grid.Parse(valley, grid.Options{}); err != nil {
		return nil, err
	}
	g.raiders = g.ground.Starts()
	roads, err := g.ground.For(grid.Unit{Size: 2, Turn: 0.5})
	if err != nil {
		return nil, err
	}
	if g.cart, err = roads.Query(cartFrom, cartTo); err != nil {
		return nil, err
	}
	return g, g.planRoutes(ctx)
}

func (g *game) planRoutes(ctx context.Context) (err error) {
	if g.field, err = g.ground.Field(ctx, g.ground.Goals()...); err != nil {
		return err
	}
	search, err := solver.NewSearch(ctx, g.cart, solver.Options{})
	if err == nil {
		g.search = search
	}
	return err
}

// openGate changes the map for the raiders and the cart alike. The field keeps the old
// map, and the cart's search would end in grid.ErrChanged, so both are made again.
func (g *game) openGate(ctx context.Context) error {
	for _, cell := range gate {
		if err := g.ground.Set(cell, 1); err != nil {
			return err
		}
	}
	g.search.Close()
	return g.planRoutes(ctx)
}

// decide plans from what the villager has now, and takes the plan's first action.
func (g *game) decide(ctx context.Context, hungry bool) (string, error) {
	fed := func(has any) bool { return has.(map[string]any)["meals"] == 1.0 }
	puzzle := solver.From[any](g.villager, g.has)
	if hungry && !fed(g.has) {
		puzzle = solver.To(puzzle, fed)
	}
	plan, err := solver.Solve(ctx, puzzle, solver.Options{MaxNodes: 1000})
	switch {
	case errors.Is(err, solver.ErrLimit), errors.Is(err, solver.ErrNoPath), err == nil && len(plan.Moves) == 0:
		return "rest", nil
	case err != nil:
		return "", err
	}
	g.has = plan.Path[1]
	return plan.Moves[0].Name, nil
}
