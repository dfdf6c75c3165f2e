-- The end of every test program, which makes a puzzle of its function "case".
local function start() return { a = 1, word = "puzzle", list = { 3, 1, 2 } } end

local puzzle = {
  start = start(),
  goal = function() return false end,
  successors = function(state, emit) answer(case(state, emit)) end,
  heuristic = function(state)
    print("emits " .. show(state))
    return 0
  end,
}
