-- The 8-puzzle. A state is a list of the nine squares, row by row, with 0 for
-- the blank. A move is named for the way that the blank goes.
local params = sextant.params {
  board = "724506831",      -- or "7 2 4 5 0 6 8 3 1"
  heuristic = "manhattan",  -- or misplaced, or none
}

local start, seen = {}, {}
local replaced, signs = params.board:gsub("[_*xXbB.%-]+", "0")  -- a lone sign may stand for the blank
local digits = signs == 1 and not params.board:find("0") and replaced or params.board
for char in digits:gmatch("[^%s%p]") do
  local tile = tonumber(char)
  if not tile or tile > 8 then error("board must hold only the digits 0 to 8, as in 724506831", 0) end
  if seen[tile] then error("board has " .. tile .. " twice; it needs each of 0 to 8 once", 0) end
  start[#start + 1], seen[tile] = tile, true
end
if #start ~= 9 then error("board has " .. #start .. " squares; it needs 9, with 0 for the blank", 0) end

local function row(square) return math.floor((square - 1) / 3) end
local function column(square) return (square - 1) % 3 end

-- emit takes a snapshot, so the way to make a move is: change, emit, undo.
local function slide(board, blank, to, emit, move)
  board[blank], board[to] = board[to], 0
  emit(board, move)
  board[to], board[blank] = board[blank], 0
end

local function successors(board, emit)
  local blank = 1
  while board[blank] ~= 0 do blank = blank + 1 end
  if row(blank) > 0 then slide(board, blank, blank - 3, emit, "up") end
  if row(blank) < 2 then slide(board, blank, blank + 3, emit, "down") end
  if column(blank) > 0 then slide(board, blank, blank - 1, emit, "left") end
  if column(blank) < 2 then slide(board, blank, blank + 1, emit, "right") end
end

-- Tile n belongs on square n. A move takes one tile one step, so neither of
-- these can overestimate; the larger one saves more work.
local heuristics = {}

function heuristics.misplaced(board)
  local count = 0
  for square, tile in ipairs(board) do
    if tile ~= 0 and tile ~= square then count = count + 1 end
  end
  return count
end

function heuristics.manhattan(board)
  local steps = 0
  for square, tile in ipairs(board) do
    if tile ~= 0 then
      steps = steps + math.abs(row(square) - row(tile)) + math.abs(column(square) - column(tile))
    end
  end
  return steps
end

local choice = params.heuristic:lower()
if not heuristics[choice] and choice ~= "none" then
  error("heuristic must be manhattan, misplaced or none, not '" .. params.heuristic .. "'", 0)
end

return {
  description = "Slide eight tiles into order on a 3x3 board",
  start = start,
  goal = { 1, 2, 3, 4, 5, 6, 7, 8, 0 },
  successors = successors,
  predecessors = successors,  -- every move can be taken back
  heuristic = heuristics[choice],
  show = function(board)
    return (("%d %d %d\n%d %d %d\n%d %d %d"):format(table.unpack(board)):gsub("0", "."))
  end,
}
