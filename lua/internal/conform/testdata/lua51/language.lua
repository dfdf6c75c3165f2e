-- Expressions, statements and functions. Answers are recorded from lua5.1.

-- Literals
return nil, true, false, 3, 3.0, 3.5e2, 0xff, 1e-3, 1e308 * 10 --> nil, true, false, 3, 3, 350, 255, 0.001, inf
return "a\tb\\\"\65\0659", 'it\'s', [[a\n]], [==[a]]b]==], "\q" --> "a\009b\"AA9", "it's", "a\n", "a]]b", "q"
return [[
first
second]] --> "first\010second"

-- Arithmetic
return 1 + 2 * 3 - 4 / 8, 2 ^ 3 ^ 2, -2 ^ 2, 2 ^ -1, (1 + 2) * 3, 7 - 2 - 1, 8 / 2 / 2 --> 6.5, 512, -4, 0.5, 9, 4, 2
return 5 % 3, -5 % 3, 5 % -3, -5 % -3, 5.5 % 2, 5 % 0.75, 6 % 3, -6 % 3, 2 ^ 53 % 10, 1e18 % 7 --> 2, 1, -1, -2, 1.5, 0.5, 0, 0, 2, 0
return 1 / 0, -1 / 0, 0 / 0, 5 % 0, 5 % math.huge, -5 % math.huge, math.huge % 2 --> inf, -inf, nan, nan, nan, nan, nan
return 2 ^ 53 + 1, 2 ^ 31, 2 ^ 63, 2 ^ 1024, 2 ^ -1074, 2 ^ 0.5, 10 ^ 15, 10 ^ -5, (-8) ^ 3, (-8) ^ 0.5, 0 ^ 0, 3 ^ 40 --> 9007199254740992, 2147483648, 9.2233720368547758e+18, inf, 4.9406564584124654e-324, 1.4142135623730951, 1000000000000000, 1.0000000000000001e-05, -512, nan, 1, 1.2157665459056929e+19
local z = 0; return -z, z * -1, 1 / -z, -z == z, -z + z, -z % 5, -z .. "" --> -0, -0, -inf, true, 0, 0, "-0"
local z = -tonumber("0"); return z + z, z - (1 - state.a), z * 2, z / 3, (1 - state.a) * -state.a, (1 - state.a) / -3, z + 1 - 1 --> -0, -0, -0, -0, -0, -0, 0
local n = 2147483647; return n + 1, n * n, (n * 16807) % n, (n + 5) % 4, -n % 4, (n * 4096) % 1000 --> 2147483648, 4.6116860141324206e+18, 0, 0, 1, 112
return "10" + 5, "3" * "4", -"2", "0x10" + 0, " 5 " / 2, "2" ^ 3, "7" % 4 --> 15, 12, -2, 16, 2.5, 8, 3
return 1 .. 2, 1.5 .. "", 1e15 .. "", 1e100 .. "", -3 .. "x", "a" .. "b" .. 1 + 2 --> "12", "1.5", "1e+15", "1e+100", "-3x", "ab3"

-- Comparison and logic
return 1 < 2, 2 <= 2, 3 > 4, 4 >= 4, 1 == 1.0, 1 ~= "1", "a" < "b", "Z" < "a", "" < "a", "10" < "9", "a\0b" < "a\0c" --> true, true, false, true, true, true, true, true, true, true, true
local nan = 0 / 0; return nan == nan, nan ~= nan, nan < 1, nan <= 1, nan > 1, nan >= 1, not (nan < 1), not (nan >= 1) --> false, true, false, false, false, false, true, true
local t, f = {}, function() end; return t == t, t == {}, f == f, f == print, nil == false, 0 == false, "" == nil --> true, false, true, false, false, false, false
return nil and 1, false and 1, 0 and 1, nil or false, false or nil, "" or 1, not nil, not 0, not not "" --> nil, false, 1, false, nil, "", true, false, true
return 1 and nil or 3, 1 or error("unreached"), nil and error("unreached"), 1 < 2 == true, not 1 == 2 --> 3, 1, nil, true, false
return #"", #"abc", #"\0\0", #{}, #{1, 2, 3}, #{n = 1}, -#"ab" --> 0, 3, 2, 0, 3, 0, -2
return ("a" .. "b") == "ab", ("ab"):sub(1, 1) == "a", ("x"):rep(300) == ("xx"):rep(150) --> true, true, true

-- Order of evaluation
local n = 1; local function bump() n = n + 10; return n end; return n + bump(), bump() + n, n .. bump(), n == bump() --> 22, 42, "2131", true
local n = 1; local function bump() n = n + 10; return n end; return {n, bump(), n}, math.min(n, bump()) --> {1, 11, 11}, 11
n = 1; local function bump() n = n + 10; return n end; return n + bump(), n < bump() --> 12, true
local n = 1; local function bump() n = n + 10; return n end; return (function() return n + bump() end)() --> 12
local t, k = {}, 1; local function f() k = 2; return "v" end; t[k] = f(); return t --> {[2] = "v"}
local t = {1}; local function f() t = {2}; return 1 end; return t[f()] --> 2
local log = {}; local function f(x) log[#log + 1] = x; return x end; local _ = f(1) > f(2), {f(3), [f(4)] = f(5), f(6)}, f(7) .. f(8); return log --> {1, 2, 3, 4, 5, 6, 7, 8}
local log = {}; local function f(x) log[#log + 1] = x; return log end; f(1).a, f(2).b = f(3)[1], f(4)[2], f(5); return log --> {1, 2, 3, 4, 5, ["a"] = 1, ["b"] = 2}
local function f() return "old" end; local function g() f = function() return "new" end end; return f(g()) --> "old"
local t = {}; local function push() t[#t + 1] = "inner"; return "outer" end; t[#t + 1] = push(); return t --> {"outer"}
local t = {}; local function push() t[#t + 1] = "inner"; return "outer" end; table.insert(t, push()); return t --> {"inner", "outer"}

-- Scope
local x = 1; do local x = x + 1; x = x * 5 end; return x --> 1
local x = 1; local x, y = x + 1, x; return x, y --> 2, 1
local f = 1; local f = function() return f end; return f() --> 1
local out = {}; for i = 1, 3 do local x; out[i] = tostring(x); x = i end; return out --> {"nil", "nil", "nil"}
local a, b, c = 1; local d, e = 1, 2, 3; return a, b, c, d, e --> 1, nil, nil, 1, 2
g = 5; _G.h = 6; _G["g"] = g + h; return g, _G._G == _G, unset, _VERSION --> 11, true, nil, "Lua 5.1"

-- Loops
local t = {}; for i = 10, 1, -3 do t[#t + 1] = i end; for i = 1, 0 do t[#t + 1] = i end; return t --> {10, 7, 4, 1}
local t = {}; for i = 0, 1, 0.25 do t[#t + 1] = i end; for i = 1, 2.5 do t[#t + 1] = i end; return t --> {0, 0.25, 0.5, 0.75, 1, 1, 2}
local t = {}; for i = 0.1, 0.35, 0.1 do t[#t + 1] = i end; return t --> {0.10000000000000001, 0.20000000000000001, 0.30000000000000004}
local t = {}; for i = 1, 3 do t[#t + 1] = i; i = i * 10; t[#t + 1] = i end; return t --> {1, 10, 2, 20, 3, 30}
local n, count = 3, 0; for _ = 1, n do n = n + 1; count = count + 1 end; return count --> 3
local t = {}; for i = "1", "3", "2" do t[#t + 1] = i end; return t --> {1, 3}
local n = 0; for _ = 2, 1, 0 do n = n + 1; if n == 5 then break end end; for _ = 1, 2, 0 do n = n + 100; break end; return n --> 5
local n = 0; for _ = 1, 0 / 0 do n = n + 1 end; for i = 1, math.huge do n = n + i; if i == 4 then break end end; return n --> 10
local t = {}; for i = 2 ^ 31 - 1, 2 ^ 31 + 1 do t[#t + 1] = i end; return t --> {2147483647, 2147483648, 2147483649}
local n = 0; for i = 1, 3 do for j = 1, 3 do if j > i then break end; n = n + j end end; return n --> 10
local n = 0; repeat local done = n > 2; n = n + 1 until done; return n --> 4
local n = 0; repeat n = n + 1; if n == 2 then break end until false; while true do n = n * 2; if n > 20 then break end end; return n --> 32
local function find(t, x) for i, v in ipairs(t) do while true do if v == x then return i end break end end end; return find({4, 5}, 5), find({}, 1) --> 2
local function range(n) local i = 0; return function() i = i + 1; if i <= n then return i, i * i end end end
local t = {}; for i, square, extra in range(3) do t[i] = square .. tostring(extra) end; return t --> {"1nil", "4nil", "9nil"}
local t = {}; for v in function(limit, n) if n < limit then return n + 1 end end, 3, 0 do t[#t + 1] = v; v = 100 end; return t --> {1, 2, 3}
local n = 0; for v in function() n = n + 1; if n < 3 then return false end end do n = n + 0.5 end; return n --> 4
local x = 5; if x < 3 then return "low" elseif x < 6 then return "middle" else return "high" end --> "middle"

-- Closures
local fs = {}; for i = 1, 3 do fs[i] = function() i = i + 1; return i end end; return fs[1](), fs[1](), fs[2](), fs[3]() --> 2, 3, 3, 4
local fs, i = {}, 0; while i < 3 do i = i + 1; local j = i; fs[i] = function() return i, j end end; return fs[1]() --> 3, 1
local fs = {}; for k, v in ipairs{"a", "b"} do fs[k] = function() return k .. v end end; return fs[1](), fs[2]() --> "1a", "2b"
local fs, n = {}, 0; repeat local x = n; n = n + 1; fs[n] = function() x = x + 10; return x end until x == 1; return fs[1](), fs[2](), fs[1]() --> 10, 11, 20
local function pair() local n = 0; return function() n = n + 1 end, function() return n end end
local inc, get = pair(); local _, other = pair(); inc(); inc(); return get(), other() --> 2, 0
local function add(a) return function(b) return function(c) a = a + 1; return a + b + c end end end; local f = add(1)(2); return f(3), f(3) --> 7, 8
local even, odd; function even(n) return n == 0 or odd(n - 1) end; function odd(n) return n ~= 0 and even(n - 1) end; return even(10), odd(10) --> true, false
local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end; return fib(15) --> 610
local function make() return function() end end; return make() == make() --> false

-- Multiple results and varargs
local function f() return 1, 2, 3 end; return {f()}, {f(), f()}, {(f())}, {f(), 9}, {x = f()}, f() + 1, f() --> {1, 2, 3}, {1, 1, 2, 3}, {1}, {1, 9}, {["x"] = 1}, 2, 1, 2, 3
local function none() end; return select("#", none()), select("#", (none())), select("#", none(), none()), {none()}, none() --> 0, 1, 1, {}
local function f() return 1, 2 end; local a, b, c = f(); local d, e, g = f(), 10; local h, i, j = 0, f(); return a, b, c, d, e, g, h, i, j --> 1, 2, nil, 1, 10, nil, 0, 1, 2
local function f(a, b, ...) return b, select("#", ...), (...), ... end; return f(1, 2, nil, 4, nil) --> 2, 3, nil, nil, 4, nil
local function f(a, b, ...) local c, d = ...; return a, b, c, d, #{...} end; return f(1) --> 1, nil, nil, nil, 0
local function sum(x, ...) if x then return x + sum(...) end return 0 end; return sum(1, 2, 3, 4) --> 10
local function reverse(x, ...) if select("#", ...) == 0 then return x end; local t = {reverse(...)}; t[#t + 1] = x; return unpack(t) end; return reverse(1, 2, 3) --> 3, 2, 1
local function f(...) return {..., ...}, {..., 0} end; return f(1, 2) --> {1, 1, 2}, {1, 0}
local function f(...) local a = {...}; a[1] = 9; return ... end; return f(1, 2) --> 1, 2
local function f() return 1, 2 end; return nil or f() --> 1
local function f(x) return x end; return f"text", f{1}, f[[long]], f(1, 2), f() --> "text", {1}, "long", 1, nil

-- Tables
return {1, 2; x = 3, ["y z"] = 4, [10] = 5, 6,}, {[1] = "key", "item"}, {"item", [1] = "key"}, {x = 1, x = 2}, {x = nil} --> {1, 2, 6, ["x"] = 3, ["y z"] = 4, [10] = 5}, {"item"}, {"item"}, {["x"] = 2}, {}
local t = {}; t[1.0], t["1"], t[1.5], t[-1], t[0], t[true], t[false] = 1, 2, 3, 4, 5, 6, 7; return t, t[1], t[nil], t[0 / 0] --> {1, ["1"] = 2, [-1] = 4, [0] = 5, [1.5] = 3, [false] = 7, [true] = 6}, 1, nil, nil
local t, z = {}, 0; t[-z] = "zero"; return t[z] --> "zero"
local a, b, t = {}, {}, {}; t[a], t[b], t[print] = 1, 2, 3; return t[a], t[b], t[{}], t[print] --> 1, 2, nil, 3
local t = {}; for i = 100, 1, -1 do t[i] = i end; local n = #t; for i = 100, 51, -1 do t[i] = nil end; return n, #t --> 100, 50
local t = {}; for i = 1, 200 do t["k" .. i] = i end; for i = 1, 198 do t["k" .. i] = nil end; return t --> {["k199"] = 199, ["k200"] = 200}
local a = {1}; local b = a; b[1] = 2; local function set(t) t[2] = 3; t = nil end; set(a); return a --> {2, 3}
local t = {a = {b = {}}}; function t.a.b.f(x) return x end; function t.a.b:m(x) return self == t.a.b, x end; return t.a.b.f(1), t.a.b:m(2) --> 1, true, 2
local q, head, tail = {}, 1, 0; for i = 1, 100 do tail = tail + 1; q[tail] = i; if i % 10 ~= 0 then q[head] = nil; head = head + 1 end end; return q --> {[100] = 100, [91] = 91, [92] = 92, [93] = 93, [94] = 94, [95] = 95, [96] = 96, [97] = 97, [98] = 98, [99] = 99}

-- What outlives a callback. Each runs three times, with the text above "-- each call" run once.
local count = 0
-- each call
count = count + 1; return count --> 1 | 2 | 3
local scratch = {0, 0}
-- each call
scratch[1], scratch[2] = scratch[2] + state.a, scratch[1]; return scratch --> {1, 0} | {1, 1} | {2, 1}
local cache = {}
-- each call
local key = state.word .. #cache; cache[#cache + 1] = {key, key:upper()}; return cache --> {{"puzzle0", "PUZZLE0"}} | {{"puzzle0", "PUZZLE0"}, {"puzzle1", "PUZZLE1"}} | {{"puzzle0", "PUZZLE0"}, {"puzzle1", "PUZZLE1"}, {"puzzle2", "PUZZLE2"}}
local last = "none"
-- each call
local before = last; last = state.word:rep(2):sub(#last) .. "!"; return before, ("junk"):rep(3) --> "none", "junkjunkjunk" | "zlepuzzle!", "junkjunkjunk" | "zle!", "junkjunkjunk"
local kept
-- each call
local before = kept and kept.list; kept = state; state.list[1] = before and before[1] + 1 or 0; return before --> nil | {0, 1, 2} | {1, 1, 2}
local counter
-- each call
if not counter then local text = state.word .. "-"; counter = function() text = text .. #text; return text end end
local other = state.word .. "????"; return counter(), other --> "puzzle-7", "puzzle????" | "puzzle-78", "puzzle????" | "puzzle-789", "puzzle????"
local words
-- each call
words = words or (state.word .. " b" .. state.a .. " c"):gmatch("%w+"); local junk = ("-"):rep(20); return words() --> "puzzle" | "b1" | "c"
local config = {size = 4}
local function grow(t, key) t[key] = t[key] + 1 end
-- each call
local before = config.size; grow(config, "si" .. "ze"); return before, config.size --> 4, 5 | 5, 6 | 6, 7
local steps = {1, 2, 3}
-- each call
local first = steps[1]; table.insert(steps, table.remove(steps, 1)); return first, steps[1] --> 1, 2 | 2, 3 | 3, 1
local steps = {3, 1, 2}
-- each call
local first = steps[1]; table.sort(steps); return first, steps[1] --> 3, 1 | 1, 1 | 1, 1
local config = {size = 4}
-- each call
local before = config.size; rawset(config, "size", before + 1); return before, config.size --> 4, 5 | 5, 6 | 6, 7
local config = {}
-- each call
local before = config.size; setmetatable(config, {__index = {size = state.a}}); return before, config.size --> nil, 1 | 1, 1 | 1, 1
local moves = {{dx = 1}, {dx = 2}}
-- each call
local sum = 0; for _, move in ipairs(moves) do sum = sum + move.dx; for k in pairs(move) do move[k] = move[k] * 2 end end; return sum --> 3 | 6 | 12
function helper() return "first" end
-- each call
local before = helper(); _G["hel" .. state.word:sub(1, 0) .. "per"] = function() return "second" end; return before, helper() --> "first", "second" | "second", "second" | "second", "second"
local floor = math.floor
-- each call
local before = math.floor(2.5); math.floor = math.ceil; return before, math.floor(2.5), floor(2.5) --> 2, 3, 2 | 3, 3, 2 | 3, 3, 2
math.abs = function() return "replaced" end
function string.shout(s) return s:upper() .. "!" end
-- each call
return math.abs(state.a), state.word:shout() --> "replaced", "PUZZLE!"
local ipairs = function(t) return function(_, i) if i > 1 then return i - 1, t[i - 1] end end, t, #t + 1 end
-- each call
local t = {}; for _, v in ipairs(state.list) do t[#t + 1] = v end; return t --> {2, 1, 3}
local all = {}
-- each call
for i = 1, 6000 do local t = {i .. "x"}; if i % 2000 == 0 then all[#all + 1] = t end end; return all --> {{"2000x"}, {"4000x"}, {"6000x"}} | {{"2000x"}, {"4000x"}, {"6000x"}, {"2000x"}, {"4000x"}, {"6000x"}} | {{"2000x"}, {"4000x"}, {"6000x"}, {"2000x"}, {"4000x"}, {"6000x"}, {"2000x"}, {"4000x"}, {"6000x"}}
local head
for i = 1, 6000 do head = {next = head, text = ("x"):rep(30) .. i, get = function() return i end} end
local sum = 0; while head do sum = sum + tonumber(head.text:sub(31)) + head.get(); head = head.next end; return sum --> 36006000

-- A call replaces the captured table that is being indexed
local t, old; local function reset() t = { 1, x = 1 }; old = t end; local function swap(v) t = { 2, x = 2 }; return v end
local function each(...) for _, f in ipairs { ... } do reset(); note(f(), old[1], old.x, t[1], t.x) end end
each(function() t.x = swap(5) end, function() t[1] = swap(5) end, function() t[swap(1)] = 5 end, function() return t[swap(1)] end)
each(function() t.x, old[2] = swap(5), 1 end, function() t[swap(1)], old[2] = 5, 1 end, function() t[swap(1)] = swap(5) end)
each(function() t.x, t = 5, {} end, function() t, t.x = {}, 5 end, function() t.x = t.x + swap(5) end) --> nil, 1, 5, 2, 2; nil, 5, 1, 2, 2; nil, 5, 1, 2, 2; 1, 1, 1, 2, 2; nil, 1, 5, 2, 2; nil, 5, 1, 2, 2; nil, 5, 1, 2, 2; nil, 1, 5, nil, nil; nil, 1, 5, nil, nil; nil, 1, 6, 2, 2

-- A variable that is assigned to the left of a store, and so after it, is read in place
local t, old, new; local function swap(v) t = { x = 2 }; new = t; return v end
t = { x = 1 }; old = t; t, t.x = {}, swap(5); note(old.x, new.x)
t = { x = 1 }; old = t; (function() t, t.x = {}, swap(5) end)(); note(old.x, new.x)
local a, i = {}, 1; local function bump(v) i = 2; return v end; i, a[i] = 3, bump(5); note(a[1], a[2], a[3])
local b, j = {}, 1; j, b[j], b[j + 1], j = 7, 8, 9, 10; j, b[j] = j + 1, j; return b[1], b[2], b[7], j --> 1, 5; 5, 2; nil, 5, nil; 8, 9, 7, 8
