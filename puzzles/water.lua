-- Water sort: pour until each colour fills a tube of its own. Try levels=@pack.txt level=2.
--
-- A level lists its tubes, with spaces between. A tube has a letter from a to p for
-- each layer, from the bottom up, or is - if it is empty. Water goes only into an empty
-- tube or onto its own colour, and as much goes as there is room for. The move "1>3"
-- pours the first tube into the third.
local level = sextant.level [[
; Two colours
abab baba -

; Three colours
cacb bacb abca - -

; One spare tube
abdc cddc abab abdc -

; Five colours
abcb dcbe adea decd baec - -
]]

-- A level may take several lines, but lines that could each be a level may be meant so.
local function stands_alone(row)
  local amount
  for colour in ("abcdefghijklmnop"):gmatch(".") do
    local _, n = row:gsub(colour, "")
    if n > 0 then amount = amount or n end
    if n > 0 and n ~= amount then return false end
  end
  return amount and row:find("%S%s+%S") and not row:find(("%l"):rep(amount + 1))
end
local merged = #level.rows > 1 and "each line could be a level, but they are read as one; put an empty line between levels, or a level on one line"
for _, row in ipairs(level.rows) do merged = merged and stands_alone(row) and merged end
if merged then sextant.warn(("level %d: %s"):format(level.number, merged)) end

local function refuse(message) error(("level %d: %s%s"):format(level.number, message, merged and "; " .. merged or ""), 0) end

-- A state is a list of tubes, each a string.
local start, layers, colours = {}, {}, {}
for word in level.text:gmatch("%S+") do
  local tube = word == "-" and "" or word
  if tube:find("[^a-p]") then refuse(("'%s' is not a tube; write letters from a to p, or - for an empty one"):format(word)) end
  for colour in tube:gmatch(".") do
    if not layers[colour] then colours[#colours + 1] = colour end
    layers[colour] = (layers[colour] or 0) + 1
  end
  start[#start + 1] = tube
end
if #colours == 0 then refuse("every tube is empty") end

-- A tube holds as many layers as there are of each colour.
local height = layers[colours[1]]
for _, colour in ipairs(colours) do
  if layers[colour] ~= height then
    refuse(("there must be as much of each colour, but %s has %d and %s has %d"):format(colours[1], height, colour, layers[colour]))
  end
end
for i, tube in ipairs(start) do
  if #tube > height then refuse(("tube %d has %d layers, and can hold only %d"):format(i, #tube, height)) end
end

local function top(tube) return tube:sub(-1) end

-- pourable returns how many layers would flow from one tube to another.
local function pourable(from, to)
  if from == "" or to ~= "" and top(to) ~= top(from) then return 0 end
  return math.min(#from:match(top(from) .. "+$"), height - #to)
end

-- A band is a run of one colour. A pour joins two bands at best, and in the end there
-- is one for each colour, so the number of spare bands never overestimates.
local function spare_bands(tubes)
  local bands = 0
  for _, tube in ipairs(tubes) do
    for i = 1, #tube do
      if tube:byte(i) ~= tube:byte(i + 1) then bands = bands + 1 end
    end
  end
  return bands - #colours
end

return {
  description = "Pour coloured water until each colour fills a tube",
  start = start,
  goal = function(tubes) return spare_bands(tubes) == 0 end,
  heuristic = spare_bands,
  successors = function(tubes, emit)
    for i, from in ipairs(tubes) do
      for j, to in ipairs(tubes) do
        local amount = i ~= j and pourable(from, to) or 0
        if amount > 0 then
          local after = sextant.copy(tubes)
          after[i], after[j] = from:sub(1, -amount - 1), to .. from:sub(-amount)
          emit(after, i .. ">" .. j)
        end
      end
    end
  end,
  -- The order of the tubes makes no difference to what can be done.
  key = function(tubes)
    table.sort(tubes)
    return tubes
  end,
  events = {
    -- No tube is empty.
    crowded = function(tubes)
      for _, tube in ipairs(tubes) do
        if tube == "" then return false end
      end
      return true
    end,
    -- A pour left part of its band behind. At the start there is no move.
    split = function(tubes, move)
      if not move then return false end
      local from, to = move:match("(%d+)>(%d+)")
      return top(tubes[tonumber(from)]) == top(tubes[tonumber(to)])
    end,
  },
  show = function(tubes)
    local lines, numbers = {}, ""
    for layer = height, 1, -1 do
      local line = {}
      for i, tube in ipairs(tubes) do line[i] = "|" .. (layer <= #tube and tube:sub(layer, layer) or " ") .. "|" end
      lines[#lines + 1] = table.concat(line, " ")
    end
    for i = 1, #tubes do numbers = numbers .. ("%2d  "):format(i) end
    return table.concat(lines, "\n") .. "\n" .. numbers:gsub(" +$", "")
  end,
  palette = {
    a = "crimson", b = "royalblue", c = "gold", d = "limegreen", e = "darkorange", f = "darkorchid",
    g = "turquoise", h = "hotpink", i = "saddlebrown", j = "olive", k = "lightskyblue", l = "teal",
    m = "salmon", n = "slateblue", o = "yellowgreen", p = "tan",
  },
}
