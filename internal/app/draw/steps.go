package draw

import (
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"

	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/solver"
)

const (
	maxLoggedSteps   = 5000
	maxLargeMapSteps = 500 // logged on a map so large that few will read single steps
	maxListed        = 40  // of OPEN and of CLOSED, at each step
	maxArrivals      = 500 // at each step
	// maxLogWork bounds the sum of the lists' lengths over the steps logged, since
	// the time to read a list in order grows with its length.
	maxLogWork = 30_000_000
)

type (
	searchNode = solver.Node[core.State]
	expansion  = solver.Expansion[core.State]
	arrival    = solver.Arrival[core.State]
)

// A stepLog is what trace, open and closed would print about the first steps of
// a search, and about its last. The replay page reads it as JSON.
type stepLog struct {
	Names  []string      `json:"names"`
	Routes []loggedRoute `json:"routes"`
	Steps  []loggedStep  `json:"steps"` // from step 0, which takes nothing

	nameNumbers  map[string]int32
	stateNames   map[core.State]int32
	routeNumbers map[loggedRoute]int32
	most         int // steps
	work         int64
}

// A loggedRoute is a state as one route reaches it.
type loggedRoute struct {
	Name     int32  `json:"name"`
	Parent   int32  `json:"parent"` // its name, or none
	G        string `json:"g"`
	H        string `json:"h"`
	F        string `json:"f"`
	Backward bool   `json:"backward,omitempty"`
}

type loggedStep struct {
	Number   int32           `json:"number"`
	Route    int32           `json:"route"`          // of the state taken, or none
	Path     string          `json:"path,omitempty"` // to it, in a graph
	Goal     bool            `json:"goal,omitempty"`
	Arrivals []loggedArrival `json:"arrivals,omitempty"`
	More     int             `json:"more,omitempty"` // arrivals left out
	// Open and Closed are nil for an algorithm that keeps no lists.
	Open   *loggedList `json:"open,omitempty"`
	Closed *loggedList `json:"closed,omitempty"`
}

type loggedArrival struct {
	Route   int32  `json:"route"`
	Node    int32  `json:"node"` // in the picture, or none
	Move    string `json:"move,omitempty"`
	Outcome string `json:"outcome"`
	Reason  string `json:"reason,omitempty"`
}

type loggedList struct {
	Length int64   `json:"length"`
	Routes []int32 `json:"routes"` // the first few
}

func (p *Picture) newStepLog() *stepLog {
	most := maxLoggedSteps
	if !p.labelled() {
		most = maxLargeMapSteps
	}
	return &stepLog{most: most, nameNumbers: map[string]int32{}, stateNames: map[core.State]int32{}, routeNumbers: map[loggedRoute]int32{}}
}

func (l *stepLog) full() bool { return len(l.Steps) > l.most || l.work > maxLogWork }

// numberIn returns the place of a value in a list, to which it is added if it is new.
func numberIn[T comparable](list *[]T, numbers map[T]int32, value T) int32 {
	n, known := numbers[value]
	if !known {
		n = int32(len(*list))
		*list, numbers[value] = append(*list, value), n
	}
	return n
}

// logStep adds the step just made, or with a nil expansion step 0.
func (r *recorder) logStep(x *expansion) {
	step := loggedStep{Number: r.steps, Route: none}
	if x != nil {
		r.logExpansion(&step, x)
	}
	if !r.options.Algorithm.Has(core.KeepsNoLists) {
		open, closed := r.search.Len()
		step.Open, step.Closed = r.logList(r.search.Open(), open), r.logList(r.search.Closed(), closed)
		r.log.work += 8*open + closed
		r.openDiffers = r.openDiffers || open != r.markedOpen
	}
	r.log.work += 100 * int64(len(step.Arrivals))
	r.log.Steps = append(r.log.Steps, step)
}

func (r *recorder) logExpansion(step *loggedStep, x *expansion) {
	step.Route, step.Path, step.Goal = r.logRoute(x.Node), r.latestPath, x.Goal
	step.More = max(len(x.Successors)-maxArrivals, 0)
	for _, a := range x.Successors[:len(x.Successors)-step.More] {
		logged := loggedArrival{Route: r.logRoute(a.Node), Node: r.find(a), Outcome: a.Outcome.String(), Reason: r.reason(a)}
		if r.picture.model.View.Graph == nil { // a graph names a move by where it leads
			logged.Move = term.Label(a.Move.Name)
		}
		step.Arrivals = append(step.Arrivals, logged)
	}
}

func (r *recorder) logList(nodes iter.Seq[searchNode], length int64) *loggedList {
	list := &loggedList{Length: length, Routes: []int32{}}
	for n := range nodes {
		if list.Routes = append(list.Routes, r.logRoute(n)); len(list.Routes) == maxListed {
			break
		}
	}
	return list
}

func (r *recorder) logRoute(n searchNode) int32 {
	l := r.log
	route := loggedRoute{r.logName(n.State), none, figure(n.G), figure(n.H), figure(n.F), n.Backward}
	if n.HasParent {
		route.Parent = r.logName(n.Parent)
	}
	return numberIn(&l.Routes, l.routeNumbers, route)
}

// logName returns the number of a state's name. A script's state is labelled only
// once, though it is listed at many steps.
func (r *recorder) logName(s core.State) int32 {
	l := r.log
	if r.picture.model.Values != nil { // which may not be comparable
		return numberIn(&l.Names, l.nameNumbers, r.picture.name(s))
	}
	if _, known := l.stateNames[s]; !known {
		l.stateNames[s] = numberIn(&l.Names, l.nameNumbers, r.picture.name(s))
	}
	return l.stateNames[s]
}

// pathTo names the states on the way to one that is being watched.
func (r *recorder) pathTo(n searchNode) string {
	const most = 12
	route := r.search.Route(n)
	var names []string
	if len(route) > most {
		names, route = []string{r.picture.name(route[0].State), "…"}, route[len(route)-most+2:]
	}
	for _, n := range route {
		names = append(names, r.picture.name(n.State))
	}
	return strings.Join(names, " → ")
}

// reason says why a route met its outcome, where the outcome alone does not.
func (r *recorder) reason(a arrival) string {
	rival := "an earlier route costs " + figure(a.Rival.G)
	switch {
	case a.Outcome == solver.Cut:
		return "it cannot stay within the bound of " + figure(a.Bound)
	case a.Outcome == solver.Loop:
		return "it is already on this path"
	case a.Outcome == solver.Added || a.Outcome == solver.DeadEnd || a.Rival.Status == solver.Unseen:
		return ""
	case a.Outcome == solver.Ignored:
		return fmt.Sprintf("%s, but %s keeps the first", rival, r.algorithm)
	}
	return rival
}

// figure returns a cost for a table: as trace prints it, unless that has many decimals.
func figure(x float64) string {
	switch {
	case math.IsInf(x, 1):
		return "∞"
	case x == math.Trunc(x) || len(term.Cost(x)) <= 9:
		return term.Cost(x)
	case x >= 10_000:
		return strconv.FormatFloat(x, 'f', 2, 64)
	}
	return strconv.FormatFloat(x, 'g', 6, 64)
}
