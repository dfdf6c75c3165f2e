-- Why A* must be ready to reopen a state. No estimate here is too high, but A's
-- falls by 3 along an edge of 1, so they are inconsistent. A* closes B by the
-- direct road, at 3, and then finds the road through A, at 2. If B stayed
-- closed the answer would cost 6, not 5. Watch it with `sextant trace reopen`.
return sextant.graph {
  description = "A tiny graph whose inconsistent estimates make A* reopen a state",
  from = "S",
  to = "G",
  directed = true,
  edges = {
    { "S", "A", 1 }, { "S", "B", 3 },
    { "A", "B", 1 }, { "B", "G", 3 },
  },
  estimates = { S = 2, A = 4, B = 1, G = 0 },
}
