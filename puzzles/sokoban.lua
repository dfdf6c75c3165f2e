-- Sokoban: push every box onto a goal. Try levels=@collection.xsb level=3.
-- A state is { player, box, box, ... }, as numbers of squares, with the boxes in
-- order. A move is one push, with the walk that leads to it.
local params = sextant.params {
  levels = [[
; Two small levels
#######
#.    #
# $#$ #
#  @ .#
#######

 ######
##  . #
#  $# ##
# .$@$ #
##   . #
 #  #  #
 #######
]],
  level = 1,
  metric = "pushes",  -- or moves
}
if params.metric ~= "pushes" and params.metric ~= "moves" then
  error("metric must be pushes or moves, not '" .. params.metric .. "'", 0)
end

local source = sextant.filename("levels") or "levels"
local function refuse(line, message) error(("%s: line %d: %s"):format(source, line, message), 0) end

-- Titles, comments and saved solutions lie between the levels.
local function uncommented(text)
  local lines, opened = sextant.lines((text:gsub(";[^\r\n]*", ""):gsub("\194\160", " "))), nil  -- 194 160 is a web page's space
  for number, line in ipairs(text:find("[Cc]omment.[Ee]nd") and lines or {}) do
    if line:find("^%s*[Cc]omment:%s*$") then opened = number end
    if opened and line:find("^%s*[Cc]omment.[Ee]nd") then
      for i = opened, number do lines[i] = "" end
      opened = nil
    end
  end
  return lines
end

-- A level is a run of rows with pieces in it. One that is mistyped still counts, so
-- that it is refused and the later ones keep their numbers.
local function collection(text)
  local levels, rows = {}, nil
  for number, line in ipairs(uncommented(text)) do
    local plain = not line:find("[^#@+$*.pPbB%s_%-|%d()]") and not line:find("%d%s*$")
    local rule = line:find("^%s*%-%-%-+%s*$") or line:find("^%s*%*%*%*+%s*$")
    local walled = line:find(rows and "^[%s_%-]*#.*#" or "^%s*##%S*#%s*$")
    if walled or plain and not rule and line:find(rows and "[#*_%-]" or "#") then
      local whole = line:find("|") and line:find("[@+pP]")
      if not rows or whole and rows.encoded then rows = {} end
      rows[#rows + 1], rows.encoded = { text = line, line = number }, rows.encoded or whole
      local pieces = whole or line:find(#rows > 1 and "[@+$*.]" or "[@+$]") and not line:gsub("[pPbB]", " "):find("%a%a")
      if pieces and not rows.counted then levels[#levels + 1], rows.counted = rows, true end
    elseif levels[params.level] then
      break
    else
      rows = nil
    end
  end
  return levels
end

local levels = collection(params.levels)
local level = levels[params.level]
if #levels == 0 then error(source .. ": there is no level; draw one with # for walls, @ the player, $ boxes and . goals", 0) end
if not level then error(("level must be from 1 to %d, not %s"):format(#levels, params.level), 0) end

-- Run-length encoding writes ### as 3#, #-#- as 2(#-), and a new row as |.
local rows, longest = {}, 0
for _, row in ipairs(level) do
  local function repeated(count, part)
    if #part * count > 10000 then refuse(row.line, "a run of " .. count .. " is too long") end
    return part:rep(count)
  end
  local function expand(text)
    return (text:gsub("(%d*)(%b())", function(count, part) return repeated(tonumber(count) or 1, expand(part:sub(2, -2))) end)
      :gsub("(%d+)(%D)", repeated))
  end
  for text in expand(row.text:gsub("%s+$", "")):gmatch("[^|]+") do
    text = text:gsub("%a", { p = "@", P = "+", b = "$", B = "*" })
    local stray = text:match("[^#@+$*. _%-][\128-\191]*")
    if stray then refuse(row.line, (stray == "\t" and "a tab" or "'" .. stray .. "'") .. " is not one of # @ + $ * . - _ or a space") end
    rows[#rows + 1], longest = { text = text, line = row.line }, math.max(longest, #text)
    if #rows > 255 or longest > 255 then refuse(row.line, "a level can be at most 255 squares each way") end
  end
end

local W = longest + 2  -- with a margin, so that every square has four neighbours
local function each_square(visit)
  for y, row in ipairs(rows) do
    for x = 1, #row.text do visit(y * W + x + 1, row.text:sub(x, x), row.line) end
  end
end

local start, is_goal, drawn, goals = { false }, {}, {}, 0
each_square(function(square, char, line)
  drawn[square] = char
  if char:find("[.+*]") then is_goal[square], goals = true, goals + 1 end
  if char:find("[$*]") then start[#start + 1] = square end
  if char:find("[@+]") then start[1] = start[1] and refuse(line, "the level has a second player") or square end
end)
if not start[1] then refuse(level[1].line, "the level has no player; mark one with @, or + on a goal") end
if goals ~= #start - 1 then
  refuse(level[1].line, ("the level needs as many boxes as goals, but has %d and %d"):format(#start - 1, goals))
end

-- board is scratch for every callback. A floor square holds the time at which a walk
-- last reached it. Each walk begins at a later time, so nothing has to be cleared.
local BOX, WALL, AREA = 4e15, 8e15, (#rows + 2) * W
local board, queue, began = {}, {}, 0
local directions = { { -1, "left" }, { -W, "up" }, { 1, "right" }, { W, "down" } }

local function enqueue(square, time, tail)
  local last = tail + 1
  board[square], queue[last] = time, square
  return last
end

-- walk marks all that the player can reach, and returns the first such square.
local function walk(from)
  local now, first, head, tail = began + AREA, from, 0, 1
  began, board[from], queue[1] = now, now, from
  repeat
    head = head + 1
    local square = queue[head]
    local time = board[square] + 1
    if square < first then first = square end
    local left, right, up, down = square - 1, square + 1, square - W, square + W
    if board[left] < now then tail = enqueue(left, time, tail) end
    if board[right] < now then tail = enqueue(right, time, tail) end
    if board[up] < now then tail = enqueue(up, time, tail) end
    if board[down] < now then tail = enqueue(down, time, tail) end
  until head == tail
  return first
end

local function reached(square) return board[square] >= began and board[square] < BOX end

local function fill(state, with)
  for i = 2, #state do board[state[i]] = with end
end

for square = 1, AREA do board[square], queue[square] = drawn[square] and drawn[square] ~= "#" and 0 or WALL, 0 end
walk(start[1])
each_square(function(square, _, line)
  if reached(square) and not (drawn[square - 1] and drawn[square + 1] and drawn[square - W] and drawn[square + W]) then
    refuse(line, "the walls have a gap, through which the player can leave the level")
  end
end)

-- pushes is the least that a lone box needs to reach a goal. It is found by pulling
-- boxes away from the goals, and is infinite on a dead square.
local pushes, pulled = {}, {}
for square = 1, #board do
  pushes[square] = is_goal[square] and 0 or math.huge
  if is_goal[square] then pulled[#pulled + 1] = square end
end
for _, square in ipairs(pulled) do
  for _, direction in ipairs(directions) do
    local to = square + direction[1]
    if reached(to) and reached(to + direction[1]) and pushes[to] == math.huge then
      pushes[to], pulled[#pulled + 1] = pushes[square] + 1, to
    end
  end
end

-- frozen is false if a box might ever move. If not, it is the number of boxes off
-- their goals among it and those that hold it.
local frozen
local function held(a, b)
  if board[a] == WALL or board[b] == WALL or pushes[a] == math.huge and pushes[b] == math.huge then return 0 end
  return board[a] == BOX and frozen(a) or board[b] == BOX and frozen(b)
end
function frozen(box)
  board[box] = WALL
  local across = held(box - 1, box + 1)
  local along = across and held(box - W, box + W)
  board[box] = BOX
  return along and across + along + (is_goal[box] and 0 or 1)
end

local function push(state, i, direction, emit)
  local box, step = state[i], direction[1]
  local behind, to = box - step, box + step
  if not reached(behind) or board[to] >= BOX or pushes[to] == math.huge then return end
  local was = board[to]
  board[box] = 0
  local astray = frozen(to)
  board[box], board[to] = BOX, was
  if astray and astray > 0 then return end
  local after = { unpack(state) }
  while i > 2 and after[i - 1] > to do after[i], i = after[i - 1], i - 1 end
  while i < #after and after[i + 1] < to do after[i], i = after[i + 1], i + 1 end
  after[1], after[i] = box, to
  emit(after, params.metric == "moves" and board[behind] - began + 1 or 1,
    (box - 2) % W .. "," .. math.floor((box - 1) / W) - 1 .. " " .. direction[2])
end

-- lurd spells a move in the standard notation: small letters walk, a capital pushes.
local function lurd(state, after, name)
  fill(state, BOX)
  local letters = name:match("%a"):upper()
  for _, direction in ipairs(directions) do
    if name:find(direction[2]) then walk(after[1] - direction[1]) end
  end
  local square, route = state[1], {}
  while board[square] > began do
    for _, direction in ipairs(directions) do
      local to = square + direction[1]
      if reached(to) and board[to] < board[square] then
        square, route[#route + 1] = to, direction[2]:sub(1, 1)
        break
      end
    end
  end
  fill(state, 0)
  return table.concat(route) .. letters
end

local function estimate(state)
  local sum = 0
  for i = 2, #state do sum = sum + pushes[state[i]] end
  return sum
end

return {
  description = "Push every box onto a goal, in the fewest pushes or moves",
  start = start,
  goal = function(state) return estimate(state) == 0 end,
  heuristic = estimate,
  successors = function(state, emit)
    fill(state, BOX)
    walk(state[1])
    for i = 2, #state do
      for _, direction in ipairs(directions) do push(state, i, direction, emit) end
    end
    fill(state, 0)
  end,
  -- Where walking is free, all that matters is which region the player is in.
  key = params.metric == "pushes" and function(state)
    fill(state, BOX)
    state[1] = walk(state[1])
    fill(state, 0)
    return state
  end or nil,
  show = function(state)
    local pieces, lines = { [state[1]] = "@+" }, {}
    for i = 2, #state do pieces[state[i]] = "$*" end
    each_square(function(square, char)
      local y, which = math.floor((square - 1) / W), is_goal[square] and 2 or 1
      lines[y] = (lines[y] or "") .. (char == "#" and char or (pieces[square] or " ."):sub(which, which))
    end)
    return table.concat(lines, "\n")
  end,
  summary = function(path, moves)
    local parts = {}
    for i, name in ipairs(moves) do parts[i] = lurd(path[i], path[i + 1], name) end
    return table.concat(parts)
  end,
}
