package lua

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/pattern"
	"github.com/sextant/sextant/lua/internal/codec"
	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/solver"
)

// A database is what all instances of a script share of one call of
// sextant.patterns. It never changes: a copy gets the tables.
type database struct {
	site     *syntax.Site
	easy     int
	spec     pattern.Spec
	plan     *pattern.Plan
	alphabet *codec.Alphabet // nil without groups
	// key covers all that the tables depend on, if they can be shared with other scripts.
	key    [sha256.Size]byte
	shared bool

	tables []*pattern.Table // nil if the puzzle is easy
}

func label(encoded []byte) string { return fmt.Sprintf("%.200s", codec.Label(string(encoded))) }

// spell puts the goal and the groups in the symbols of the goal's alphabet.
func (db *database) spell(goal string, p *patterns) (err error) {
	if db.alphabet, err = codec.NewAlphabet(goal); err != nil {
		return err
	}
	a, rows := db.alphabet, make([][]byte, len(p.groups)+1)
	for i, group := range append([][]string{p.keep}, p.groups...) {
		for _, value := range group {
			symbol, ok := a.Symbol(value)
			if !ok {
				return fmt.Errorf("%s is not in the goal", label([]byte(value)))
			}
			rows[i] = append(rows[i], symbol)
		}
	}
	db.spec.Goal, _ = a.Row(nil, []byte(goal))
	db.spec.Keep, db.spec.Groups, db.spec.Name = rows[0], rows[1:], a.Name
	db.spec.Label = func(row []byte) string { return label(a.State(nil, row)) }
	return nil
}

func (db *database) name(rules [sha256.Size]byte, shared bool, goal string) {
	s := db.spec
	db.key, db.shared = sha256.Sum256(fmt.Appendf(nil, "%x %q %q %q %t", rules, goal, s.Groups, s.Keep, s.Additive)), shared
}

type databaseIndex int

// database returns a database with its tables.
func (s *Script) database(env *limit.Env, index int) (*database, error) {
	return cached(&s.modules, env, databaseIndex(index), 0, func() (*database, error) {
		db := *s.databases[index]
		easy, err := s.isEasy(env, db.easy)
		if err == nil && !easy {
			db.tables, err = s.tables(env, &db, index)
		}
		return &db, err
	})
}

// isEasy reports whether A* needs only some expansions with no tables at all.
func (s *Script) isEasy(env *limit.Env, expansions int) (bool, error) {
	if s.tableless || expansions <= 0 {
		return s.tableless, nil
	}
	ctx, cancel := context.WithCancel(context.Background())
	var watch sync.WaitGroup
	defer watch.Wait()
	defer cancel()
	watch.Go(func() {
		defer cancel()
		for ctx.Err() == nil && env.Interrupted() == nil {
			time.Sleep(time.Millisecond)
		}
	})
	memory := max(env.Memory.Limit-env.Memory.Used(), 1)
	trial := newScript(s.source, s.options)
	trial.edits, trial.tableless, trial.options.Output, trial.options.MaxMemory = s.edits, true, nil, memory
	_, err := trial.start(ctx)
	if err == nil {
		_, err = solver.Solve(ctx, trial, solver.Options{MaxNodes: int64(expansions), MaxMemory: memory})
	}
	if _, spent := errors.AsType[*limit.MemoryError](err); spent {
		return false, &limit.MemoryError{Limit: env.Memory.Limit}
	}
	// Any fault is the real search's to report.
	return err == nil || errors.Is(err, solver.ErrNoPath), env.Interrupted()
}

// tables returns the tables from a cache, or else builds them.
func (s *Script) tables(env *limit.Env, db *database, index int) (tables []*pattern.Table, err error) {
	spec := db.spec
	spec.Workers = runtime.GOMAXPROCS(0)
	spec.Open = func() pattern.Rules {
		r := s.newRules(env)
		r.building = true
		return &builder{rules: r, index: index, alphabet: db.alphabet}
	}
	plan, err := pattern.New(spec)
	if err != nil {
		return nil, err
	}
	cache, tested := s.options.Cache, false
	if !db.shared {
		cache = new(Cache)
	}
	for i := range plan.Len() {
		key := tableKey(sha256.Sum256(fmt.Appendf(slices.Clone(db.key[:]), "%d", i)))
		t, err := cache.table(env, key, func(b []byte) *pattern.Table { return plan.Decode(i, b) }, func() (*pattern.Table, error) {
			if !tested {
				if err := plan.Test(env); err != nil {
					return nil, err
				}
				tested = true
			}
			return plan.Build(env, i)
		})
		if err != nil {
			return nil, db.blame(err)
		}
		tables = append(tables, t)
	}
	return tables, nil
}

// blame places a refusal at the call of sextant.patterns.
func (db *database) blame(err error) error {
	if _, placed := errors.AsType[*Error](err); placed || errors.Is(err, context.Canceled) {
		return err
	}
	if errors.Is(err, limit.ErrLimit) {
		return fmt.Errorf("building a pattern database: %w", err)
	}
	return &syntax.Error{Site: db.site, Message: "sextant.patterns: " + err.Error()}
}

// A builder is a script's rules as package pattern wants them.
type builder struct {
	*rules
	index    int
	alphabet *codec.Alphabet
	encoded  []byte
	batch    core.Batch
}

func (b *builder) Successors(row []byte, out *core.Batch) error {
	return b.translated(successors, row, out)
}

func (b *builder) Predecessors(row []byte, out *core.Batch) error {
	return b.translated(predecessors, row, out)
}

func (b *builder) translated(as role, row []byte, out *core.Batch) error {
	if b.alphabet == nil {
		return b.neighbours(as, row, out)
	}
	b.batch.Reset()
	b.encoded = b.alphabet.State(b.encoded[:0], row)
	if err := b.neighbours(as, b.encoded, &b.batch); err != nil {
		return err
	}
	for i, move := range b.batch.Moves {
		var ok bool
		if out.Bytes, ok = b.alphabet.Row(out.Bytes, b.batch.State(i)); !ok {
			return pattern.NotArrangement(label(b.batch.State(i)))
		}
		out.Moves = append(out.Moves, core.BatchMove{End: len(out.Bytes), Cost: move.Cost})
	}
	return nil
}

func (b *builder) Abstract(function int, about []byte) (abstract []byte, err error) {
	err = b.run(predecessors, about, func(in *instance) { abstract = slices.Clone(in.abstract(in.patterns[b.index], function, about)) })
	return abstract, err
}
