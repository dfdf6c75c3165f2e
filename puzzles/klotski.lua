-- Klotski: slide the blocks until the big one, G, is in the middle of the bottom
-- edge. A state is the board as text, so blocks of one shape are interchangeable.
local params = sextant.params {
  -- G is 2x2, V upright, H lying, S a single square, . empty, and / ends a row.
  board = "VGGV/VGGV/VHHV/VSSV/S..S",
  metric = "moves",  -- of one block by any route; or steps, of one square
}
if params.metric ~= "moves" and params.metric ~= "steps" then
  error("metric must be moves or steps, not '" .. params.metric .. "'", 0)
end

local start = params.board:match("^%s*(.-)[%s/]*$"):gsub("[%s/]+", "/")
if start:find("[^GVHS./]") then error("board may hold only G, V, H, S, . and /", 0) end
local W = #start:match("[^/]*") + 1  -- the / makes a wall between rows
for row in start:gmatch("[^/]+") do
  if #row ~= W - 1 then error("the rows of board must be of one length", 0) end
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

blocks(start)
if select(2, start:gsub("G", "")) ~= 4 then error("board needs exactly one block G", 0) end
local exit = #start - 2 * W + 2 + math.floor((W - 3) / 2)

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
}
