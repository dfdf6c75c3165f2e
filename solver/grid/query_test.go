package grid_test

import (
	"errors"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/sextant/sextant/internal/testenv"
	"github.com/sextant/sextant/solver"
	"github.com/sextant/sextant/solver/grid"
)

type scenario struct {
	from, to grid.Cell
	length   float64
}

func readScenarios(t testing.TB, name string) (*grid.Grid, []scenario) {
	t.Helper()
	read := func(suffix string) string {
		text, err := os.ReadFile(testenv.Shared(t, "data/movingai/"+name+suffix))
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	var rows []scenario
	for words := range slices.Chunk(strings.Fields(read(".map.scen"))[2:], 9) {
		var n [5]float64
		for i := range n {
			var err error
			if n[i], err = strconv.ParseFloat(words[4+i], 64); err != nil {
				t.Fatal(err)
			}
		}
		rows = append(rows, scenario{grid.Cell{X: int(n[0]), Y: int(n[1])}, grid.Cell{X: int(n[2]), Y: int(n[3])}, n[4]})
	}
	return parse(t, read(".map"), grid.Options{}), rows
}

// Jump point search takes every row, and A* a sample. Several goroutines share
// each grid.
func TestMovingAIScenarios(t *testing.T) {
	for name, wantInvalid := range map[string]int{
		"arena": 0, "Berlin_0_256": 0, "bloodvenomfalls": 4, "brc202d": 0, "den520d": 0, "maze512-8-0": 0, "random512-10-0": 0,
	} {
		t.Run(name, func(t *testing.T) {
			g, rows := readScenarios(t, name)
			valid := slices.DeleteFunc(slices.Clone(rows), func(s scenario) bool {
				_, err := g.Query(s.from, s.to)
				return err != nil
			})
			if len(rows)-len(valid) != wantInvalid || len(valid) == 0 {
				t.Fatalf("%d of %d rows are valid", len(valid), len(rows))
			}
			strides := map[solver.Algorithm]int{solver.JumpPoint: 1, solver.AStar: len(valid) / 60}
			if testing.Short() {
				strides = map[solver.Algorithm]int{solver.JumpPoint: len(valid) / 40, solver.AStar: len(valid) / 5}
			}
			const workers = 3
			var group sync.WaitGroup
			for algorithm, stride := range strides {
				for worker := range workers {
					group.Go(func() {
						for i := worker * stride; i < len(valid); i += workers * stride {
							s := valid[i]
							puzzle, _ := g.Query(s.from, s.to)
							result, err := solver.Solve(t.Context(), puzzle, solver.Options{Algorithm: algorithm})
							if err != nil || math.Abs(result.Cost-s.length) > 0.01 {
								t.Errorf("%v %v: cost %v, error %v", algorithm, s, result.Cost, err)
								return
							}
						}
					})
				}
			}
			group.Wait()
		})
	}
}

func TestWaterIsLeftButNotEntered(t *testing.T) {
	g := parse(t, movingAI("WW.W"), grid.Options{})
	for _, algorithm := range []solver.Algorithm{solver.AStar, solver.JumpPoint, solver.Bidirectional} {
		options := solver.Options{Algorithm: algorithm}
		if result, err := solver.Solve(t.Context(), query(t, g, grid.Cell{}, grid.Cell{X: 2}), options); err != nil || result.Cost != 2 {
			t.Errorf("%v to the shore: cost %v, error %v", algorithm, result.Cost, err)
		}
		if _, err := solver.Solve(t.Context(), query(t, g, grid.Cell{}, grid.Cell{X: 3}), options); !errors.Is(err, solver.ErrNoPath) {
			t.Errorf("%v past the shore: error %v", algorithm, err)
		}
	}
}

func TestBadQueries(t *testing.T) {
	g := parse(t, ".#\n..", grid.Options{})
	for want, cells := range map[string][]grid.Cell{
		"the start 1,0 is a wall":            {{X: 1}, {}},
		"the goal 1,0 is a wall":             {{}, {X: 1}, {X: 1}},
		"the goal 2,0 is outside the grid":   {{}, {X: 2}},
		"the start 0,-1 is outside the grid": {{Y: -1}, {}},
		"a query needs a goal":               {{}},
	} {
		if _, err := g.Query(cells[0], cells[1:]...); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("error %v, want %s", err, want)
		}
	}
}

func TestJumpsAreRefusedWithTheReason(t *testing.T) {
	for want, g := range map[string]*grid.Grid{
		"four-way":  parse(t, "S.G", grid.Options{}),
		"same cost": parse(t, "S2G", grid.Options{Movement: grid.EightWay}),
	} {
		_, err := solver.Solve(t.Context(), marked(t, g), solver.Options{Algorithm: solver.JumpPoint})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %s", err, want)
		}
	}
}

func TestJumpsNameEveryStep(t *testing.T) {
	g := parse(t, "S....\n.....\n....G", grid.Options{Movement: grid.EightWay})
	result, err := solver.Solve(t.Context(), marked(t, g), solver.Options{Algorithm: solver.JumpPoint})
	var names []string
	for _, move := range result.Moves {
		names = append(names, move.Name)
	}
	if want := []string{"down-right", "down-right", "right", "right"}; err != nil || !slices.Equal(names, want) {
		t.Errorf("moves %v, error %v; want %v", names, err, want)
	}
}

func TestPictures(t *testing.T) {
	puzzle := marked(t, parse(t, "S█G\n 2 \n#", grid.Options{}))
	model := puzzle.Model()
	if got, _ := model.View.Show(nil, model.Starts[0]); got != "@█G\n 2 \n###" {
		t.Errorf("the start is shown as\n%s", got)
	}
	result, err := solver.Solve(t.Context(), puzzle, solver.Options{})
	if err != nil {
		t.Fatal(err)
	}
	path := make([]any, len(result.Path))
	for i, c := range result.Path {
		path[i], _ = model.In(c)
	}
	if got, _ := model.View.Summary(nil, path, nil); got != "S█G\n***\n###" {
		t.Errorf("the route is shown as\n%s", got)
	}

	wide := marked(t, parse(t, strings.Repeat(".", 500)+"SG", grid.Options{})).Model()
	if got, _ := wide.View.Show(nil, wide.Starts[0]); got != strings.Repeat(".", 59)+"@G\n(cells 441,0 to 501,0)" {
		t.Errorf("a wide maze is shown as\n%s", got)
	}
}

func TestCostsThatOverflowAreNoProof(t *testing.T) {
	for _, turn := range []float64{0, 0.5} {
		g := forUnit(t, parse(t, "S.aa.G", grid.Options{Legend: map[rune]float64{'.': 0.5, 'a': 1e308}}), grid.Unit{Turn: turn})
		if _, err := solver.Solve(t.Context(), marked(t, g), solver.Options{}); err == nil || errors.Is(err, solver.ErrNoPath) {
			t.Errorf("turn %v: error %v", turn, err)
		}
	}
}
