-- Sokoban: push every box onto a goal. Try levels=@collection.xsb level=3.
-- A state is { player, box, box, ... }, as numbers of squares, with the boxes in
-- order. A move is one push, with the walk that leads to it.
local params = sextant.params { metric = "pushes" }  -- or moves
params.metric = params.metric:lower()
if params.metric ~= "pushes" and params.metric ~= "moves" then
  error("metric must be pushes or moves, not '" .. params.metric .. "'", 0)
end

local MOST = 255  -- squares each way
local source = sextant.filename("levels") or "levels"
local function fault(line, message) return ("%s: line %d: %s"):format(source, line, message) end
local function refuse(line, message) error(fault(line, message), 0) end

-- Reading a collection. Each level becomes { title, line, rows, lines }, where
-- lines has the place of each row in the file.

-- Run-length encoding writes ### as 3#, #-#- as 2(#-), and a new row as |.
local function add_rows(level, text, line)
  local total = 0
  local function repeated(count, part)
    total = total + #part * count
    if #part * count <= 10000 and total <= 1e6 then return part:rep(count) end
    level.error = level.error or fault(line, "a run of " .. count .. " is too long")
    return "?"
  end
  local function expand(runs)
    return (runs:gsub("(%d*)(%b())", function(count, part) return repeated(tonumber(count) or 1, expand(part:sub(2, -2))) end)
      :gsub("(%d+)(%D)", repeated))
  end
  for row in (text:find("[%d(]") and expand(text) or text):gmatch("[^|]+") do
    row = row:gsub("[_%-]", " ")
    level.rows[#level.rows + 1] = row:find("%S") and row or "-"  -- an empty row would end a level
    level.lines[#level.rows] = line
  end
end

-- Letters may stand for the signs. People also write P and B for a player and a box that
-- are not on goals, so capitals are left, to be refused, where the goals suggest that.
local function replace_letters(level)
  local text = table.concat(level.rows)
  local function count(class) return select(2, text:gsub(class, "")) end
  local unclear = text:find("[PB]") and (count("[.+*]") == 0 or count("[.+P]") > count("[$b]"))
  for y, row in ipairs(level.rows) do
    level.rows[y] = row:gsub(unclear and "[pb]" or "[pPbB]", { p = "@", P = "+", b = "$", B = "*" })
  end
end

local function read_slc(text)
  local root, levels = sextant.xml(text), {}
  if type(root) == "string" then error(source .. ": " .. root, 0) end
  local function visit(element)
    if element.name:lower() ~= "level" then
      for _, child in ipairs(element) do visit(child) end
      return
    end
    local level = { title = element.attributes.Id or element.attributes.id, rows = {}, lines = {} }
    for _, row in ipairs(element) do
      if row.name:lower() == "l" then add_rows(level, row.text:gsub("\194\160", " "):match("^(.*%S)") or "-", row.line) end
    end
    level.line, levels[#levels + 1] = level.lines[1] or element.line, level
  end
  visit(root)
  if #levels == 0 then refuse(root.line, "this XML has no Level element, so it is not a .slc collection") end
  return levels
end

-- A word has three letters of any alphabet, and not only those that people use for pieces.
local function has_words(line)
  for word in line:gsub("[\195-\225\227-\239][\128-\191]*", "n"):gmatch("%a%a%a+") do
    if word:find("[^pPbB][^pPbB]") and word:lower():find("[^pbgoxst]") then return word end
  end
end

-- before_note returns as much of a line as could be a row, up to a wall.
local function before_note(line) return line:match("^[#@+$*.pPbB%s_%-|%d()]*#") or "" end

-- is_row tells a row of a board, even a mistyped one, from a title or a note.
local function is_row(line, within)
  if line:find("^ *#[#@+$*. ]*$") then return true end
  if line:find(within and "^[%s_%-]*#.*#" or "^%s*##%S*#$") or before_note(line):find("#.*[@$]") then return true end
  if line:find("^%s*%-%-%-+$") or line:find("^%s*%*%*%*+$") then return false end
  if not line:find("[^#@+$*.pPbB%s_%-|%d()]") and not line:find("%d$") and line:find(within and "[#*_%-]" or "#") then return true end
  if line:find("%l%l") or line:find("^%s*#%s") and (has_words(line) or line:find("%w%w")) then return false end
  -- Pieces beside a wall, or a player between walls that are drawn with something else.
  return line:find("#") and line:find(within and "[@$]" or "@") or #line < 4 * MOST and line:find("^%s*(%S[\128-\191]*).*@.*%1$")
end

-- is_level tells a run of rows from a rule or a banner, and also returns whether that is
-- in doubt. A faulty level counts, so that it is refused and the later ones keep their numbers.
local function is_level(run)
  local drawn, worded, numbered, walled = {}, false, 0, #run > 2
  for i, row in ipairs(run) do
    walled = walled and row:find(i > 1 and i < #run and "^%s*#.*#$" or "^%s*#+$")
    local word = row:find("[^#@+$*. ]") and has_words(row)
    if word and (#word > 4 or row:find("^%s*#+%s") or row:find("%l%l%l")) then row, worded = before_note(row), true end
    if row:find("%d") and not row:find(row:find("%d%d%d") and "[$|]" or "[@$pb|]") then row, numbered = "", numbered + 1 end
    drawn[i] = row
  end
  local signs = table.concat(drawn):gsub("[#%s_%-]+", "")
  local player, box, goal = signs:find("[@+pP]"), signs:find("[$bB]"), signs:find("[.*]")
  local sure = player and box or (player or box) and goal
  if #run == 1 and not signs:find("|") then
    local counts = signs:find("[@+$]")
    return counts, counts and not (sure and run[1]:find("^%s*#"))
  end
  if player or box then return true, not sure end
  if worded or numbered > 0 then
    local text = table.concat(run)
    return false, walled and (text:find("@") and text:find("%$") or numbered > 1 and not worded)
  end
  -- What is left may be an empty room, or have other signs for a player, a box and a goal.
  local kinds, seen = 0, {}
  for sign in signs:gmatch(".[\128-\191]*") do kinds, seen[sign] = kinds + (seen[sign] and 0 or 1), true end
  local counts = #run > 1 and goal or walled and (kinds > 2 or kinds == 0 and table.concat(run):find("#[^#]+#"))
  return counts, counts
end

-- begins_another is for a level that follows another with no line between them.
local function begins_another(run, lines, number)
  if #run > MOST then return false end
  if lines[number]:find("|") and lines[number]:find("[@+pP]") then return run[#run]:find("|") and table.concat(run):find("[@+pP]") end
  if not lines[number]:find("^ *#[# ]*$") or not run[#run]:find("^ *#[# ]*$") then return false end
  -- Between two solid walls of different lengths, even a level without a player ends.
  local closed = run[#run]:find("^ *#+$") and lines[number]:find("^ *#+$") and #run[#run] ~= #lines[number]
  if not table.concat(run):find(closed and "[@+$]" or "[@+]") then return false end
  for ahead = number + 1, math.min(number + MOST, #lines) do
    local line = lines[ahead]
    if not line:find("^ *#[#@+$*. ]*$") or line:find("^ *#+$") then return false end
    if line:find("[@+]") or line:find("%$") and closed then return true end
  end
end

-- other_walls returns the number of lines, from a given one, that make a level in another
-- notation: a box of some sign other than #. Punctuation more often frames a banner.
local function other_walls(lines, number)
  local sign = lines[number]:match("^%s*([^%s#;][\128-\191]*)")
  local wall = sign and sign:gsub("%p", "%%%0")
  local function is_wall(line) return #line > 2 and not line:gsub(wall, ""):find("%S") end
  if not wall or not is_wall(lines[number]) then return nil end
  local run = {}
  for last = number, math.min(number + MOST, #lines) do
    local line = lines[last]
    if not line:find("^%s*" .. wall) or not line:find(wall .. "%s*$") or has_words((line:gsub(wall, " "))) then return nil end
    run[#run + 1] = line:gsub(wall, "#"):match("^.*#")
    if #run > 1 and is_wall(line) and not line:find("%S%s+%S") then
      local counts, doubtful = is_level(run)
      return #run > 2 and (sign:find("%d") or counts and not (doubtful and sign:find("%p"))) and #run or nil
    end
  end
end

-- ends_in_title is for a collection whose last level has a "Title:" line below it.
local function ends_in_title(lines)
  for number = #lines, 1, -1 do
    if lines[number]:find("^[;%s]*[Tt]itle%s*:") then return true end
    if is_row(lines[number]:match("^[^;]*[^;%s]") or "") then return false end
  end
end

-- A level's title is its "Title:" line, or else the last note above it. If one level
-- is wanted, the earlier ones are only counted and the later ones are not read.
local function read_text(text, wanted)
  local lines, opened = sextant.lines((text:gsub("\194\160", " "):gsub("\239\187\191", ""))), nil  -- a web page's space; a byte-order mark
  for number, line in ipairs(text:find("[Cc]omment.[Ee]nd") and lines or {}) do
    if line:find("^%s*[Cc]omment:%s*$") then opened = number end
    if opened and line:find("^%s*[Cc]omment.[Ee]nd") then
      for i = opened, number do lines[i] = "Comment:" end
      opened = nil
    end
  end
  lines[#lines + 1] = ""

  local levels, run, title, titled, under = {}, {}, nil, nil, false
  local boxed_until, top_title = 0, nil
  local function doubt(line, counts)
    if not wanted or #levels + (counts and 1 or 0) >= wanted then return end
    sextant.warn(fault(line, counts
      and ("this may be a banner, but counts as level %d; if it is one, pass level=%d, or put ; before its lines"):format(#levels + 1, wanted + 1)
      or "this may be a level, but is read as a note, so level= does not count it; put ; before a note, or draw a level with only # @ + $ * . and spaces"))
  end
  local function end_run(number)
    local counts, doubtful = true, false
    if boxed_until < number - #run then counts, doubtful = is_level(run) end
    if doubtful then doubt(number - #run, counts) end
    if counts then
      local level = { title = titled or title, titled = titled, line = number - #run, rows = {}, lines = {} }
      if not wanted or wanted == #levels + 1 then
        for i, row in ipairs(run) do add_rows(level, row, level.line + i - 1) end
      end
      levels[#levels + 1], title, titled, under = level, nil, nil, true
    end
    run = {}
  end
  for number, line in ipairs(lines) do
    local row = line:match("^[^;]*[^;%s]") or ""
    local boxed = #run == 0 and other_walls(lines, number)
    if boxed then boxed_until = number + boxed - 1 end
    if number <= boxed_until or is_row(row, #run > 0) then
      if #run > 0 and begins_another(run, lines, number) then end_run(number) end
      run[#run + 1] = row
    else
      if #run > 0 then end_run(number) end
      if wanted and #levels > wanted then break end
      if row:find("#[$*. %d_%-]*@[$*. %d_%-]*#") then doubt(number, false) end
      local note, last = line:find("[%w\128-\255]") and line:match("^[;%s]*(.*)"), levels[#levels]
      local named = note and note:match("^[Tt]itle%s*:(.*)")
      if named and #levels == 1 and not last.titled and top_title and not under and not ends_in_title(lines) then
        -- Each title stands apart above its level, so the one at the top was the first level's.
        last.title, last.titled, titled = top_title, top_title, named
      elseif named and last and not last.titled then
        last.title, last.titled = named, named
      elseif named then
        titled, top_title = named, last and top_title or named
      elseif note and not note:find("^[%a%-]+:") and (not under or is_row(lines[number + 1])) then
        title = note
      elseif not line:find("%S") then
        -- A title that stands apart at the top is the collection's.
        under, title, titled = false, titled or title, last and titled
      end
    end
  end
  return levels
end

local collection = {}
local level = sextant.level([[
; Two corners
#######
#.    #
# $#$ #
#  @ .#
#######

; Three boxes
 ######
##  . #
#  $# ##
# .$@$ #
##   . #
 #  #  #
 #######
]], function(text, wanted)
  collection = text:find("^[%s\187\191\239]*<[?!%a]") and (text:find("</") or text:find("<%?xml")) and read_slc(text) or read_text(text, wanted)
  if #collection == 0 then error(source .. ": there is no level; draw one with # for walls, @ the player, $ boxes and . goals", 0) end
  for _, found in ipairs(collection) do replace_letters(found) end
  return collection
end)

-- The level itself. Squares are numbered row by row.

local rows, W = level.rows, 0
local function line_of(y) return collection[level.number] and collection[level.number].lines[y] or level.line + y - 1 end
for y, row in ipairs(rows) do
  local stray = row:match("[^#@+$*. _%-][\128-\191]*")
  if stray == "P" or stray == "B" then
    refuse(line_of(y), ("level %d has %s if %s stands on one; write @ for the player, $ for a box, . for a goal, and + or * for either on a goal"):format(
      level.number, level.text:find("[.+*]") and "spare goals" or "no goal, or has one only", stray))
  end
  if stray then
    refuse(line_of(y), ("%s is not one of # @ + $ * . - _ or a space%s"):format(
      stray == "\t" and "a tab" or "'" .. stray .. "'", row:find("#.*[^#]$") and "; put ; before a note" or ""))
  end
  if y > MOST or #row > MOST then refuse(line_of(y), "a level can be at most " .. MOST .. " squares each way") end
  W = math.max(W, #row + 2)  -- with a margin, so that every square has four neighbours
end

local function each_square(visit)
  for y, row in ipairs(rows) do
    for x = 1, #row do visit(y * W + x + 1, row:sub(x, x), y) end
  end
end

local start, is_goal, drawn, goals = { false }, {}, {}, 0
each_square(function(square, char, y)
  drawn[square] = char
  if char:find("[.+*]") then is_goal[square], goals = true, goals + 1 end
  if char:find("[$*]") then start[#start + 1] = square end
  if char:find("[@+]") then start[1] = start[1] and refuse(line_of(y), "the level has a second player") or square end
end)
local boxes, this = #start - 1, "level " .. level.number
if not start[1] then refuse(level.line, this .. " has no player; mark one with @, or + on a goal") end
if boxes == 0 and goals > 0 then refuse(level.line, this .. " has no box; mark one with $, or * on a goal") end
if boxes > goals then
  refuse(level.line, goals == 0 and this .. " has no goal; mark one with . for each box"
    or ("%s has %d boxes, but goals for only %d"):format(this, boxes, goals))
end
if boxes == 0 then sextant.warn(fault(level.line, this .. " has no box, so there is nothing to do")) end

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
each_square(function(square, _, y)
  if reached(square) and not (drawn[square - 1] and drawn[square + 1] and drawn[square - W] and drawn[square + W]) then
    refuse(line_of(y), "the walls have a gap, through which the player can leave the level")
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
  local after = { table.unpack(state) }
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
  palette = { ["#"] = "#808080", ["@"] = "#3080e0", ["+"] = "#9060e0", ["$"] = "#c88a30", ["*"] = "#30a050", ["."] = "#e05050" },
  summary = function(path, moves)
    local parts = {}
    for i, name in ipairs(moves) do parts[i] = lurd(path[i], path[i + 1], name) end
    return table.concat(parts)
  end,
}
