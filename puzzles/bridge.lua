-- Cross a bridge by night with one torch. A party goes at the pace of its slowest.
-- A state says who is across, and whether the torch is.
local params = sextant.params { times = "1 2 5 10", capacity = 2 }

local text = params.times:gsub("[%[%](){};]", " ")
local times = sextant.numbers(text)
table.sort(times)
if #times == 0 or text:find("[^%d%s,.]") or text:find("%.%d*%.") then
  error('times must list the minutes that each walker takes, as in times="1 2 5 10"', 0)
end
if #times == 1 and text:find("^%s*%d%d%d") then
  sextant.warn('times is one walker; put spaces between several, as in times="1 2 5 10"')
elseif text:find("%d,%d") and text:find("%d,?[ \t]+%d") then
  sextant.warn("each comma in times parts two walkers; write a fraction with a point, as in 2.5")
end
if params.capacity % 1 ~= 0 or params.capacity < 1 then error("capacity must be a whole number, 1 or more", 0) end

local function everyone(across)
  local state = { torch = across }
  for walker = 1, #times do state[walker] = across end
  return state
end

local function successors(state, emit)
  local side = state.torch
  state.torch = not side
  -- Adds each walker in turn to a party, and then each slower one to that.
  local function join(first, room, party)
    for walker = first, room > 0 and #times or 0 do
      if state[walker] == side then
        state[walker] = not side
        emit(state, times[walker], party .. times[walker] .. (side and " back" or " over"))
        join(walker + 1, room - 1, party .. times[walker] .. " and ")
        state[walker] = side
      end
    end
  end
  join(1, params.capacity, "")
end

return {
  description = "Get everyone over a bridge with one torch, in the least time",
  start = everyone(false),
  goal = everyone(true),
  successors = successors,
  predecessors = successors,
  -- At best those who are left cross in full parties, the slowest together.
  heuristic = function(state)
    local minutes, left = 0, 0
    for walker = #times, 1, -1 do
      if not state[walker] then
        if left % params.capacity == 0 then minutes = minutes + times[walker] end
        left = left + 1
      end
    end
    return minutes
  end,
  show = function(state)
    local sides = { [false] = {}, [true] = {} }
    for walker, across in ipairs(state) do table.insert(sides[across], times[walker]) end
    table.insert(sides[state.torch], "torch")
    return table.concat(sides[false], " ") .. " ===== " .. table.concat(sides[true], " ")
  end,
}
