-- Calls the puzzle as a search would, for a real Lua and for a script that is loading.
local function snapshot(v)
  if type(v) ~= "table" then return v == 0 and 0 or v end
  local copy = {}
  for key, value in next, v do copy[key] = snapshot(value) end
  return copy
end

for _ = 1, 3 do
  local moves = {}
  puzzle.successors(start(), function(state, cost)
    moves[#moves + 1] = { state = snapshot(state), cost = type(cost) == "number" and cost or 1 }
  end)
  for i = 1, #moves do
    puzzle.heuristic(moves[i].state)
    print("at " .. moves[i].cost)
  end
end
