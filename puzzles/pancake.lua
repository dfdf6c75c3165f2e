-- Sort a stack of pancakes, smallest on top, by flipping some from the top.
-- A state lists their sizes, top first.
local params = sextant.params { stack = "5 2 7 4 1 6 3" }  -- or 5274163

local text = params.stack:gsub("[%[%](){};]", " ")
local digits = text:match("^%s*(%d+)%s*$")
local start = sextant.numbers(digits and digits:gsub(".", "%0 ") or text)
if #start == 0 or text:find("[^%d%s,]") then error('stack must list sizes, top first, as in stack="3 1 2"', 0) end
if #start == 1 then sextant.warn('stack is one pancake; list the size of each, as in stack="3 1 2"') end
local goal, rank = sextant.copy(start), {}
table.sort(goal)
for place, size in ipairs(goal) do
  if rank[size] or digits and size == 0 then
    error(("stack has %d%s; the sizes must differ%s"):format(size, rank[size] and " twice" or "",
      digits and ", and need spaces between them unless each is from 1 to 9" or ""), 0)
  end
  rank[size] = place
end

local function reverse(stack, n)
  for i = 1, n / 2 do stack[i], stack[n + 1 - i] = stack[n + 1 - i], stack[i] end
end

local function successors(stack, emit)
  for n = 2, #stack do
    reverse(stack, n)
    emit(stack, "flip " .. n)
    reverse(stack, n)
  end
end

return {
  description = "Sort a stack of pancakes by flipping its top part",
  start = start,
  goal = goal,
  successors = successors,
  predecessors = successors,
  -- A gap lies between neighbours that are not neighbours in the goal, with the plate
  -- as the largest pancake. A flip can close only one (Helmert, 2010).
  heuristic = function(stack)
    local gaps, below = 0, #stack + 1
    for i = #stack, 1, -1 do
      local here = rank[stack[i]]
      if math.abs(here - below) > 1 then gaps = gaps + 1 end
      below = here
    end
    return gaps
  end,
  show = function(stack) return table.concat(stack, " ") end,
}
