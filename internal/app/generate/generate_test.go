package generate_test

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sextant/sextant/internal/app/audit"
	"github.com/sextant/sextant/internal/app/batch"
	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/app/generate"
	"github.com/sextant/sextant/internal/text/pack"
)

const backDoor = "########\n#@....k#\n#......#\n#....#D#\n#..#..E#\n########"

// A trial is a game with one level.
type trial struct {
	*testing.T
	source *catalog.Source
	text   string
}

func newTrial(t *testing.T, name, text string) trial {
	source, err := catalog.New(catalog.Files{}, nil, "").Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return trial{t, source, text}
}

func (t trial) game(text string) audit.Game {
	return audit.Game{Source: t.source, Params: catalog.Params{"levels": {Text: text}}}
}

func (t trial) try(ctx context.Context, o generate.Options) (generate.Result, error) {
	return generate.Run(ctx, t.game(t.text), pack.Level{Number: 1, Text: t.text}, o)
}

// run returns levels whose costs an audit has confirmed, with the audits.
func (t trial) run(o generate.Options) (generate.Result, []audit.Report) {
	t.Helper()
	r, err := t.try(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	var reports []audit.Report
	for _, level := range r.Levels {
		report := audit.Level(t.Context(), t.game(level.Text), pack.Level{Number: 1}, audit.Options{})
		if report.Solution == nil || report.Solution.Cost != level.Cost || level.Text == t.text {
			t.Fatalf("this level is not new, or does not cost %v: %+v\n%s", level.Cost, report, level.Text)
		}
		reports = append(reports, report)
	}
	return r, reports
}

func differences(a, b string) (n int) {
	for i := range a {
		if a[i] != b[i] {
			n++
		}
	}
	return n
}

func sorted(text string) string { return string(slices.Sorted(slices.Values([]rune(text)))) }

func TestLevelsMeetTheOptions(t *testing.T) {
	o := generate.Options{Pieces: "#_", Move: "k", Floor: '.', Keep: 6, Require: []string{"key"}, Unique: true, MinCost: 8, Tries: 700, Workers: 2}
	r, reports := newTrial(t, "ice", backDoor).run(o)
	if len(r.Levels) != o.Keep || r.Tries != o.Tries {
		t.Fatalf("%d levels in %d tries", len(r.Levels), r.Tries)
	}
	for i, level := range r.Levels {
		if level.Cost < o.MinCost || reports[i].Count.Int64() != 1 || reports[i].Event("key").Need != audit.Required {
			t.Errorf("cost %v, %v solutions, key %s:\n%s", level.Cost, reports[i].Count, reports[i].Event("key").Need, level.Text)
		}
		for at, was := range backDoor {
			inBorder := at < 9 || at >= 45 || at%9 == 0 || at%9 >= 7
			if (inBorder || strings.ContainsRune("@DE", was)) && level.Text[at] != byte(was) || strings.Count(level.Text, "k") != 1 {
				t.Fatalf("something changed that may not:\n%s", level.Text)
			}
		}
		for _, easier := range r.Levels[:i] {
			if easier.Cost > level.Cost || differences(easier.Text, level.Text) < 4 || slices.Equal(easier.Moves, level.Moves) {
				t.Errorf("these are out of order, or alike:\n%s\n%s", easier.Text, level.Text)
			}
		}
	}
}

// In tally a level costs as much as it has stars. Sampling near a level with none
// would never find one with thirty.
const tally = `local _, stars = sextant.level("").text:gsub("%*", "")
return { start = 0, goal = 1, successors = function(_, emit) emit(1, stars + 1, "pay " .. stars) end }`

func room(width, height int) string {
	wall := strings.Repeat("#", width+2)
	return wall + strings.Repeat("\n#"+strings.Repeat(".", width)+"#", height) + "\n" + wall
}

func TestItClimbs(t *testing.T) {
	r, _ := trial{t, &catalog.Source{Name: "tally", Text: tally}, room(10, 6)}.run(generate.Options{Pieces: "*", Floor: '.', Keep: 1, Tries: 1500})
	if r.From != 1 || r.Levels[0].Cost < 30 {
		t.Errorf("from cost %v it reached only %v", r.From, r.Levels[0].Cost)
	}
}

func TestTheSeedDecidesThePack(t *testing.T) {
	ice := newTrial(t, "ice", backDoor)
	o := generate.Options{Pieces: "#B", Floor: '.', Keep: 5, Unique: true, Tries: 200, Seed: 7, Workers: 1}
	first, _ := ice.run(o)
	for _, o.Workers = range []int{3, 64} {
		if again, _ := ice.run(o); !reflect.DeepEqual(again, first) || len(first.Levels) != o.Keep {
			t.Errorf("on %d workers:\n%v\non one:\n%v", o.Workers, again, first)
		}
	}
	o.Seed++
	if other, _ := ice.run(o); reflect.DeepEqual(other.Levels, first.Levels) {
		t.Error("another seed gave the same levels")
	}
}

// With one piece to move there are so few levels that every shard tries all of its own.
func TestShardsPartTheLevels(t *testing.T) {
	ice, owners, tries := newTrial(t, "ice", backDoor), map[string]int64{}, int64(0)
	for k := range int64(3) {
		r, _ := ice.run(generate.Options{Move: "E", Floor: '.', Keep: 100, Shard: batch.Shard{K: k + 1, N: 3}})
		if tries += r.Tries; !r.Exhausted || r.Levels == nil {
			t.Errorf("shard %d: %+v", k+1, r)
		}
		for _, level := range r.Levels {
			if owner, taken := owners[level.Text]; taken {
				t.Errorf("shards %d and %d both have\n%s", owner, k+1, level.Text)
			}
			owners[level.Text] = k + 1
		}
	}
	if want := int64(strings.Count(backDoor, ".")); tries != want {
		t.Errorf("the shards tried %d levels, and there are %d", tries, want)
	}
}

func TestPiecesThatOnlyMove(t *testing.T) {
	for _, c := range []struct {
		game, text, move string
		floor            rune
	}{
		{"sokoban", "  #####\n###   #\n#@$ . #\n# $ . #\n##    #\n ######", "$.", ' '},
		{"water", "aabb bbaa - -", "ab", 0},
	} {
		r, _ := newTrial(t, c.game, c.text).run(generate.Options{Move: c.move, Floor: c.floor, Keep: 2, Tries: 150})
		if len(r.Levels) != 2 || r.Levels[1].Cost <= r.From || r.Refused > 0 {
			t.Fatalf("%s: %+v", c.game, r)
		}
		blank := strings.NewReplacer("$", " ", ".", " ", "a", "b")
		for _, level := range r.Levels {
			if sorted(level.Text) != sorted(c.text) || blank.Replace(level.Text) != blank.Replace(c.text) {
				t.Errorf("more than %s has moved:\n%s", c.move, level.Text)
			}
		}
	}
}

func TestRefusedLevelsAreSkipped(t *testing.T) {
	r, _ := newTrial(t, "ice", backDoor).run(generate.Options{Pieces: "@E#", Floor: '.', Keep: 2, Tries: 150})
	if len(r.Levels) != 2 || r.Refused == 0 || r.FirstError == nil {
		t.Errorf("%+v", r)
	}
}

func TestAnUnsolvableLevelCanBeAStart(t *testing.T) {
	r, _ := newTrial(t, "ice", "#######\n#@....#\n#..E..#\n#.....#\n#######").run(generate.Options{Pieces: "#", Floor: '.', Keep: 2, Tries: 150})
	if len(r.Levels) != 2 {
		t.Errorf("%+v", r)
	}
}

// The heuristic hides a way out that costs 2, whatever the level.
func TestAHeuristicCannotInflateALevel(t *testing.T) {
	source := strings.Replace(tally, `successors = function(_, emit)`,
		`heuristic = function(s) return s == 2 and 99 or 0 end, successors = function(s, emit) emit(s == 2 and 1 or 2, 1, "cheat")`, 1)
	r, _ := trial{t, &catalog.Source{Name: "cheat", Text: source}, room(5, 3)}.run(generate.Options{Pieces: "*", Floor: '.', Keep: 1, Tries: 100})
	if !r.Overestimates || r.Levels[0].Cost != 2 {
		t.Errorf("%+v", r)
	}
}

func TestStoppingKeepsWhatWasFound(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ice := newTrial(t, "ice", backDoor)
	o := generate.Options{Pieces: "#", Floor: '.', Keep: 3, Tries: 60, Workers: 2}
	want, _ := ice.run(o)
	o.Tries, o.Progress = 1e9, func(r *generate.Result) {
		if r.Tries == want.Tries {
			cancel()
		}
	}
	if got, err := ice.try(ctx, o); !errors.Is(err, context.Canceled) || !reflect.DeepEqual(got, want) || len(got.Levels) != 3 {
		t.Errorf("%+v, %v; want %+v", got, err, want)
	}
}

// A run that ends at any try has as many levels as it had at any before.
func TestLevelsOnceFoundAreNotLost(t *testing.T) {
	for seed := range uint64(10) {
		most := 0
		newTrial(t, "ice", backDoor).run(generate.Options{
			Pieces: "#", Floor: '.', Keep: 8, Tries: 200, Seed: seed,
			Progress: func(r *generate.Result) {
				if len(r.Levels) < most {
					t.Errorf("seed %d has %d levels after %d tries, and had %d", seed, len(r.Levels), r.Tries, most)
				}
				most = len(r.Levels)
			},
		})
	}
}
