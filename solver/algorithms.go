package solver

import (
	"fmt"
	"strings"

	"github.com/sextant/sextant/internal/core"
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

// algorithms has a line for each. Its start function is given a run with an empty
// graph. It sets the run's searcher, and puts the starts on OPEN.
var algorithms = [...]struct {
	name   string
	start  func(*run) error
	traits core.Traits
}{
	AStar:          {"astar", startAStar, core.UsesHeuristic | core.UsesWeight},
	Dijkstra:       {"dijkstra", startDijkstra, 0},
	BreadthFirst:   {"bfs", startBreadthFirst, 0},
	Greedy:         {"greedy", startGreedy, core.UsesHeuristic | core.NeedsHeuristic},
	BranchAndBound: {"bnb", startBranchAndBound, core.KeepsPathsApart},
	IDAStar:        {"idastar", startIDAStar, core.UsesHeuristic | core.UsesWeight | core.KeepsPathsApart | core.KeepsNoLists},
	Bidirectional:  {"bidir", startBidirectional, 0},
	Beam:           {"beam", startBeam, core.UsesHeuristic | core.NeedsHeuristic | core.UsesWeight | core.UsesWidth | core.SetsStatesAside},
	Anytime:        {"anytime", startAnytime, core.UsesHeuristic | core.NeedsHeuristic | core.UsesWeight | core.SetsStatesAside},
	JumpPoint:      {"jps", startJumpPoint, core.UsesHeuristic},
	Novelty:        {"novelty", startNovelty, core.UsesHeuristic},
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

// Has reports whether the algorithm has a trait. It is for Sextant's own commands.
func (a Algorithm) Has(trait core.Traits) bool {
	return int(a) < len(algorithms) && algorithms[a].traits&trait != 0
}

func (a Algorithm) String() string {
	if int(a) < len(algorithms) {
		return algorithms[a].name
	}
	return fmt.Sprintf("Algorithm(%d)", uint8(a))
}
