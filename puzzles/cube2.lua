-- The 2x2x2 cube, where a half turn counts as one move. Turning R, U and F is
-- enough, since that leaves one corner still for the others to gather round.
local params = sextant.params { scramble = "R U2 F' R2 U F" }

-- A sticker's place is named by its own face and then, clockwise, the other two of
-- its corner. A state lists where the first sticker of each corner is.
local corners = { "URF", "UFL", "ULB", "UBR", "DFR", "DLF", "DBL", "DRB" }
local function clockwise(name) return name:sub(2) .. name:sub(1, 1) end
local places, number = {}, {}
for _, name in ipairs(corners) do
  for _ = 1, 3 do
    places[#places + 1], number[name], name = name, #places + 1, clockwise(name)
  end
end

-- A quarter turn carries each face round it to the next.
local rounds = { R = "FUBDF", U = "FLBRF", F = "URDLU", L = "FDBUF", D = "FRBLF", B = "ULDRU" }
local turns = {}
for face, round in pairs(rounds) do
  turns[face] = {}
  for place, name in ipairs(places) do
    turns[face][place] = name:find(face) and number[name:gsub(".", function(f) return round:match(f .. "(.)") end)] or place
  end
end

local function turn(cube, face, times)
  local to = turns[face]
  for _ = 1, times do
    for i = 1, 8 do cube[i] = to[cube[i]] end
  end
end

local start, goal = {}, {}
for i, name in ipairs(corners) do start[i], goal[i] = number[name], number[name] end

-- Write out each group, such as (R U)3, and drop the comments and a timer's numbering.
local scramble = params.scramble:gsub("//[^\r\n]*", ""):gsub("^%s*%d+[.)]%s", ""):gsub("%)%s*x([3-9])", ")%1"):gsub("[XYZW]", string.lower)
for _, prime in ipairs { "’", "‘", "′", "´", "`" } do scramble = scramble:gsub(prime, "'") end
repeat
  local groups
  scramble, groups = scramble:gsub("%(([^()]*)%)%*?(%d*)('?)", function(moves, times, inverse)
    if inverse ~= "" then error("scramble has a group with '; write its moves out", 0) end
    if #moves * (tonumber(times) or 1) > 1e5 then error("scramble repeats a group too often", 0) end
    return (" " .. moves .. " "):rep(tonumber(times) or 1)
  end)
until groups == 0
if params.scramble:find("%)%s*[xX][12]") then
  sextant.warn("x after a group turns the whole cube; to repeat a group, write (R U)2")
end

-- A wide turn, written Rw or r, takes two layers. Here that is the whole cube, as
-- with the rotations x, y and z.
local opposite = { R = "L", U = "D", F = "B", L = "R", D = "U", B = "F" }
local wide = { x = "R", y = "U", z = "F" }
for face in pairs(opposite) do wide[face .. "w"], wide[face:lower()] = face, face end
local quarters = { [""] = 1, ["1"] = 1, ["3'"] = 1, ["2"] = 2, ["²"] = 2, ["2'"] = 2, ["'2"] = 2, ["'"] = 3, ["3"] = 3, i = 3 }
for name, suffix in scramble:gsub("\194\160", " "):gmatch("([^%s,][\128-\191]*w?)(i?[^%s,%a]*)") do
  local face, times = wide[name] or name, quarters[suffix]
  if not turns[face] or not times then
    error("scramble has '" .. name .. suffix .. "'; " .. (name:find("^[MES]") and "this cube has no middle layer"
      or "a move is one of R U F L D B, Rw or r, or x y z, and then perhaps 2 or '"), 0)
  end
  turn(start, face, times)
  if wide[name] then turn(start, opposite[face], 4 - times) end
end
if scramble:find("[rufldb]") and not scramble:find("%u") then
  sextant.warn("a small letter turns two layers, which is the whole of this cube; write capitals to turn a face")
end

-- A scramble with L, D, B or a rotation puts another corner in the still place. Roll the goal
-- over, about each axis in turn, until it has that corner there too.
local still, rolls = 1, 0
while not places[start[still]]:find("^[DBL]+$") do still = still + 1 end
while goal[still] ~= start[still] do
  rolls = rolls + 1
  for axis, pair in ipairs { "RL", "UD", "FB" } do
    if rolls % 4 ^ (axis - 1) == 0 then turn(goal, pair:sub(1, 1), 1); turn(goal, pair:sub(2), 3) end
  end
end

local faces, suffixes = { "R", "U", "F" }, { "", "2", "'" }
local function successors(cube, emit)
  for _, face in ipairs(faces) do
    for times = 1, 3 do
      turn(cube, face, 1)
      emit(cube, 1, face .. suffixes[times])
    end
    turn(cube, face, 1)
  end
end

local colours = { U = "W", R = "R", F = "G", D = "Y", L = "O", B = "B" }
local net = [[
   ULBUBR
   UFLURF
LBULUF FLUFUR RFURUB BRUBUL
LDBLFD FDLFRD RDFRBD BDRBLD
   DLFDFR
   DBLDRB]]

return {
  description = "Solve a scrambled 2x2x2 cube",
  algorithm = "bidir",
  start = start,
  goal = goal,
  successors = successors,
  predecessors = successors,
  -- For the algorithms that want one: a turn moves four corners.
  heuristic = function(cube)
    local astray = 0
    for i = 1, 8 do
      if cube[i] ~= goal[i] then astray = astray + 1 end
    end
    return math.ceil(astray / 4)
  end,
  show = function(cube)
    local colour = {}
    for i, home in ipairs(corners) do
      local place = places[cube[i]]
      for face in home:gmatch(".") do colour[place], place = colours[face], clockwise(place) end
    end
    return (net:gsub("%u%u%u", colour))
  end,
  palette = { W = "#d0d0d0", R = "#e03030", G = "#38a858", Y = "#e8d020", O = "#f08820", B = "#3070e0" },
}
