-- Share out water by pouring from jug to jug, until one is empty or the other full.
-- A state lists what each jug holds.
local params = sextant.params {
  sizes = "8 5 3", start = "8 0 0", goal = "4 4 0",  -- or 853, 800 and 440
  tap = false,  -- whether a jug can also be filled, and emptied
}

local function amounts(name, sizes)
  local text = params[name]:gsub("[%[%](){};]", " ")
  local list = sextant.numbers(text:find("^%s*%d+%s*$") and text:gsub("%d", "%0 ") or text)  -- one jug is no puzzle
  if #list == 0 or text:find("[^%d%s,]") then error(name .. ' must list whole numbers, as in "8 5 3"', 0) end
  if sizes and #list ~= #sizes then error(("%s lists %d %s, but sizes lists %d"):format(name, #list, #list == 1 and "jug" or "jugs", #sizes), 0) end
  local total = 0
  for jug, amount in ipairs(list) do
    if sizes and amount > sizes[jug] then error(("%s puts %d in a jug of %d"):format(name, amount, sizes[jug]), 0) end
    total = total + amount
  end
  return list, total
end
local sizes = amounts("sizes")
local start, water = amounts("start", sizes)
local goal, wanted = amounts("goal", sizes)
if water ~= wanted and not params.tap then
  sextant.warn(("pouring keeps the total at %d, but the goal's is %d; pass tap=true to allow filling and emptying"):format(water, wanted), "unsolvable")
end

local function use_tap(jugs, emit)
  for jug, amount in ipairs(jugs) do
    jugs[jug] = sizes[jug]
    if amount < sizes[jug] then emit(jugs, "fill jug " .. jug) end
    jugs[jug] = 0
    if amount > 0 then emit(jugs, "empty jug " .. jug) end
    jugs[jug] = amount
  end
end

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
    if params.tap then use_tap(jugs, emit) end
  end,
  -- A move changes at most two jugs.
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
