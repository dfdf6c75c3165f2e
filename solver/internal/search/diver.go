package search

import (
	"math"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/store"
)

// A diver is one goroutine's part in IDA*. It keeps its own stack of frames, so
// that it can pause, and no path is too deep for it.
type diver struct {
	*deepening
	stack    core.Stack
	children []core.Child
	frames   []frame // the first stands for the starts, and the rest are the path
	// onPath finds the frames with a hash: each is the head of a chain.
	onPath  []int32
	account limit.Account

	floor    int // the frames that are not this diver's to leave
	cutDepth int // dive pauses on reaching this many frames
	turns    int // and after taking this many states

	granted, generated int64
	next               float64 // the least f beyond the bound
	cut                bool
	closest            []core.State
	closestH, closestG float64
	widest             int64 // the most states held

	_ [64]byte // keeps the next diver out of this one's cache lines
}

type frame struct {
	at, child, end int // positions on the stack: its state, and the children left to try
	g              float64
	hash           uint64
	chain          int32
}

// grant is how many expansions a diver counts at a time.
const grant = 4096

func newDiver(d *deepening) (*diver, error) {
	stack, err := store.OpenStack(d.model, d.meter)
	if err != nil {
		return nil, err
	}
	return &diver{
		deepening: d, stack: stack, account: limit.Account{Budget: d.meter.Env.Memory}, onPath: make([]int32, 2048),
		cutDepth: math.MaxInt, turns: math.MaxInt, next: math.Inf(1), closestH: math.Inf(1),
	}, nil
}

func (v *diver) close() {
	v.stack.Close()
	v.account.Close()
}

func (v *diver) fresh() bool    { return len(v.frames) == 1 && v.frames[0].child == 0 }
func (v *diver) finished() bool { return len(v.frames) == v.floor }

// restart puts the diver before the starts.
func (v *diver) restart() error { return v.load(v.model.Starts) }

func (v *diver) load(states []core.State) (err error) {
	defer store.Catch(&err)
	for len(v.frames) > 0 {
		v.leave()
	}
	v.children = v.children[:0]
	for _, s := range states {
		if v.children, err = v.stack.Push(s, v.children); err != nil {
			return err
		}
	}
	v.frames, v.floor = append(v.frames, frame{at: -1, end: len(states)}), 0
	return nil
}

// takeOver gives the diver what lies below the state at which lead has paused.
func (v *diver) takeOver(lead *diver) (err error) {
	defer store.Catch(&err)
	if err := v.load(lead.path()); err != nil {
		return err
	}
	for at, f := range lead.frames[1:] {
		if err := v.enter(at, f.g, f.hash); err != nil {
			return err
		}
	}
	lead.leave()
	v.floor = len(v.frames) - 1
	return v.visit()
}

func (v *diver) path() []core.State {
	states := make([]core.State, len(v.frames)-1)
	for i, f := range v.frames[1:] {
		states[i] = v.stack.State(f.at)
	}
	return states
}

// dive searches on until the diver has finished or must pause.
func (v *diver) dive() (err error) {
	defer v.settle()
	defer store.Catch(&err)
	bound, weight := v.pass.bound, v.Weight
	slack := bound * (1 + 1e-9)
	plain := !v.Approach && bound <= v.MaxCost && bound <= math.MaxFloat64
	for len(v.frames) > v.floor && v.turns > 0 && !v.halt.Load() {
		top := &v.frames[len(v.frames)-1]
		at, children := top.child, v.children[:top.end]
		var g, f float64
		for ; at < len(children); at++ {
			c := &children[at]
			if !(c.Cost >= 0 && c.H >= 0) {
				return v.fault(top, at)
			}
			g = top.g + c.Cost
			f = g + float64(weight*c.H)
			// Most children end here: the way back, and those too dear to change the next bound.
			if !c.Back && (f <= slack || f < v.next || v.Approach || f > math.MaxFloat64) {
				break
			}
		}
		if at == len(children) {
			v.leave()
			continue
		}
		top.child = at + 1
		hash := v.stack.Hash(at)
		sure := plain && f <= bound && v.onPath[hash&uint64(len(v.onPath)-1)] == 0 && v.pass.ceiling.Load() == noCeiling
		if !sure && v.judge(at, hash, g, f) != Added {
			continue
		}
		if err := v.enter(at, g, hash); err != nil {
			return err
		}
		if len(v.frames) == v.cutDepth {
			return nil
		}
		if err := v.visit(); err != nil {
			return err
		}
	}
	return nil
}

func (v *diver) fault(top *frame, at int) error {
	c, state := v.children[at], v.stack.State(at)
	if c.Cost >= 0 {
		return v.model.BadEstimate(state, c.H)
	}
	index := at - v.frames[len(v.frames)-2].end
	return v.model.BadCost(&v.meter.Env, v.stack.State(top.at), core.Move{To: state, Index: index, Cost: c.Cost})
}

// judge decides whether to enter a child of the top frame.
func (v *diver) judge(at int, hash uint64, g, f float64) Outcome {
	c := &v.children[at]
	if c.H > math.MaxFloat64 || c.Cost > math.MaxFloat64 {
		return DeadEnd
	}
	for i := v.onPath[hash&uint64(len(v.onPath)-1)]; i != 0; i = v.frames[i].chain {
		if v.frames[i].hash == hash && v.stack.Same(v.frames[i].at, at) {
			return Loop
		}
	}
	if f > math.MaxFloat64 || core.Cheaper(v.MaxCost, g+c.H) {
		v.cut = true
		return Cut
	}
	if v.Approach && (c.H < v.closestH || c.H == v.closestH && g < v.closestG) {
		v.closest, v.closestH, v.closestG = append(v.path(), v.stack.State(at)), c.H, g
	}
	if core.Cheaper(v.pass.bound, f) {
		v.next = min(v.next, f)
		return Cut
	}
	if !core.Cheaper(f, v.ceiling()) {
		return Cut
	}
	return Added
}

// enter extends the path.
func (v *diver) enter(at int, g float64, hash uint64) (err error) {
	if len(v.frames) == cap(v.frames) {
		if err := v.deepen(); err != nil {
			return err
		}
	}
	head := &v.onPath[hash&uint64(len(v.onPath)-1)]
	// Until it is visited, a frame has no children, and its end keeps those of the others.
	end := v.frames[len(v.frames)-1].end
	depth := len(v.frames)
	v.frames = v.frames[:depth+1]
	f := &v.frames[depth] // set in place, since copying a frame just written would stall
	f.at, f.child, f.end, f.g, f.hash, f.chain = at, end, end, g, hash, *head
	*head = int32(depth)
	return nil
}

func (v *diver) deepen() (err error) {
	if v.frames, err = store.Grow(v.meter, &v.account, v.frames, 1); err != nil || len(v.frames) < len(v.onPath) {
		return err
	}
	if err := v.account.Take(4 * int64(len(v.onPath))); err != nil {
		return err
	}
	v.onPath = make([]int32, 2*len(v.onPath))
	for i := 1; i < len(v.frames); i++ {
		head := &v.onPath[v.frames[i].hash&uint64(len(v.onPath)-1)]
		v.frames[i].chain, *head = *head, int32(i)
		if err := v.meter.Poll(); err != nil {
			return err
		}
	}
	return nil
}

func (v *diver) leave() {
	last := len(v.frames) - 1
	if f := &v.frames[last]; last > 0 {
		v.onPath[f.hash&uint64(len(v.onPath)-1)] = f.chain
	}
	v.frames = v.frames[:last]
}

// visit tests the state just entered for the goal, and otherwise expands it.
func (v *diver) visit() error {
	depth := len(v.frames) - 1
	top := &v.frames[depth]
	v.turns--
	goal, err := v.stack.Goal(top.at)
	if err != nil {
		return err
	}
	if goal {
		if v.Watch != nil {
			v.Watch(Expansion{Node: v.view(depth), Goal: true})
		}
		v.found(v.path(), top.g)
		return nil
	}
	if v.granted == 0 || v.meter.Alarmed() {
		if err := v.refill(); err != nil {
			return err
		}
	}
	v.granted--
	if v.children, err = v.stack.Expand(top.at, v.frames[depth-1].at, v.children[:top.end]); err != nil {
		return err
	}
	v.generated += int64(len(v.children) - top.end)
	top.end, v.widest = len(v.children), max(v.widest, int64(len(v.children)))
	if v.Watch != nil {
		return v.watched(depth)
	}
	return nil
}

// settle hands the diver's counts to the meter, and returns what is left of its grant.
func (v *diver) settle() {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	v.meter.Expanded -= v.granted
	v.meter.Generated += v.generated
	v.MaxOpen = max(v.MaxOpen, v.widest)
	v.granted, v.generated = 0, 0
}

func (v *diver) refill() (err error) {
	v.settle()
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if v.Watch == nil {
		if err := v.scout.keepUp(v.Run); err != nil {
			return err
		}
		if v.scout.done() {
			v.halt.Store(true)
		}
	}
	v.granted, err = v.meter.Grant(grant)
	return err
}

func (v *diver) view(depth int) Node {
	f := v.frames[depth]
	n := v.describe(f.at, depth-1, f.g)
	n.Status = Closed
	return n
}

func (v *diver) describe(at, parent int, g float64) Node {
	h := v.children[at].H
	n := Node{State: v.stack.State(at), G: g, H: h, F: g + v.Weight*h, Via: core.None}
	if parent > 0 {
		n.Parent, n.HasParent, n.Via = v.stack.State(v.frames[parent].at), true, core.ID(parent)
	}
	return n
}

// watched tells the watcher what will become of the children of the top frame.
func (v *diver) watched(depth int) error {
	x, top := Expansion{Node: v.view(depth)}, v.frames[depth]
	names, err := v.model.MoveNames(&v.meter.Env, x.State)
	if err != nil {
		return err
	}
	for at := top.child; at < top.end; at++ {
		c := &v.children[at]
		if !(c.Cost >= 0 && c.H >= 0) {
			return v.fault(&top, at)
		}
		if c.Back {
			c.H = v.children[v.frames[depth-1].at].H
		}
		a := Arrival{Node: v.describe(at, depth, top.g+c.Cost), Step: Step{at - top.child, names.At(at - top.child), c.Cost}}
		a.Bound = min(v.pass.bound, v.ceiling(), v.MaxCost)
		if a.Outcome = v.judge(at, v.stack.Hash(at), a.G, a.F); a.Outcome == Added {
			a.Status = Open
		}
		x.Arrivals = append(x.Arrivals, a)
	}
	v.Watch(x)
	return nil
}

// ancestors returns the present path, down to a depth.
func (d *deepening) ancestors(depth core.ID) (route []Node) {
	for i := 1; len(d.divers) > 0 && i <= int(depth) && i < len(d.divers[0].frames); i++ {
		route = append(route, d.divers[0].view(i))
	}
	return route
}
