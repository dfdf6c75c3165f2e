-- Klotski: slide the blocks until the big one, G, is in the middle of the bottom
-- edge. A state is the board as text, so blocks of one shape are interchangeable.
local params = sextant.params {
  -- G is 2x2, V upright, H lying, S a single square, . empty, and / ends a row.
  board = "VGGV/VGGV/VHHV/VSSV/S..S",
  metric = "moves",  -- of one block by any route; or steps, of one square
}
params.metric = params.metric:lower()
if params.metric ~= "moves" and params.metric ~= "steps" then
  error("metric must be moves or steps, not '" .. params.metric .. "'", 0)
end

-- Spaces end rows if nothing else does, or if they part equal groups of three or more.
-- Twenty squares are the usual five rows.
local start = params.board:match("^[%s/]*(.-)[%s/]*$")
local length = #start:match("^[^%s/,;]*")
local grouped = length > 2
for group in start:gmatch("[^%s/,;]+") do grouped = grouped and #group == length end
if start:find("[/\r\n]") and not grouped then start = start:gsub("[ \t,;]", "") end
start = start:gsub("[%s/,;]+", "/"):gsub("[_%-]", ".")
if #start == 20 and not start:find("/") then start = start:gsub("....", "%0/", 4) end
if not start:find("%u") then start = start:upper() end
if start:find("[^%w./]") then error("board may hold only G, V, H, S, . and /, or a letter for each block", 0) end
local W = #start:match("[^/]*") + 1  -- the / makes a wall between rows
for row in start:gmatch("[^/]+") do
  if #row ~= W - 1 then error("the rows of board must be of one length; write . for an empty square", 0) end
end
local shapes = { G = { 0, 1, W, W + 1 }, V = { 0, W }, H = { 0, 1 }, S = { 0 } }
local steps = { -W, W, -1, 1 }

local function squares(board)
  local cells = {}
  for i = 1, #board do cells[i] = board:sub(i, i) end
  return cells
end

local function covers(cells, at, shape, letter)
  for _, offset in ipairs(shape) do
    if cells[at + offset] ~= letter then return false end
  end
  return true
end

local function paint(cells, at, shape, letter)
  for _, offset in ipairs(shape) do cells[at + offset] = letter end
end

local function name(at) return (at - 1) % W .. "," .. math.floor((at - 1) / W) end

-- blocks returns the top left square of each block.
local function blocks(board)
  local cells, corners = squares(board), {}
  for at, letter in ipairs(cells) do
    if shapes[letter] then
      if not covers(cells, at, shapes[letter], letter) then error("the block " .. letter .. " at " .. name(at) .. " is not whole", 0) end
      paint(cells, at, shapes[letter], ".")
      corners[#corners + 1] = at
    end
  end
  return corners
end

-- A board may instead give each block a letter of its own.
if start:find("[^GVHS./]") then
  local written, cells = squares(start), squares(start)
  for at, letter in ipairs(written) do
    if letter ~= "." and letter ~= "/" and start:find(letter) == at then
      local _, size = start:gsub(letter, "")
      local kind = size == 4 and "G" or size == 1 and "S" or written[at + 1] == letter and "H" or "V"
      if size ~= #shapes[kind] or not covers(written, at, shapes[kind], letter) then
        error(("board has letters other than G, V, H and S, so each must be one block, but %s is not 1x1, 1x2 or 2x2"):format(letter), 0)
      end
      paint(cells, at, shapes[kind], kind)
    end
  end
  if start:find("[0o]") and not start:find("%.") then error("board has no empty square; write . for one", 0) end
  start = table.concat(cells)
end

if not start:find("%.") then sextant.warn("board has no empty square; write . for one", "unsolvable") end
blocks(start)
if select(2, start:gsub("G", "")) ~= 4 then error("board needs exactly one block G", 0) end
local exit = #start - 2 * W + 2 + math.floor((W - 3) / 2)
if W % 2 == 0 and W > 3 then sextant.warn("the board's width is odd, so G is taken to " .. name(exit) .. ", left of the middle") end

return {
  description = "Slide the blocks until the big one reaches the bottom",
  start = start,
  goal = function(board) return board:find("G") == exit end,
  successors = function(board, emit)
    local cells = squares(board)
    for _, from in ipairs(blocks(board)) do
      local letter = cells[from]
      local shape, places, seen = shapes[letter], { from }, { [from] = true }
      paint(cells, from, shape, ".")
      for _, at in ipairs(places) do
        for _, step in ipairs(steps) do
          local to = at + step
          if not seen[to] and covers(cells, to, shape, ".") then
            seen[to] = true
            if params.metric == "moves" then places[#places + 1] = to end
            paint(cells, to, shape, letter)
            emit(table.concat(cells), letter .. " " .. name(from) .. " to " .. name(to))
            paint(cells, to, shape, ".")
          end
        end
      end
      paint(cells, from, shape, letter)
    end
  end,
  heuristic = function(board)
    local at = board:find("G")
    local far = math.abs((at - 1) % W - (exit - 1) % W) + math.floor((exit - 1) / W) - math.floor((at - 1) / W)
    return params.metric == "steps" and far or math.min(far, 1)
  end,
  show = function(board) return (board:gsub("/", "\n")) end,
  palette = { G = "#e03030", V = "#3c8ce0", H = "#38a858", S = "#e0b020" },
}
