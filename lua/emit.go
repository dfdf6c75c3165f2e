package lua

import (
	"slices"
	"strings"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/lua/internal/value"
)

// These bound the moves from one state, and the bytes of the states that they lead to.
const maxMoves, maxMoveBytes = 1 << 22, 32 << 20

// A sink is where the moves of the running callback go.
type sink struct {
	out   *core.Batch
	names *[]string // nil unless they are wanted
	// unpriced are the moves that the cost callback must price.
	unpriced []int
	account  *limit.Account
	size     int // of out, as last charged for
}

// generate adds the moves from or to a state to out.
func (r *rules) generate(as role, about []byte, out *core.Batch, names *[]string) error {
	s, moves := &r.sink, len(out.Moves)
	s.out, s.names, s.unpriced, s.account, s.size = out, names, s.unpriced[:0], &r.account, footprint(out)
	return r.run(as, about, func(in *instance) {
		if in.sink, in.m.Unnamed = s, nil; names == nil {
			in.m.Unnamed = in.emit.Function()
		}
		if result := in.call(as, in.codec.Decode(about), in.emit); result.Truthy() && (!result.IsMany() || len(in.m.Results) > 0) {
			in.addReturned(as, in.m.All(result), len(out.Moves) > moves)
		}
	})
}

func footprint(b *core.Batch) int { return cap(b.Bytes) + 24*cap(b.Moves) }

// newEmit returns a puzzle's emit. The callbacks of an inner search may call it too.
func (in *instance) newEmit(p *puzzle) value.Value {
	return value.NewNative(&value.Native{Name: "emit", Call: func(_ *value.Machine, _ *value.Function, args value.Args) value.Value {
		if in.puzzle == p {
			return in.emitMove(args)
		}
		return in.emitOuter(p, args)
	}})
}

func (in *instance) emitOuter(p *puzzle, args value.Args) value.Value {
	defer in.enter(in.enter(p))
	return in.emitMove(args)
}

// emitMove is emit(next [, cost] [, move]).
func (in *instance) emitMove(args value.Args) value.Value {
	m := in.m
	if in.sink == nil {
		m.Fail("emit works only while successors or predecessors is running")
	}
	price, name := args.At(1), args.At(2)
	if price.IsString() {
		if !name.IsNumber() && looksNumeric(price.Str()) {
			m.Fail("the cost %[1]q is text; write tonumber(%[1]q), or emit(next, 1, %[1]q) for a move of that name", price.Str())
		}
		price, name = name, price
	}
	if !price.IsNumber() && !price.IsNil() || !name.IsString() && !name.IsNil() || len(args) > 3 {
		m.Fail("emit takes a state, then a number as its cost and a string as its name, not (%s)", typeNames(args))
	}
	in.addMove(args.At(0), price, name, "the state given to emit")
	m.Results = m.Results[:0]
	return m.Many()
}

// looksNumeric spares "+1" and "-1", which are likelier to be names than costs.
func looksNumeric(s string) bool {
	for s != "" && s[0] <= ' ' {
		s = s[1:]
	}
	if s == "" || s[0] > '9' || s[0] < '.' {
		return false
	}
	// ParseFloat would allocate its error for a name such as "1 to 2".
	for i := range len(s) {
		if c := s[i] | 0x20; 'f' < c && c != 'x' {
			return false
		}
	}
	_, numeric := value.ParseFloat(s)
	return numeric
}

func typeNames(args value.Args) string {
	var names []string
	for _, v := range args[:min(len(args), 6)] {
		names = append(names, v.TypeName())
	}
	return strings.Join(names, ", ")
}

func (in *instance) addMove(to, price, name value.Value, what string) {
	s := in.sink
	out, begin, amount := s.out, len(s.out.Bytes), 1.0
	if begin > largeBatch {
		out.Bytes, out.Moves = keepRoom(in.m, out.Bytes), keepRoom(in.m, out.Moves)
	}
	out.Bytes = in.codec.Append(out.Bytes, to, what)
	if o := in.script.observer; o != nil {
		o.copied(to, out.Bytes[begin:], in.nearestSite())
	}
	if price.IsNumber() {
		amount = price.Number()
	} else if in.functions[cost] != nil {
		s.unpriced = append(s.unpriced, len(out.Moves))
	}
	out.Moves = append(out.Moves, core.BatchMove{End: len(out.Bytes), Cost: amount})
	if footprint(out) != s.size || s.names != nil {
		in.chargeMove(name)
	}
}

// Past largeBatch bytes a batch grows by keepRoom, since append cannot be interrupted.
const largeBatch = 64 << 10

func keepRoom[T any](m *value.Machine, items []T) []T {
	if n := len(items); cap(items)-n <= n/16 {
		return value.Enlarge(m, items, n+n/2)
	}
	return items
}

// chargeMove keeps a move's name if that is wanted, and accounts for growth. A
// batch with names lasts only as long as its caller, and is charged as garbage.
func (in *instance) chargeMove(name value.Value) {
	s := in.sink
	if len(s.out.Moves) > maxMoves {
		in.m.Abort("one state has over %d moves; does a loop around emit never end?", maxMoves)
	}
	if len(s.out.Bytes) > maxMoveBytes {
		in.m.Abort("the moves from one state take over %d MiB; does a loop around emit never end?", maxMoveBytes>>20)
	}
	grown := footprint(s.out) - s.size
	if s.size += grown; grown > 1<<20 {
		grown = s.size // the copies left behind as it grows add up to several times its size
	}
	if s.names != nil {
		text := ""
		if name.IsString() {
			if text = in.m.Keep(name).Str(); len(text) > maxName {
				text = strings.Clone(text[:maxName])
			}
		}
		*s.names = append(*s.names, text)
		in.m.Charge(grown + len(text))
	} else if err := s.account.Take(int64(grown)); err != nil {
		panic(value.Stop{Err: err})
	}
}

// maxName is how many bytes of a move's name are kept.
const maxName = 1000

// addReturned takes what a callback returned for its list of states.
func (in *instance) addReturned(as role, results []value.Value, emitted bool) {
	list := results[0]
	switch {
	case list.IsNil(), list.IsBool(), emitted && !list.IsTable():
		return
	case !list.IsTable():
		in.failReturn(as, "'%s' returned %s; return a list of states, or call emit(next) for each", as, aValue(list))
	case slices.ContainsFunc(results[1:], value.Value.IsTable):
		in.failReturn(as, "'%s' returned several tables; return one list of states, as in return { a, b }", as)
	case !list.Table().IsList():
		in.failReturn(as, "'%s' returned a table with holes or named fields; return a list of states, "+
			"built with list[#list + 1] = next, or call emit(next) for each", as)
	}
	items := list.Table().Items()
	if repeatsTable(in.m, items) {
		in.failReturn(as, "'%s' returned a list with one table in it twice, so both hold its last contents; "+
			"add sextant.copy(next) to the list, or call emit(next), which takes a snapshot", as)
	}
	for _, to := range items {
		in.addMove(to, value.Value{}, value.Value{}, "a state in the returned list")
	}
}

func repeatsTable(m *value.Machine, items []value.Value) bool {
	if len(items) <= 32 {
		for i, v := range items {
			if v.IsTable() && slices.Contains(items[:i], v) {
				return true
			}
		}
		return false
	}
	seen := map[value.Value]bool{}
	for _, v := range items {
		if m.Tick(); v.IsTable() {
			if seen[v] {
				return true
			}
			seen[v] = true
		}
	}
	return false
}
