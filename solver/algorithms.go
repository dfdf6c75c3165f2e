package solver

import (
	"fmt"
	"strings"
)

// An Algorithm is a way to search. Those called optimal are so if the heuristic
// never overestimates.
type Algorithm uint8

// The algorithms, with the names that String gives them.
const (
	AStar          Algorithm = iota // astar: optimal
	Dijkstra                        // dijkstra: optimal, without the heuristic
	BreadthFirst                    // bfs: fewest moves
	Greedy                          // greedy: by the heuristic alone
	BranchAndBound                  // bnb: optimal, keeping every path apart
	IDAStar                         // idastar: optimal, in little memory
	Bidirectional                   // bidir: optimal, from both ends
	Beam                            // beam: only the best states of each depth
	Anytime                         // anytime: better and better, and optimal in the end
	JumpPoint                       // jps: optimal, on uniform eight-way grids
	Novelty                         // novelty: first the states that show something seldom seen
)

// algorithms has a line for each. Its start function opens the run's graph, sets
// the run's searcher, and puts the starts on OPEN.
var algorithms = [...]struct {
	name  string
	start func(*run) error
}{
	AStar:          {"astar", startAStar},
	Dijkstra:       {"dijkstra", startDijkstra},
	BreadthFirst:   {"bfs", startBreadthFirst},
	Greedy:         {"greedy", startGreedy},
	BranchAndBound: {"bnb", startBranchAndBound},
	IDAStar:        {"idastar", startIDAStar},
	Bidirectional:  {"bidir", startBidirectional},
	Beam:           {"beam", startBeam},
	Anytime:        {"anytime", startAnytime},
	JumpPoint:      {"jps", startJumpPoint},
	Novelty:        {"novelty", startNovelty},
}

// Algorithms returns all of the algorithms.
func Algorithms() []Algorithm {
	all := make([]Algorithm, len(algorithms))
	for i := range all {
		all[i] = Algorithm(i)
	}
	return all
}

// ParseAlgorithm returns the algorithm with a name, such as "astar", in any letter case.
func ParseAlgorithm(name string) (Algorithm, error) {
	var names []string
	for i, a := range algorithms {
		if strings.EqualFold(name, a.name) {
			return Algorithm(i), nil
		}
		names = append(names, a.name)
	}
	return 0, fmt.Errorf("unknown algorithm %.40q; choose from %s", name, strings.Join(names, ", "))
}

func (a Algorithm) String() string {
	if int(a) < len(algorithms) {
		return algorithms[a].name
	}
	return fmt.Sprintf("Algorithm(%d)", uint8(a))
}
