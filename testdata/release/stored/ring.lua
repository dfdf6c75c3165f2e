local function steps(n) return { (n + 1) % 60, (n + 59) % 60 } end
return { start = 27, goal = 0, successors = steps, predecessors = steps,
  heuristic = sextant.patterns { abstract = function(n) return n end } }
