-- One move, whose cost adds up many searches of five states.
local params = sextant.params { searches = 1000 }
local function count(s, emit) emit(s + 1) end
local total

return {
  start = 0,
  goal = 1,
  successors = function(_, emit)
    if not total then
      total = 0
      for i = 1, params.searches do
        total = total + sextant.solve { start = i, goal = i + 4, successors = count }.cost
      end
    end
    emit(1, total)
  end,
}
