-- A puzzle to start from: reach a number by adding one or doubling.
-- Change the states and the moves, and it is your own.
local params = sextant.params { target = 10 } -- target=25 on the command line overrides it

return {
  description = "Reach a number by adding one or doubling",

  -- A state is a number, a string, a boolean, or a table of those.
  start = 1,

  -- The goal is a state, or a function that returns true at a goal.
  goal = params.target,

  -- Call emit(next, name) for each move, or emit(next, cost, name) unless it costs 1.
  successors = function(n, emit)
    if n < params.target then
      emit(n + 1, "add one")
      emit(n * 2, "double")
    end
  end,

  -- Optional: the cost still to pay, or less. Never more: "check" tests that.
  heuristic = function(n)
    return n == params.target and 0 or 1
  end,

  -- Optional: a state as text.
  show = function(n)
    return n .. " of " .. params.target
  end,
}
