-- Share out water by pouring from jug to jug, until one is empty or the other full.
-- A state lists what each jug holds.
local params = sextant.params { sizes = "8 5 3", start = "8 0 0", goal = "4 4 0" }

local sizes = sextant.numbers(params.sizes)
local function amounts(name)
  local list = sextant.numbers(params[name])
  if #list == 0 or params[name]:find("[^%d%s,]") then error(name .. ' must list whole numbers, as in "8 5 3"', 0) end
  if #list ~= #sizes then error(("%s lists %d jugs, but sizes lists %d"):format(name, #list, #sizes), 0) end
  for jug, amount in ipairs(list) do
    if amount > sizes[jug] then error(("%s puts %d in a jug of %d"):format(name, amount, sizes[jug]), 0) end
  end
  return list
end
amounts("sizes")
local start, goal = amounts("start"), amounts("goal")

return {
  description = "Measure out water by pouring between jugs",
  start = start,
  goal = goal,
  successors = function(jugs, emit)
    for from = 1, #jugs do
      for to = 1, #jugs do
        local poured = math.min(jugs[from], sizes[to] - jugs[to])
        if from ~= to and poured > 0 then
          jugs[from], jugs[to] = jugs[from] - poured, jugs[to] + poured
          emit(jugs, "jug " .. from .. " into " .. to)
          jugs[from], jugs[to] = jugs[from] + poured, jugs[to] - poured
        end
      end
    end
  end,
  -- A pour changes two jugs.
  heuristic = function(jugs)
    local wrong = 0
    for jug, amount in ipairs(jugs) do
      if amount ~= goal[jug] then wrong = wrong + 1 end
    end
    return math.ceil(wrong / 2)
  end,
  show = function(jugs)
    local parts = {}
    for jug, amount in ipairs(jugs) do parts[jug] = amount .. "/" .. sizes[jug] end
    return table.concat(parts, "  ")
  end,
}
