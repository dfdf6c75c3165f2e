package draw

import (
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core/limit"
)

// A solutionStep is a state of a solution, and the move that led to it.
type solutionStep struct {
	Move  string `json:"move"`
	Cost  string `json:"cost"`            // so far
	Node  int32  `json:"node,omitempty"`  // on a grid or a whole graph
	Board board  `json:"board,omitempty"` // anywhere else
}

// solutionSteps describes the cheapest solution found, and adds its boards to p.boards.
func (p *Picture) solutionSteps(env *limit.Env) ([]solutionStep, error) {
	if p.model.Bytes != nil {
		// With rules open under the Env, a script is not set up anew for each board.
		rules, err := p.model.Bytes(env)
		if err != nil {
			return nil, err
		}
		defer rules.Close()
	}
	steps := make([]solutionStep, len(p.solution.Path))
	cost, size := 0.0, 0
	for i, s := range p.solution.Path {
		step := &steps[i]
		if step.Move = "start"; i > 0 {
			move := p.solution.Moves[i-1]
			if cost, step.Move = cost+move.Cost, term.Label(move.Name); step.Move == "" {
				step.Move = "to " + p.name(s)
			}
		}
		if step.Cost = figure(cost); p.grid != nil || p.graph != nil {
			step.Node = p.number(s)
		} else {
			lines, err := boardLines(&p.model.View, env, s)
			if err != nil {
				return nil, err
			}
			step.Board = p.boards.add(lines)
		}
		const punctuation = 40
		if size += len(step.Move) + 4*len(step.Board) + punctuation; size+p.boards.bytes > maxSolutionBytes {
			return nil, tooLarge("a solution of %s passes the %s that %s holds", term.Plural(len(p.solution.Moves), "move"), term.Bytes(maxSolutionBytes), p.format)
		}
		if err := env.Interrupted(); err != nil {
			return nil, err
		}
	}
	return steps, nil
}
