-- A result
local r = sextant.solve { start = { n = 1 }, goal = { n = 3 }, successors = function(s, emit) emit({ n = s.n + 1 }, 2, "up") end }
assert(r.status == "solved" and r.cost == 4 and r.optimal and not r.partial and r.error == nil)
assert(#r.path == 3 and r.path[3].n == 3 and #r.moves == 2 and r.moves[2] == "up")
r = sextant.solve { start = false, goal = false, successors = count }
assert(r.cost == 0 and r.path[1] == false and #r.moves == 0)
r = sextant.solve { start = 1, goal = 2, successors = function() end }
assert(r.status == "unsolvable" and r.cost == nil and r.path == nil and r.moves == nil)

-- Limits are results, and leave the caller's locals shared
local calls = 0
local endless = { start = 1, goal = 0, successors = function(s, emit) calls = calls + 1; emit(s + 1) end }
for _, options in ipairs { { max_nodes = 5 }, { max_cost = 0 }, { timeout = 0.001 }, { timeout = "1ms" }, { max_memory = "64KiB" } } do
  local r = sextant.solve(endless, options)
  assert(r.status == "limit" and r.path == nil and r.error:find("limit"))
end
calls = 0
sextant.solve(endless, { max_nodes = 7, workers = 4 })
assert(calls == 7)

-- A partial path
local r = sextant.solve(sextant.grid { map = "S..#G" }, { partial = true })
assert(r.status == "unsolvable" and r.partial and r.cost == 2 and r.path[3].x == 2 and r.moves[1] == "right")

-- States keep their contents, in whatever order they were made
local state = { 1, "two", { -0.5, 1e300, 249, 250, -1 / 0 }, [0] = true, [5] = false, [true] = "", [1.5] = {}, a = 1, b = 2 }
local same = { b = 2, a = 1, [1.5] = {}, [true] = "", [5] = false, [0] = true, gone = 1 }
same[3], same[2], same[1], same.gone = state[3], "two", 1, nil
local s = sextant.solve { start = state, goal = same, successors = function() end }.path[1]
assert(s ~= state and s[2] == "two" and s[0] == true and s[4] == nil and s[5] == false and s[true] == "" and s.b == 2)
for i, n in ipairs(state[3]) do assert(s[3][i] == n) end
assert(sextant.solve { start = { "1" }, goal = { 1 }, successors = function() end }.status == "unsolvable")

-- One puzzle extends another
local base = { start = 1, goal = 2, successors = count, algorithm = "greedy", heuristic = function() return 0 end }
local r = sextant.solve(setmetatable({ goal = 5 }, { __index = base }))
assert(r.cost == 4 and not r.optimal and sextant.solve(base, { algo = "astar" }).optimal)

-- Distances
local d = sextant.distances { start = { 0 }, successors = function(s, emit) if s[1] < 6 then emit({ s[1] + 1 }, 2) emit({ s[1] + 2 }, 3) end end }
assert(d { 0 } == 0 and d { 5 } == 8 and d { 7 } == 11 and d { 8 } == nil and d "other" == nil)
d = sextant.distances { start = 0, goal = 1, key = function(n) return n % 5 end, successors = count, heuristic = error }
assert(d(4) == 4 and d(13) == 3)
d = sextant.distances({ start = 0, successors = count }, { max_cost = 1000 })
assert(d(1000) == 1000 and d(1001) == nil)

-- Distances on a grid
local d = sextant.distances(sextant.grid { map = "S.#.\n..#.", turn = 0.5 })
assert(d { x = 1, y = 1 } == 2.5 and d { 1, 0 } == 1 and d "0,0" == 0)
assert(d "2,0" == nil and d "3,0" == nil and d "9,9" == nil and not pcall(d, "here"))

-- A search inside a callback
local r = sextant.solve { start = 1, goal = 4, successors = function(s, emit)
  emit(s + 1, sextant.solve { start = 0, goal = s, successors = count }.cost)
end }
assert(r.cost == 6)

-- An error keeps its value
local thrown = {}
local ok, caught = pcall(sextant.solve, { start = 1, goal = 9, successors = count, heuristic = function(s) return s < 4 and 0 or error(thrown) end })
assert(not ok and caught == thrown)
ok, caught = pcall(sextant.grid, { width = 1, height = 1, cost = function() error("100% wrong") end })
assert(not ok and caught:find("wrong"))

-- emit does not outlive its call
local ok = pcall(sextant.solve, { start = 1, goal = 2, successors = function(_, emit) kept = emit; error("stop") end })
assert(not ok and select(2, pcall(kept, 1)):find("only while"))

-- Coroutines
local planner = coroutine.wrap(function()
  coroutine.yield(sextant.distances { start = 1, key = tostring, successors = function(s) return { s % 4 + 1 } end })
  coroutine.yield(sextant.solve { start = 1, goal = 3, successors = function(s, emit)
    coroutine.wrap(function() emit(s + 1) coroutine.yield() end)()
  end }.cost)
  return sextant.solve { start = 1, goal = 5, successors = count }
end)
local d = planner()
assert(planner() == 2 and planner().cost == 4 and d(4) == 3)

-- A callback cannot yield
local thread = coroutine.create(function()
  local _, message = pcall(sextant.solve, { start = 1, goal = 3, successors = function() coroutine.yield() end })
  coroutine.yield(message)
  sextant.solve { start = 1, goal = 3, successors = function() error("late") end }
end)
assert(select(2, coroutine.resume(thread)):find("yield"))
local ok, message = coroutine.resume(thread)
assert(not ok and message:find("late"))
