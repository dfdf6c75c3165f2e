-- The classic classroom graph. From S to G, A* expands only S D E F, while
-- Dijkstra's algorithm, which has no estimates, expands S A D E B F C.
local params = sextant.params { from = "S", to = "G" }

return sextant.graph {
  description = "The classroom graph from S to G, small enough to trace by hand",
  from = params.from,
  to = params.to,
  edges = {
    { "S", "A", 3 }, { "S", "D", 4 }, { "A", "B", 4 },
    { "A", "D", 5 }, { "B", "C", 4 }, { "B", "E", 5 },
    { "D", "E", 2 }, { "E", "F", 4 }, { "F", "G", 3 },
  },
  -- These are distances to G, so a search for another goal leaves them out.
  estimates = { S = 11, A = 10.4, B = 6.7, C = 4, D = 8.9, E = 6.9, F = 3, G = 0 },
}
