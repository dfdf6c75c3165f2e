package value

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// A modelKey is a table key whose fields, compared in turn, give the order of pairs.
type modelKey struct {
	kind   int
	number float64
	text   string
}

const (
	wholeKey = iota
	otherNumberKey
	stringKey
	falseKey
	trueKey
)

func (a modelKey) compare(b modelKey) int {
	return cmp.Or(a.kind-b.kind, cmp.Compare(a.number, b.number), strings.Compare(a.text, b.text))
}

func (a modelKey) value(m *Machine) Value {
	switch a.kind {
	case wholeKey, otherNumberKey:
		return Float(a.number)
	case stringKey:
		return m.Text([]byte(a.text))
	}
	return Bool(a.kind == trueKey)
}

func whole(n int) modelKey { return modelKey{number: float64(n)} }

// A trial drives a Table and a Go map, which is its model, in step.
type trial struct {
	*testing.T
	*rand.Rand
	m     *Machine
	table *Table
	model map[modelKey]string
	span  int
}

func (t *trial) key() modelKey {
	switch n := t.IntN(t.span); t.IntN(12) {
	case 0:
		return whole(n * 1_000_000_007)
	case 1:
		return modelKey{kind: otherNumberKey, number: -float64(n+1) / 2}
	case 2, 3:
		return modelKey{kind: stringKey, text: testName(n)}
	case 4:
		return modelKey{kind: falseKey + n%2}
	case 5:
		return whole(t.length() + 1)
	case 6:
		return whole(t.length())
	default:
		return whole(n)
	}
}

func (t *trial) length() (n int) {
	for t.model[whole(n+1)] != "" {
		n++
	}
	return n
}

func (t *trial) keys() []modelKey { return slices.SortedFunc(maps.Keys(t.model), modelKey.compare) }

func (t *trial) step(n int) {
	key, text := t.key(), fmt.Sprint("v", n)
	switch choice := t.IntN(40); {
	case choice < 20:
		t.model[key] = text
		k, v := normal(key.value(t.m)), t.m.Text([]byte(text))
		if !t.m.Owns(t.table) || !t.m.TrySet(t.table, k, v) {
			t.m.Set(t.table, key.value(t.m), v)
		}
	case choice < 23 && t.length() > 0:
		delete(t.model, whole(t.length()))
		t.table.Pop()
	case choice < 29:
		delete(t.model, key)
		t.m.Set(t.table, key.value(t.m), Value{})
	case choice < 34:
		t.model[whole(t.length()+1)] = text
		t.m.Append(t.table, t.m.Text([]byte(text)))
	case choice < 37:
		t.checkNextEntry()
		t.checkNext(key)
		if first, _ := t.m.Next(t.table, Value{}, 0); len(t.model) > 0 && !RawEqual(first.Key, t.keys()[0].value(t.m)) {
			t.Fatalf("step %d: the wrong key is first in %v", n, t.keys())
		}
	case choice == 37:
		t.m.Spread(t.table, 2*t.span)
	case choice == 38:
		t.checkWalk(t.IntN(4) == 0)
	case t.m.InCallback() && t.IntN(4) == 0:
		t.m.Keep(t.table.Value())
		churn(t.m)
	}
	if got := t.table.Get(key.value(t.m)); got.IsNil() != (t.model[key] == "") || !got.IsNil() && got.Str() != t.model[key] {
		t.Fatalf("step %d: the value of %v is not %q", n, key, t.model[key])
	}
	if k := key.value(t.m); k.IsShortString() && t.table.IsDictionary() && t.table.Hash.LookupShort(k) != t.table.Get(k) {
		t.Fatalf("step %d: LookupShort differs from Get for %v", n, key)
	}
	if t.table.Length != t.length() || t.table.Count() != len(t.model) {
		t.Fatalf("step %d: length %d of %d keys, want %d of %d", n, t.table.Length, t.table.Count(), t.length(), len(t.model))
	}
}

// checkNext asks for what follows any key, present or not, with any hint.
func (t *trial) checkNext(after modelKey) {
	keys := t.keys()
	var want Value
	if i := slices.IndexFunc(keys, func(k modelKey) bool { return k.compare(after) > 0 }); i >= 0 {
		want = keys[i].value(t.m)
	}
	if got, _ := t.m.Next(t.table, after.value(t.m), t.IntN(t.span)); !RawEqual(got.Key, want) {
		t.Fatalf("the wrong key follows %v in %v", after, keys)
	}
}

// checkNextEntry holds every answer that NextEntry gives to that of Next.
func (t *trial) checkNextEntry() {
	if t.table.Hash == nil {
		return
	}
	for i, last := range slices.Clone(t.table.Hash.Entries) {
		if e, ok := t.table.NextEntry(last.Key, i+1); ok {
			if want, _ := t.m.Next(t.table, last.Key, 0); *cmp.Or(e, &Entry{}) != want {
				t.Fatalf("the wrong entry follows number %d in %v", i, t.keys())
			}
		}
	}
}

func (t *trial) checkWalk(removing bool) {
	keys := t.keys()
	for key, v := range t.m.Pairs(t.table) {
		if len(keys) == 0 || !RawEqual(key, keys[0].value(t.m)) || v.Str() != t.model[keys[0]] {
			t.Fatalf("pairs goes wrong before %v", keys)
		}
		if removing && t.IntN(2) == 0 {
			delete(t.model, keys[0])
			t.m.Set(t.table, key, Value{})
		}
		keys = keys[1:]
	}
	if len(keys) > 0 {
		t.Fatalf("pairs misses %v", keys)
	}
}

func TestTableAgainstMap(t *testing.T) {
	rounds := 300
	if testing.Short() {
		rounds = 40
	}
	// Machines are shared between rounds, so that young tables are secondhand.
	machines := []*Machine{newMachine(t, 1<<30), newMachine(t, 1<<30)}
	for seed := range rounds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			m := machines[seed%2]
			if seed%2 == 1 {
				m.Begin()
				defer m.End()
			}
			x := trial{t, rand.New(rand.NewPCG(uint64(seed), 0)), m, m.NewTable(), map[modelKey]string{}, []int{4, 12, 60, 200, 3000}[seed%5]}
			for n := range 20 + x.IntN(800) {
				x.step(n)
			}
			x.checkWalk(false)
			x.table = m.Copy(x.table)
			x.checkWalk(false)
		})
	}
}

func TestListFilledBackwards(t *testing.T) {
	m := newMachine(t, 1<<30)
	table := m.NewTable()
	for i := 5000; i > 0; i-- {
		m.SetAt(table, i, Int(-i))
	}
	if len(table.Items()) != 5000 {
		t.Fatalf("length %d", table.Length)
	}
	for i, v := range table.Items() {
		if v != Int(-i-1) {
			t.Fatalf("item %d is wrong", i+1)
		}
	}
}

func TestObjectKeysComeLastInOrderOfFirstUse(t *testing.T) {
	m := newMachine(t, 1<<30)
	table := m.NewTable()
	want := []Value{String("name"), Bool(true)}
	for range 20 {
		want = append(want, m.NewTable().Value(), m.NewFunction(0).Value())
	}
	for _, key := range slices.Concat(want[2:], want[:2]) {
		m.Set(table, key, Int(1))
	}
	var got []Value
	for key := range m.Pairs(table) {
		got = append(got, key)
	}
	if !slices.Equal(got, want) {
		t.Error("the keys are out of order")
	}
}
