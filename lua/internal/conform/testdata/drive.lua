-- Calls the puzzle as a search would, for a real Lua and for a script that is loading.
local function snapshot(v)
  if type(v) == "number" and math.tointeger then return math.tointeger(v) or v end
  if type(v) ~= "table" then return v == 0 and 0 or v end
  local copy = {}
  for key, value in next, v do copy[key] = snapshot(value) end
  return copy
end

-- The last call is for the names of the moves, and the others for their states and costs.
for call = 1, 3 do
  local moves = {}
  puzzle.successors(start(), function(state, cost, name)
    if type(cost) == "string" then cost, name = nil, cost end
    moves[#moves + 1] = { state = snapshot(state), cost = cost or 1, name = name or "" }
  end)
  for i = 1, #moves do
    if call < 3 then
      puzzle.heuristic(moves[i].state)
      print(("at %.14g"):format(moves[i].cost))
    else
      print("named <" .. moves[i].name .. ">")
    end
  end
end
