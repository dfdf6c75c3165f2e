-- Rush Hour: slide the cars along their lanes until A reaches the right edge.
-- A state lists how far along its lane each car is. "B+2" moves B two squares
-- right or down, and "B-2" left or up.
local params = sextant.params {
  -- Row by row: o or . is empty, x a wall, and each capital letter a car.
  board = "KKKooC oBBFEC AAGFEC IoGDDo IoJJLo HHooLo",
}

local board = params.board:gsub("[%s/|]", "")
local stray = board:match("[^A-Zox.][\128-\191]*")
if stray then error("board has '" .. stray .. "'; write o for empty, x for a wall and capital letters for cars", 0) end
if #board ~= 36 then error("board has " .. #board .. " squares; it needs 36", 0) end

-- A car at position p covers the squares origin + p * step and onwards.
local cars, start = {}, {}
for name in ("ABCDEFGHIJKLMNOPQRSTUVWXYZ"):gmatch(".") do
  local first = board:find(name)
  if first then
    local _, length = board:gsub(name, "")
    local step = first % 6 ~= 0 and board:sub(first + 1, first + 1) == name and 1 or 6
    local position = step == 1 and (first - 1) % 6 or math.floor((first - 1) / 6)
    for i = 1, math.max(length - 1, 1) do
      if position + i > 5 or board:sub(first + i * step, first + i * step) ~= name then
        error("car " .. name .. " must be one straight line of two or more squares", 0)
      end
    end
    cars[#cars + 1] = { name = name, length = length, step = step, origin = first - position * step }
    start[#cars] = position
  end
end
local red = cars[1]
if not red or red.name ~= "A" or red.step ~= 1 then error("board needs a car A that lies along a row", 0) end

local empty = {}
for square = 1, 36 do empty[square] = board:sub(square, square) == "x" and "x" or "." end

local function squares(state)
  local grid = { unpack(empty) }
  for i, car in ipairs(cars) do
    for p = state[i], state[i] + car.length - 1 do grid[car.origin + p * car.step] = car.name end
  end
  return grid
end

return {
  description = "Slide the cars until A can drive out to the right",
  start = start,
  goal = function(state) return state[1] + red.length == 6 end,
  successors = function(state, emit)
    local grid = squares(state)
    for i, car in ipairs(cars) do
      local from = state[i]
      for p = from - 1, 0, -1 do
        if grid[car.origin + p * car.step] ~= "." then break end
        state[i] = p
        emit(state, 1, car.name .. "-" .. from - p)
      end
      for p = from + 1, 6 - car.length do
        if grid[car.origin + (p + car.length - 1) * car.step] ~= "." then break end
        state[i] = p
        emit(state, 1, car.name .. "+" .. p - from)
      end
      state[i] = from
    end
  end,
  -- A must move, and so must each car that stands across its lane.
  heuristic = function(state)
    local grid, moves = squares(state), 0
    for p = state[1] + red.length, 5 do
      moves = math.max(moves, 1)
      if grid[red.origin + p] ~= "." and grid[red.origin + p] ~= grid[red.origin + p - 1] then moves = moves + 1 end
    end
    return moves
  end,
  show = function(state)
    return (table.concat(squares(state)):gsub("......", "%0\n", 5))
  end,
}
