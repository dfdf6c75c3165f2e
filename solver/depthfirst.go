package solver

import (
	"math"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/store"
)

// A depthFirstWorker is one goroutine's part in IDA*. It keeps its own stack of frames, so
// that it can pause, and no path is too deep for it.
type depthFirstWorker struct {
	*idaStar
	meter    *limit.Meter // the run's, or a child of that while there are several workers
	stack    core.Stack
	children []core.Child
	frames   []frame // the first stands for the starts, and the rest are the path
	// onPath finds the frames with a hash: each is the head of a chain.
	onPath  []int32
	account limit.Account

	base     int // the frames that are not this worker's to leave
	cutDepth int // search pauses on reaching this many frames
	steps    int // and after taking this many states

	untilFallback      int     // the expansions before the fallback next gets a turn
	next               float64 // the least f beyond the bound
	cut                bool
	nearest            []core.State
	nearestH, nearestG float64
	unchanged          int   // the frames that have stayed since nearest was noted
	mostHeld           int64 // the most states held

	_ [64]byte // keeps the next worker out of this one's cache lines
}

type frame struct {
	at, child, end int // positions on the stack: its state, and the children left to try
	g              float64
	hash           uint64
	chain          int32
}

const (
	fallbackInterval = 4096 // expansions
	// onPath begins with the first size, and has the second in any pass after a long one.
	smallOnPath, largeOnPath = 1 << 7, 1 << 11
)

func newDepthFirstWorker(d *idaStar, meter *limit.Meter) (*depthFirstWorker, error) {
	stack, err := store.OpenStack(d.model, meter)
	if err != nil {
		return nil, err
	}
	return &depthFirstWorker{
		idaStar: d, meter: meter, stack: stack, account: limit.Account{Budget: d.meter.Env.Memory}, onPath: make([]int32, smallOnPath),
		cutDepth: math.MaxInt, steps: math.MaxInt, next: math.Inf(1), nearestH: math.Inf(1),
	}, nil
}

func (w *depthFirstWorker) atStart() bool  { return len(w.frames) == 1 && w.frames[0].child == 0 }
func (w *depthFirstWorker) finished() bool { return len(w.frames) == w.base }

// restart puts the worker before the starts.
func (w *depthFirstWorker) restart() error {
	w.untilFallback = 0
	return w.load(w.model.Starts)
}

func (w *depthFirstWorker) load(states []core.State) (err error) {
	defer store.Catch(&err)
	for len(w.frames) > 0 {
		w.leave()
	}
	if w.last > largeOnPath && len(w.onPath) < largeOnPath {
		w.onPath = make([]int32, largeOnPath)
	}
	w.children = w.children[:0]
	for _, s := range states {
		if w.children, err = w.stack.Push(s, w.children); err != nil {
			return err
		}
	}
	w.frames, w.base = append(w.frames, frame{at: -1, end: len(states)}), 0
	return nil
}

// takeOver gives the worker what lies below the state at which first has paused.
func (w *depthFirstWorker) takeOver(first *depthFirstWorker) (err error) {
	defer store.Catch(&err)
	if err := w.load(first.path()); err != nil {
		return err
	}
	for at, f := range first.frames[1:] {
		if err := w.enter(at, f.g, f.hash); err != nil {
			return err
		}
	}
	first.leave()
	w.base = len(w.frames) - 1
	return w.visit()
}

func (w *depthFirstWorker) path() []core.State {
	states := make([]core.State, len(w.frames)-1)
	for i, f := range w.frames[1:] {
		states[i] = w.stack.State(f.at)
	}
	return states
}

// search searches on until the worker has finished or must pause.
func (w *depthFirstWorker) search() (err error) {
	defer store.Catch(&err)
	bound, weight := w.pass.bound, w.weight
	// A child beyond this matters only if it is the least so far, or overflows.
	wanted := bound * (1 + 1e-9)
	if w.Partial {
		wanted = math.Inf(1)
	}
	plain := !w.Partial && bound <= w.MaxCost && bound <= math.MaxFloat64
	for len(w.frames) > w.base && w.steps > 0 && !w.halt.Load() {
		top := &w.frames[len(w.frames)-1]
		at, children := top.child, w.children[:top.end]
		var g, f float64
		for ; at < len(children); at++ {
			c := &children[at]
			if !(c.Cost >= 0 && c.H >= 0) {
				return w.invalidChild(top, at)
			}
			g = top.g + c.Cost
			f = g + float64(weight*c.H)
			// Most children end here: the way back, and those too dear to change the next bound.
			if !c.Back && (f <= wanted || f < w.next || f > math.MaxFloat64) {
				break
			}
		}
		if at == len(children) {
			w.leave()
			continue
		}
		top.child = at + 1
		hash := w.stack.Hash(at)
		withinBound := plain && f <= bound && w.onPath[hash&uint64(len(w.onPath)-1)] == 0 && w.pass.upperBound.Load() == noUpperBound
		if !withinBound && w.classify(at, hash, g, f) != Added {
			continue
		}
		if err := w.enter(at, g, hash); err != nil {
			return err
		}
		if len(w.frames) == w.cutDepth {
			return nil
		}
		if err := w.visit(); err != nil {
			return err
		}
	}
	return nil
}

func (w *depthFirstWorker) invalidChild(top *frame, at int) error {
	c, state := w.children[at], w.stack.State(at)
	if c.Cost >= 0 {
		return w.model.BadEstimate(state, c.H)
	}
	index := at - w.frames[len(w.frames)-2].end
	return w.model.BadCost(&w.meter.Env, w.stack.State(top.at), core.Move{To: state, Index: index, Cost: c.Cost})
}

// classify decides whether to enter a child of the top frame.
func (w *depthFirstWorker) classify(at int, hash uint64, g, f float64) Outcome {
	c := &w.children[at]
	if c.H > math.MaxFloat64 || c.Cost > math.MaxFloat64 {
		return DeadEnd
	}
	for i := w.onPath[hash&uint64(len(w.onPath)-1)]; i != 0; i = w.frames[i].chain {
		if w.frames[i].hash == hash && w.stack.Same(w.frames[i].at, at) {
			return Loop
		}
	}
	if f > math.MaxFloat64 || core.Cheaper(w.MaxCost, g+c.H) {
		w.cut = true
		return Cut
	}
	if w.Partial {
		h := c.H
		if dense := w.model.Dense; dense != nil && dense.Distance != nil {
			h = dense.Distance(w.stack.State(at).(core.ID))
		}
		if h < w.nearestH || h == w.nearestH && g < w.nearestG {
			w.noteNearest(at, g, h)
		}
	}
	if core.Cheaper(w.pass.bound, f) {
		w.next = min(w.next, f)
		return Cut
	}
	if !core.Cheaper(f, w.upperBound()) {
		return Cut
	}
	return Added
}

// noteNearest makes a child of the top frame the nearest state. It copies only the
// part of the path that has changed since the last one.
func (w *depthFirstWorker) noteNearest(at int, g, h float64) {
	w.nearest = w.nearest[:max(w.unchanged-1, 0)]
	for _, f := range w.frames[len(w.nearest)+1:] {
		w.nearest = append(w.nearest, w.stack.State(f.at))
	}
	w.nearest, w.nearestH, w.nearestG, w.unchanged = append(w.nearest, w.stack.State(at)), h, g, len(w.frames)
}

// enter extends the path.
func (w *depthFirstWorker) enter(at int, g float64, hash uint64) (err error) {
	if len(w.frames) == cap(w.frames) {
		if err := w.growFrames(); err != nil {
			return err
		}
	}
	head := &w.onPath[hash&uint64(len(w.onPath)-1)]
	// Until it is visited, a frame has no children, and its end keeps those of the others.
	end := w.frames[len(w.frames)-1].end
	depth := len(w.frames)
	w.frames = w.frames[:depth+1]
	f := &w.frames[depth] // set in place, since copying a frame just written would stall
	f.at, f.child, f.end, f.g, f.hash, f.chain = at, end, end, g, hash, *head
	*head = int32(depth)
	return nil
}

func (w *depthFirstWorker) growFrames() (err error) {
	if w.frames, err = store.Grow(w.meter, &w.account, w.frames, 1); err != nil || len(w.frames) < len(w.onPath) {
		return err
	}
	if err := w.account.Take(4 * int64(len(w.onPath))); err != nil {
		return err
	}
	w.onPath = make([]int32, 2*len(w.onPath))
	for i := 1; i < len(w.frames); i++ {
		head := &w.onPath[w.frames[i].hash&uint64(len(w.onPath)-1)]
		w.frames[i].chain, *head = *head, int32(i)
		if err := w.meter.Poll(); err != nil {
			return err
		}
	}
	return nil
}

func (w *depthFirstWorker) leave() {
	last := len(w.frames) - 1
	if f := &w.frames[last]; last > 0 {
		w.onPath[f.hash&uint64(len(w.onPath)-1)] = f.chain
	}
	w.frames, w.unchanged = w.frames[:last], min(w.unchanged, last)
}

// visit tests the state just entered for the goal, and otherwise expands it.
func (w *depthFirstWorker) visit() error {
	depth := len(w.frames) - 1
	top := &w.frames[depth]
	w.steps--
	goal, err := w.stack.Goal(top.at)
	if err != nil {
		return err
	}
	if goal {
		if w.watch != nil {
			w.watch(Expansion[core.State]{Node: w.view(depth), Goal: true})
		}
		w.found(w.path(), top.g)
		return nil
	}
	if w.untilFallback--; w.untilFallback < 0 {
		if err := w.runFallback(); err != nil {
			return err
		}
	}
	if !w.meter.TryExpand() {
		if err := w.meter.Expand(); err != nil {
			return err
		}
	}
	if w.children, err = w.stack.Expand(top.at, w.frames[depth-1].at, w.children[:top.end]); err != nil {
		return err
	}
	w.meter.Generated += int64(len(w.children) - top.end)
	top.end, w.mostHeld = len(w.children), max(w.mostHeld, int64(len(w.children)))
	if w.watch != nil {
		return w.watched(depth)
	}
	return nil
}

func (w *depthFirstWorker) runFallback() error {
	if w.untilFallback = fallbackInterval - 1; w.watch != nil {
		return nil
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	err := w.fallback.catchUp(w.run)
	if w.fallback.done() {
		w.halt.Store(true)
	}
	return err
}

func (w *depthFirstWorker) view(depth int) Node[core.State] {
	f := w.frames[depth]
	n := w.describe(f.at, depth-1, f.g)
	n.Status = Closed
	return n
}

func (w *depthFirstWorker) describe(at, parent int, g float64) Node[core.State] {
	h := w.children[at].H
	n := Node[core.State]{State: w.stack.State(at), G: g, H: h, F: g + w.weight*h, via: core.None}
	if parent > 0 {
		n.Parent, n.HasParent, n.via = w.stack.State(w.frames[parent].at), true, core.ID(parent)
	}
	return n
}

// watched tells the watcher what will become of the children of the top frame.
func (w *depthFirstWorker) watched(depth int) error {
	x, top := Expansion[core.State]{Node: w.view(depth)}, w.frames[depth]
	names, err := w.model.MoveNames(&w.meter.Env, x.State)
	if err != nil {
		return err
	}
	for at := top.child; at < top.end; at++ {
		c := &w.children[at]
		if !(c.Cost >= 0 && c.H >= 0) {
			return w.invalidChild(&top, at)
		}
		if c.Back {
			c.H = w.children[w.frames[depth-1].at].H
		}
		a := Arrival[core.State]{Node: w.describe(at, depth, top.g+c.Cost), Move: Move{at - top.child, names.At(at - top.child), c.Cost}}
		a.Bound = min(w.pass.bound, w.upperBound(), w.MaxCost)
		if a.Outcome = w.classify(at, w.stack.Hash(at), a.G, a.F); a.Outcome == Added {
			a.Status = Open
		}
		x.Successors = append(x.Successors, a)
	}
	w.watch(x)
	return nil
}

// ancestors returns the present path, down to a depth.
func (d *idaStar) ancestors(depth core.ID, _ bool) (route []Node[core.State]) {
	for i := 1; i <= int(depth) && i < len(d.workers[0].frames); i++ {
		route = append(route, d.workers[0].view(i))
	}
	return route
}
