package value

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/lua/internal/syntax"
)

// nowhere is the engine of a machine that only Go code drives.
type nowhere struct {
	Engine
	deoptimized int
}

func (*nowhere) Where(int) *syntax.Site  { return nil }
func (*nowhere) Roots(func([]Value)) int { return 0 }
func (e *nowhere) Deoptimize()           { e.deoptimized++ }

// testName returns a key that is short, or long and told from others only by its middle.
func testName(n int) string {
	if n%8 < 6 {
		return fmt.Sprint("k", n)
	}
	return fmt.Sprintf("the name %d of a field", n)
}

func newMachine(t *testing.T, most int64) *Machine {
	t.Helper()
	m := New()
	m.Engine = new(nowhere)
	names := map[string]string{}
	for n := range 50 {
		names[testName(n)] = testName(n)
	}
	m.AddNames(names)
	if err := m.Attach(&limit.Env{Interrupted: func() error { return nil }, Memory: &limit.Budget{Limit: most}}); err != nil {
		t.Fatal(err)
	}
	return m
}

func failure(m *Machine, f func()) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = m.Recovered(r)
		}
	}()
	f()
	return nil
}

// A profiler's sample walks the stack, which costs fuel. That must not look like the
// end of an inner search, or leave a loop that waits for fuel without any.
func TestPollGivesFuelWhateverTheSampleSpends(t *testing.T) {
	m := newMachine(t, 1<<20)
	for spent := range 2 * pollEvery {
		m.Sample = func() { m.Fuel -= spent }
		if m.PollBetweenSteps(); m.Fuel <= 0 {
			t.Fatalf("a sample that spends %d leaves %d", spent, m.Fuel)
		}
	}
}

func TestLimitLeavesAListWholeInRemove(t *testing.T) {
	m := newMachine(t, 1<<20)
	list := m.NewTable()
	for i := range 100 {
		m.Append(list, Int(i+1))
	}
	stop := errors.New("stop")
	m.Fuel, m.Env().Interrupted = 0, func() error { return stop }
	if err := failure(m, func() { m.Remove(list, 1) }); !errors.Is(err, stop) || list.Length != 100 || list.At(1) != Int(1) {
		t.Errorf("after %v there are %d items, from %d", err, list.Length, list.At(1).Int())
	}
}

// churn ends a callback, overwrites what it left in the pools, and starts another.
func churn(m *Machine) {
	m.End()
	m.Begin()
	for range 50 {
		junk := m.Text([]byte(strings.Repeat("#", 40)))
		m.Append(m.NewTable(), junk)
		m.Capture(m.NewFunction(1), junk)
		m.NewCell(junk)
	}
	m.End()
	m.Begin()
}

func TestKeptValuesOutliveTheCallback(t *testing.T) {
	for name, keep := range map[string]func(m *Machine, v Value) func() Value{
		"list": func(m *Machine, v Value) func() Value {
			m.Append(m.Globals, v)
			return func() Value { return m.Globals.At(1) }
		},
		"field": func(m *Machine, v Value) func() Value {
			m.SetField(m.Globals, "x", v)
			return func() Value { return m.Globals.Field("x") }
		},
		"key": func(m *Machine, v Value) func() Value {
			m.Set(m.Globals, v, Int(1))
			return func() Value { return m.Globals.Hash.Entries[0].Key }
		},
		"metatable": func(m *Machine, v Value) func() Value {
			m.SetMeta(m.Globals, v.Table())
			return func() Value { return m.Globals.Meta.Value() }
		},
		"cell": func(m *Machine, v Value) func() Value {
			old := &Cell{}
			m.SetCell(old, v)
			return func() Value { return old.Content }
		},
	} {
		m := newMachine(t, 1<<30)
		m.Begin()
		root, f := m.NewTable(), m.NewFunction(2)
		m.Capture(f, m.NewCell(m.Text([]byte("boxed"))).Value())
		m.Capture(f, root.Value())
		m.Append(root, f.Value())
		m.Set(root, m.Text([]byte("key")), m.Substring(m.Text([]byte("a value")).Str(), 2, 7))
		fetch := keep(m, root.Value())
		churn(m)
		root = fetch().Table()
		captures := root.At(1).Function().Captures
		if root.Field("key").Str() != "value" || captures[0].Cell().Content.Str() != "boxed" || captures[1].Table() != root {
			t.Errorf("a table kept as a %s was overwritten", name)
		}
	}
}

func TestCallbacksDoNotAllocate(t *testing.T) {
	m := newMachine(t, 1<<30)
	callback := func() {
		m.Begin()
		defer m.End()
		list, record := m.NewTable(), m.NewTable()
		for i := range 40 {
			name := m.Concat([]Value{String("n"), Int(i)})
			m.Append(list, name)
			m.Set(record, name, m.NewCell(name).Value())
		}
		m.Capture(m.NewFunction(1), list.Value())
	}
	if n := testing.AllocsPerRun(10, callback); n != 0 {
		t.Errorf("%v allocations a callback", n)
	}
}

func TestMemoryIsChargedAndRefunded(t *testing.T) {
	const most = 4 << 20
	makers := map[string]func(m *Machine, i int) Value{
		"tables": func(m *Machine, i int) Value {
			table := m.NewTable()
			m.SetField(table, "x", Int(i))
			return table.Value()
		},
		"strings":  func(m *Machine, i int) Value { return m.Text(fmt.Appendf(nil, "%200d", i)) },
		"closures": func(m *Machine, _ int) Value { return m.NewFunction(8).Value() },
	}
	for name, make := range makers {
		for _, inCallbacks := range []bool{false, true} {
			run := func(slots int) (*Machine, error) {
				m := newMachine(t, most)
				return m, failure(m, func() {
					for i := range 100_000 {
						if inCallbacks {
							m.Begin()
						}
						if m.SetAt(m.Globals, i%slots, make(m, i)); inCallbacks {
							m.End()
						}
					}
				})
			}
			if _, err := run(math.MaxInt32); !errors.Is(err, limit.ErrLimit) {
				t.Errorf("hoarding %s: %v", name, err)
			}
			m, err := run(1000)
			if err != nil {
				t.Errorf("discarding %s: %v", name, err)
			}
			budget := m.Env().Memory
			if m.Detach(); budget.Used() != 0 {
				t.Errorf("%s: %d bytes are still claimed", name, budget.Used())
			}
		}
	}
}

func TestSharedStringCountsOnce(t *testing.T) {
	m := newMachine(t, 4<<20)
	err := failure(m, func() {
		long := Bytes(m.NewBytes(1 << 20))
		for range 100 {
			m.Append(m.Globals, long)
			m.NewBytes(1 << 20)
		}
	})
	if err != nil {
		t.Error(err)
	}
}

func TestSparseKeysAreCheap(t *testing.T) {
	m := newMachine(t, 1<<20)
	err := failure(m, func() {
		for i := range 1000 {
			m.SetAt(m.Globals, 50_000_000+1000*i, Bool(true))
		}
	})
	if err != nil {
		t.Error(err)
	}
}

func TestTickStops(t *testing.T) {
	m, stop := newMachine(t, 1<<20), errors.New("stop")
	m.Env().Interrupted = func() error { return stop }
	err := failure(m, func() {
		for range 2 * pollEvery {
			m.Tick()
		}
	})
	if !errors.Is(err, stop) {
		t.Errorf("got %v", err)
	}
}

func TestChangingAPinnedFieldDeoptimizes(t *testing.T) {
	m, size := newMachine(t, 1<<20), String("size")
	m.Set(m.Globals, size, Int(4))
	m.FinishLoading()
	engine := m.Engine.(*nowhere)
	if engine.deoptimized = 0; !m.Pin(m.Globals, size) {
		t.Fatal("the field cannot be pinned")
	}
	m.Set(m.Globals, size, Int(4))
	if m.SetField(m.Globals, "other", Int(5)); engine.deoptimized != 0 {
		t.Error("code was dropped though the field is as it was")
	}
	if m.Set(m.Globals, size, Int(5)); engine.deoptimized != 1 || m.Pin(m.Globals, size) {
		t.Error("code can go on assuming a field that has changed")
	}
}

func TestInnerCallbackLeavesTheOuterAlone(t *testing.T) {
	m := newMachine(t, 1<<30)
	m.FinishLoading()
	m.Begin()
	outer, text := m.NewTable(), m.Text([]byte("outer text"))
	m.Begin()
	m.Append(outer, m.List([]Value{m.Text([]byte("inner text"))}).Value())
	churn(m)
	m.End()
	if text.Str() != "outer text" || outer.At(1).Table().At(1).Str() != "inner text" || m.Effects.Done != 0 {
		t.Errorf("got %q and %q, with effects %b", text.Str(), outer.At(1).Table().At(1).Str(), m.Effects.Done)
	}
}
