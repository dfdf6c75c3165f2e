-- Rush Hour: slide the cars along their lanes until the red one reaches the right edge.
-- A state lists how far along its lane each car is. "B+2" moves B two squares
-- right or down, and "B-2" left or up.
local params = sextant.params {
  -- Row by row: o or . is empty, x a wall, and each capital letter a car.
  board = "KKKooC oBBFEC AAGFEC IoGDDo IoJJLo HHooLo",
  car = sextant.optional "string",  -- the red one, if it is not A or X
}

-- A row of Michael Fogleman's database has a number before the board, and one after.
local text = params.board:gsub("[\"'%[%],;]", " ")
if text:find("^%s*%d+%s+%S+[%s%d]*\n%s*%d+%s+%a") then error("board has several rows of a database; pass one of them", 0) end
text = text:match("^%s*%d+%s+(%D+)%d*%s*$") or text

local board = text:gsub("[%s/|]", ""):gsub("[_%-]", ".")
local stray = board:match("[^A-Zox.][\128-\191]*")
if stray then error("board has '" .. stray .. "'; write o for empty, x for a wall and capital letters for cars", 0) end
if #board ~= 36 then error("board has " .. #board .. " squares; it needs 36, in six rows of six", 0) end

-- Rows of other lengths can add up to 36 too. Shorter pieces of text are not rows.
local function uneven(rows)
  local shortest, found = 36, nil
  for row in text:gmatch(rows) do
    local length = #row:gsub("[%s/|]", "")
    if length > 0 then shortest, found = math.min(shortest, length), found or length % 6 ~= 0 and length end
  end
  return shortest >= 4 and found
end
local marked, wrapped = text:find("[/|]"), text:find("%S%s*[\r\n]%s*%S")
local odd = uneven(wrapped and "[^\r\n]+" or marked and "[^/|]+" or "%S+")
-- Marks outrank line breaks, which may only wrap the text.
if odd and not (wrapped and select(2, text:gsub("[/|]", "")) == 5 and not uneven("[^/|]+")) then
  error("board has a row of " .. odd .. " squares; it needs six rows of six", 0)
end

-- A car at position p covers the squares origin + p * step and onwards.
local cars, start, named = {}, {}, {}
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
    named[name] = { name = name, number = #cars + 1, length = length, step = step, origin = first - position * step }
    cars[#cars + 1], start[#start + 1] = named[name], position
  end
end

-- The red car is A in Fogleman's database and X on the game's cards. Both have the
-- exit at the end of the third row.
local function along_row(car) return car and car.step == 1 and car end
local function before_exit(car) return along_row(car) and car.origin == 13 and car end
local red = before_exit(named.A) or along_row(named.X) or along_row(named.A)
if params.car then
  red = along_row(named[params.car:upper()]) or error("car must be the letter of a car that lies along a row, not '" .. params.car .. "'", 0)
elseif not red then
  error("board needs a car A or X that lies along a row; to free another, pass its letter, as in car=R", 0)
elseif not before_exit(red) then
  sextant.warn(("car %s is freed, though it is not in the third row, where the exit usually is; pass car=LETTER to free another, or car=%s to confirm"):format(red.name, red.name))
elseif red == named.A and before_exit(named.X) then
  sextant.warn("car A is freed, though X is in the exit's row too; pass car=X to free that, or car=A to confirm")
end

local colours = { "#3c8ce0", "#38a858", "#e0b020", "#9868d8", "#28b0b0", "#e08830", "#d870b8", "#88a030", "#a07850", "#6878c0" }
local palette = { x = "#606060" }
for i, car in ipairs(cars) do palette[car.name] = car == red and "#e03030" or colours[(i - 1) % #colours + 1] end

local empty = {}
for square = 1, 36 do empty[square] = board:sub(square, square) == "x" and "x" or "." end

local function squares(state)
  local grid = { table.unpack(empty) }
  for i, car in ipairs(cars) do
    for p = state[i], state[i] + car.length - 1 do grid[car.origin + p * car.step] = car.name end
  end
  return grid
end

return {
  description = "Slide the cars until the red one can drive out to the right",
  start = start,
  goal = function(state) return state[red.number] + red.length == 6 end,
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
  -- The red car must move, and so must each car that stands across its lane.
  heuristic = function(state)
    local grid, moves = squares(state), 0
    for p = state[red.number] + red.length, 5 do
      moves = math.max(moves, 1)
      if grid[red.origin + p] ~= "." and grid[red.origin + p] ~= grid[red.origin + p - 1] then moves = moves + 1 end
    end
    return moves
  end,
  show = function(state)
    return (table.concat(squares(state)):gsub("......", "%0\n", 5))
  end,
  palette = palette,
}
