-- Lights Out on a 4x5 board. States are single numbers, taken apart by arithmetic,
-- with a recursive helper and one that takes any number of arguments.
local W, H = 4, 5

local function lit(lights, cell) return math.floor(lights / 2 ^ cell) % 2 == 1 end

local function toggle(lights, cell, ...)
  if not cell then return lights end
  return toggle(lit(lights, cell) and lights - 2 ^ cell or lights + 2 ^ cell, ...)
end

local buttons = {}
for cell = 0, W * H - 1 do
  local cells = { cell }
  if cell % W > 0 then table.insert(cells, cell - 1) end
  if cell % W < W - 1 then table.insert(cells, cell + 1) end
  if cell >= W then table.insert(cells, cell - W) end
  if cell < W * (H - 1) then table.insert(cells, cell + W) end
  buttons[#buttons + 1] = cells
end
local unpack = table.unpack or unpack

return {
  start = 2 ^ (W * H) - 1,
  goal = 0,
  successors = function(lights, emit)
    for i = 1, #buttons do emit(toggle(lights, unpack(buttons[i])), "press " .. i) end
  end,
  heuristic = function(lights)
    local count = 0
    while lights > 0 do
      count, lights = count + lights % 2, math.floor(lights / 2)
    end
    return math.ceil(count / 5)
  end,
}
