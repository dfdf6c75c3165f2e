-- Graphs
local edges = { { "a", "b", 4 }, { "b", 3, 1 }, { "a", 3, 7 }, { "x" .. #tostring(count), "y" } }
local r = sextant.solve(sextant.graph { edges = edges, from = "a", to = 3 })
assert(r.cost == 5 and table.concat(r.path) == "ab3")
local d = sextant.distances(sextant.graph { edges = edges, from = { "a", "b" } })
assert(d "a" == 0 and d(3) == 1 and d "3" == 1 and d "y" == nil and d "nowhere" == nil)

-- Whole numbers are integers
local r = sextant.solve(sextant.grid { map = "S.G" })
assert(r.cost .. r.path[2].x == "21" and sextant.distances(sextant.grid { map = "S." }) "1,0" .. "" == "1")

-- An inner callback can call the outer emit
local r = sextant.solve { start = 0, goal = 30, successors = function(s, jump)
  sextant.distances { start = 1, successors = function(n, step)
    jump(s + 5 * n, "by " .. 5 * n)
    if n < 3 then step(n + 1) end
  end }
end }
assert(r.cost == 2 and r.moves[1] == "by 15")

-- What a callback makes survives the searches inside it
local text, seen = ("ab"):rep(3) .. 1, {}
local last
local r = sextant.solve { start = "s", goal = "sxxx", successors = function(s, emit)
  last = { s .. "!" }
  seen[#seen + 1] = function() return s .. "?" end
  emit(s .. "x", s .. " grows")
end }
sextant.solve { start = { "zzzzzz" }, goal = 0, successors = function(s) local _ = { s[1] .. "zzzzzzzzzz" } end }
assert(text == "ababab1" and last[1] == "sxx!" and seen[2]() == "sx?" and r.path[3] == "sxx" and r.moves[2] == "sx grows")

-- Distances and graphs outlive the callback that made them
local kept = {}
sextant.solve { start = 1, goal = 4, successors = function(s, emit)
  local prefix = "key" .. s
  kept[s] = kept[s] or {
    sextant.distances { start = 0, key = function(n) return prefix .. n % (s + 1) end, successors = count },
    sextant.graph { edges = { { "from" .. s, "to" .. s, s } }, from = "from" .. s, to = "to" .. s },
    sextant.graph { edges = "from,to,cost\nleft" .. s .. ",right," .. s, from = "left" .. s, to = "right" },
  }
  emit(s + 1)
end }
for s = 1, 3 do
  assert(kept[s][1](2 * s + 1) == s)
  assert(sextant.solve(kept[s][2]).path[2] == "to" .. s and sextant.solve(kept[s][3]).path[1] == "left" .. s)
end

-- A thrown value outlives its callback
local _, thrown = pcall(sextant.solve, { start = 1, goal = 2, successors = function(s) error { text = "at " .. s } end })
sextant.solve { start = { "zzzzzz" }, goal = 0, successors = function(s) local _ = { s[1] .. "zzzzzzzzzz" } end }
assert(thrown.text == "at 1")

-- A search's own timeout stops a callback that never returns
for _, spin in ipairs {
  function() while true do end end,
  function() while true do pcall(string.rep, "x", 100) end end,
  function() for _ in math.abs, 1 do end end,
  function() pcall(sextant.distances, { start = 1, successors = count }) end,
} do
  local function forever() repeat pcall(spin) until false end
  assert(sextant.solve({ start = 1, goal = 2, successors = forever }, { timeout = "1ms" }).status == "limit")
end

-- A search's own limits cover the searches inside it
local nested = { start = 1, goal = 2, successors = function() pcall(sextant.distances, { start = 1, successors = count }) error "it went on" end }
local r = sextant.solve(nested, { max_nodes = 50 })
assert(r.status == "limit" and r.expanded == 50)
assert(sextant.solve(nested, { max_memory = "64KiB" }).error:find("memory"))

-- Every algorithm
local function both(s, emit) if s < 9 then emit(s + 1) end if s > 0 then emit(s - 1) end end
local line = { start = 0, goal = 9, successors = both, predecessors = both, heuristic = function(s) return 9 - s end }
for _, algo in ipairs { "astar", "dijkstra", "bfs", "greedy", "bnb", "idastar", "bidir", "beam", "anytime", "novelty" } do
  assert(sextant.solve(line, { algo = algo, shorten = true }).cost == 9, algo)
end
assert(sextant.solve(sextant.grid { map = "S...\n...G", diagonal = true, algorithm = "jps" }).optimal)
