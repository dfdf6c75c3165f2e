-- Sliding tiles on a board of any size. A state lists the squares row by row, with
-- 0 for the blank. A move is named for the way that the blank goes.
local params = sextant.params {
  board = "5 1 7 3  9 2 11 4  13 6 15 8  0 10 14 12",
  goal = sextant.optional "string",   -- else in order, with the blank last
  width = sextant.optional "number",  -- else that of its rows, or the board is square
}

local function numbers(text, pattern)
  local list = {}
  for digits in text:gmatch(pattern) do list[#list + 1] = tonumber(digits) end
  return list
end

-- squares_of returns the square of each tile or, if they are not each of 0 to n-1
-- once, nil and a tile at fault.
local function squares_of(board)
  local square_of = {}
  for square, tile in ipairs(board) do
    if tile >= #board or square_of[tile] then return nil, tile .. (square_of[tile] and " twice" or "") end
    square_of[tile] = square
  end
  return square_of
end

-- row_length returns the length of the rows as written, if there are any, and another
-- width that may have been meant.
local function row_length(name, text, pattern)
  local uneven
  text = text:gsub("[\r\n]", "\n\n")  -- a line break is a wide gap too
  local function groups(mark, binding)
    local least, most, rows = math.huge, 0, 0
    for part in text:gsub(mark, "\1"):gmatch("[^\1]+") do
      local length = #numbers(part, pattern)
      if length > 0 then least, most, rows = math.min(least, length), math.max(most, length), rows + 1 end
    end
    if binding and least < most then uneven = uneven or least .. " to " .. most end
    return rows > 1 and most > 1 and least == most and most or nil
  end
  -- Marks outrank line breaks, which may only wrap the text.
  local lines, marked = groups("\n", true), groups("[%])}]") or groups("[/;]") or groups("|")
  local mixed = groups("[%])}/;|\n]", true)
  if marked or mixed and mixed ~= lines then return marked or mixed end
  -- Commas and spaces also part single tiles, so they never make a square board oblong.
  local side = math.sqrt(#numbers(text, pattern))
  local spaced = groups("[,\n]")
  if spaced == lines then spaced = groups("%s%s") or groups("%s") end
  if spaced == side then return side end
  if lines then return lines, side % 1 == 0 and lines % side == 0 and side end
  if not uneven then return side % 1 ~= 0 and spaced or nil, spaced end
  if not params.width then
    sextant.warn(("the rows of %s have from %s tiles, so they do not give its width; pass width=N to confirm"):format(name, uneven))
  end
end

-- fill_empty_cells writes 0 in the empty cells of a spreadsheet's rows, and counts them.
local function fill_empty_cells(text)
  local count = 0
  text = text:gsub("[^\r\n]+", function(row)
    if not row:find("%d") then return row end
    local filled, empty = ("," .. row .. ","):gsub("([,;\t]) *([,;\t])", "%10%2")
    count = count + empty
    return filled:sub(2, -2)
  end)
  return text, count
end

-- read returns a board, whether it is a row of one of Korf's tables (a number, the
-- board, and the length of its solution), and what row_length makes of it.
local function read(name)
  local text, pattern = params[name]:gsub("(%d)%.0+%f[%D]", "%1"), "%d+"  -- a spreadsheet may write 7.0
  -- Where there is no 0, a lone sign may stand for the blank.
  local replaced, signs = text:gsub("[_*xXbB.%-]+", "0")
  if signs == 0 and text:find("[\r\n][,;%s]*%d") then replaced, signs = fill_empty_cells(text) end
  if signs == 1 and not (" " .. text .. " "):find("%D0+%D") and not (" " .. text):find("[%s,]%-%d") then text = replaced end
  local stray = text:match("[^%d%s%p][^%s%p]*") or text:match("%d+%.%d+") or (" " .. text):match("[%s,](%-%d+)")
  if stray then error(("%s has '%s'; it must hold only whole numbers, with 0 for the blank"):format(name, stray), 0) end
  local board = numbers(text, pattern)
  if not squares_of(board) then
    local side, rest = text:match("^%s*(%d+)%s*[\r\n](.*)")
    local inner = (#board == 18 or #board == 27) and { table.unpack(board, 2, #board - 1) }
    if inner and squares_of(inner) and not text:find("%d%s*[\r\n]%s*%d") then
      return inner, true
    elseif side and #board == side ^ 2 + 1 then  -- a line that gives the size
      text = rest
    elseif #numbers(text, "%d") <= 10 or #board == 1 then
      pattern = "%d"
    end
    board = numbers(text, pattern)
  end
  if #board < 2 or #board > 1024 then error(name .. " needs from 2 to 1024 squares, not " .. #board, 0) end
  local _, fault = squares_of(board)
  if fault and squares_of { 0, table.unpack(board) } then
    error(name .. " has no blank; write 0 or _ for it, since spaces only part the tiles", 0)
  elseif fault then
    error(("%s has %s; with %d squares it needs each of 0 to %d once, 0 being the blank"):format(name, fault, #board, #board - 1), 0)
  end
  return board, false, row_length(name, text, pattern)
end

local start, from_korf, board_width, other_width = read("board")
local size = #start
local function in_order(blank_first)
  local board = {}
  for square = 1, size do board[square] = blank_first and square - 1 or square % size end
  return board
end

local goal, _, goal_width, other_goal_width = in_order(from_korf)
if params.goal then goal, _, goal_width, other_goal_width = read("goal") end
if #goal ~= size then error(("goal has %d squares, but board has %d"):format(#goal, size), 0) end
if board_width and goal_width and board_width ~= goal_width and not params.width then
  error(("board has rows of %d, but goal has rows of %d"):format(board_width, goal_width), 0)
end
local width = params.width or board_width or goal_width or math.sqrt(size)
if width < 1 or width % 1 ~= 0 or size % width ~= 0 then
  error(size .. " squares make no " .. (params.width and "rows of " .. width or "square board; give its width"), 0)
end
other_width = other_width or not board_width and other_goal_width
if other_width and other_width ~= width and not params.width then
  sextant.warn(("board is read as %d wide; pass width=%d if its rows have %d tiles, or width=%d to confirm"):format(width, other_width, other_width, width))
end
local height, home = size / width, squares_of(goal)

local function row(square) return math.floor((square - 1) / width) end
local function column(square) return (square - 1) % width end
local function distance(a, b) return math.abs(row(a) - row(b)) + math.abs(column(a) - column(b)) end

local function slide(board, blank, to, emit, move)
  board[blank], board[to] = board[to], 0
  emit(board, move)
  board[to], board[blank] = board[blank], 0
end

local function successors(board, emit)
  local blank = 1
  while board[blank] ~= 0 do blank = blank + 1 end
  if blank > width then slide(board, blank, blank - width, emit, "up") end
  if blank <= size - width then slide(board, blank, blank + width, emit, "down") end
  local x = column(blank)
  if x > 0 then slide(board, blank, blank - 1, emit, "left") end
  if x < width - 1 then slide(board, blank, blank + 1, emit, "right") end
end

local function manhattan(board)
  local steps = 0
  for square, tile in ipairs(board) do
    if tile ~= 0 then
      local target = home[tile]
      steps = steps + math.abs(row(square) - row(target)) + math.abs(column(square) - column(target))
    end
  end
  return steps
end

-- A move swaps two squares and takes the blank one step. So the swaps that would
-- sort a board and the steps that the blank must go are both odd or both even.
local function possible(board)
  local count, seen = 0, {}
  for square, tile in ipairs(board) do
    if tile == 0 then count = count + distance(square, home[0]) end
    if seen[square] then count = count + 1 end
    while not seen[square] do seen[square], square = true, home[board[square]] end
  end
  return count % 2 == 0
end

-- Papers put the blank first, and on some sizes only one of the two goals can be reached.
if not params.goal and not possible(start) and manhattan(start) >= size and not possible(in_order(not from_korf)) then
  sextant.warn(('this board can reach the goal that has the blank %s; for that, pass goal="%s"'):format(
    from_korf and "last" or "first", table.concat(in_order(not from_korf), " ")), "unsolvable")
end

-- turned(r, c) is a square, counted from the corner that is nearest the blank's home.
local function turned(r, c)
  if row(home[0]) >= height / 2 then r = height - 1 - r end
  if column(home[0]) >= width / 2 then c = width - 1 - c end
  return r * width + c + 1
end

-- Pattern databases give the true number of moves for each group of tiles. Compact
-- groups do best, and larger ones take longer to build.
local function groups()
  local layouts = { ["4x4"] = "-aaa" .. "aabb" .. "ccbb" .. "cccb", ["5x5"] = "-aabb" .. "cadbe" .. "ccdee" .. "fgdhh" .. "ffggh" }
  local names = home[0] == turned(0, 0) and layouts[width .. "x" .. height]
  local all, count = {}, 0
  for i = 0, size - 1 do
    local tile = goal[turned(row(i + 1), column(i + 1))]
    if tile ~= 0 then
      local n = names and names:byte(i + 1) - 96 or math.floor(count / (size <= 16 and 5 or 3)) + 1
      all[n], count = all[n] or {}, count + 1
      table.insert(all[n], tile)
    end
  end
  return all
end

local estimate = manhattan
if size > 9 and size <= 25 then
  local lookup = sextant.patterns { groups = groups(), keep = { 0 }, additive = true, easy = 15000 }
  -- If the blank's home is on the diagonal, a board needs as many moves as its
  -- reflection in that, so the same tables give a second estimate.
  local across, twin = {}, {}
  for square = 1, width == height and size or 0 do
    across[turned(row(square), column(square))] = turned(column(square), row(square))
  end
  for square, tile in ipairs(goal) do twin[tile] = goal[across[square]] end

  function estimate(board)
    local moves = lookup(board)
    if moves == 0 then return manhattan(board) end  -- an easy board has no tables
    if twin[0] ~= 0 then return moves end
    local mirrored = {}
    for square = 1, size do mirrored[square] = twin[board[across[square]]] end
    return math.max(moves, lookup(mirrored))
  end
end

return {
  description = "Slide tiles into order: the 15-puzzle, or any other size",
  start = start,
  goal = goal,
  successors = successors,
  predecessors = successors,
  heuristic = possible(start) and estimate or function(board)
    return possible(board) and estimate(board) or math.huge
  end,
  show = function(board)
    local cells = {}
    for square, tile in ipairs(board) do
      local ending = square == size and "" or square % width == 0 and "\n" or " "
      cells[square] = ("%" .. #tostring(size - 1) .. "s"):format(tile == 0 and "." or tile) .. ending
    end
    return table.concat(cells)
  end,
}
