local function flips(stack, emit)
  for n = 2, #stack do emit(stack:sub(1, n):reverse() .. stack:sub(n + 1)) end
end
return { start = "gfdbeca", goal = "abcdefg", successors = flips, predecessors = flips,
  heuristic = sextant.patterns { groups = { { "a", "b", "c" }, { "d", "e", "f", "g" } } } }
