-- What the compiler takes short cuts through. Answers are recorded from lua5.1.

-- Formulas that are looked up, with inputs that have no place in the memo
local function f(x, y) return math.floor(x / 3) * 2 + y % 4 - 1 / x end
for _, x in ipairs{1, 63, 64, 1.5, -2, "7", 1, 0, -(state.a - 1)} do note(f(x, 2), f(2, x)) end --> 1, 0.5; 43.984126984126981, 2.5; 43.984375, -0.5; 1.3333333333333335, 1; 0.5, 1.5; 5.8571428571428568, 2.5; 1, 0.5; -inf, -0.5; inf, -0.5
local function f(x) return (x + 1) * (x + 2) - x end; note(f(0)); return f(nil) --> error: 1: attempt to perform arithmetic on local 'x' (a nil value)
local function f(x) return (x + 1) * (x + 2) - x end; note(f(0)); return f(false) --> error: 1: attempt to perform arithmetic on local 'x' (a boolean value)
local x = state.a; for _ = 1, 6 do x = (x * 3 + 1) % 7; note(x) end --> 4; 6; 5; 2; 0; 1
local t = setmetatable({}, {__add = function() return 5 end}); for _, x in ipairs{0, t, 0} do note((x + 1) * 2 - 3) end --> -1; 7; -1

-- Inlined helpers
local function swap(a, b) return b, a end; local x, y = state.a, 2; x, y = swap(x, y); x = swap(y, x); return x, y --> 2, 1
local x = state.a; local function bump(old) x = x + 1; return old end; return bump(x), x + bump(x), x --> 1, 5, 3
local function pick(a) a = a and a + 1; return a end; local x = state.a; return pick(x), x, pick() --> 2, 1, nil
local function none() end; local function both() return 1, 2 end; return {none()}, {both(), both()}, (none()), select("#", none()) --> {}, {1, 1, 2}, nil, 0
local function apply(f, x) return f(x), f end; local n, g = apply(function(v) return v + state.a end, 1); return n, g(5) --> 2, 6
local all = {}; for i = 1, 2 do local function f() return i end; note(f()); all[i] = f end; return all[1](), all[2](), all[1] == all[2] --> 1; 2; 1, 2, false
local function walk(n, ...) if n == 0 then return ... end; local r = walk(n - 1, n, ...); return r, select("#", ...), ... end; return walk(3) --> 1, 0

-- Closures past the number that get code of their own
local all = {}; for i = 1, 100 do all[i] = function() return i end end
-- each call
local sum = 0; for _, f in ipairs(all) do sum = sum + f() end; return sum --> 5050

-- Constants that turn out to change
local config, key = {n = 1}, "n"
-- each call
local before = config.n; rawset(config, key, before + 1); note(config.n); config[key] = 1; return before --> 2; 1
local floor = math.floor
-- each call
local a = math.floor(1.5); math["fl" .. "oor"] = math.ceil; local b = math.floor(1.5); math["fl" .. "oor"] = floor; return a, b --> 1, 2

-- Library functions with instructions of their own
local t = {}; note(table.remove(t)); table.insert(t, table.remove({})) --> error: 1: wrong number of arguments to 'insert'
local t = {1}; table.insert(t, (function() return 1, 5 end)()); return t, table.remove(t), table.remove(t), table.remove(t) --> {}, 1, 5
local s = state.word; return s:sub(2.5, 3.5), s:sub(0), s:sub(6, -1), s:sub(7), s:sub(2, 9), s:sub(3, 2), s:sub("2"), s:byte(1.5), s:byte(7) --> "uz", "puzzle", "e", "", "uzzle", "", "uzzle", 112
local t = {sub = function(_, n) return n end, byte = string.byte}; return t:sub(2), math.abs("-3"), math.floor("2.5"), math.sqrt("4"), math.max("1", 2) --> 2, 3, 2, 2, 2
local t = {1, 2, 3}; for i, v in ipairs(t) do note(v); t[1] = nil; t[4] = i < 3 and 4 or nil end --> 1; 2; 3
local t = setmetatable({1, false}, {__index = function(_, k) return k end}); return t[1], t[2], t[3], t[0], t[-1], t[1.5], t[2 ^ 31], t[nil] --> 1, false, 3, 0, -1, 1.5, 2147483648, nil

-- Names of moves, which are built only when they are wanted
emit(1, "to " .. state.a); emit(2, 3, state.a .. ""); emit(3, ("go %d %s"):format(1, "x")); emit(4, string.format("%s!", 2.5)); return 1 --> 1 emits 1 at 1 emits 2 at 3 emits 3 at 1 emits 4 at 1 | 1 emits 1 at 1 emits 2 at 3 emits 3 at 1 emits 4 at 1 | 1 named <to 1> named <1> named <go 1 x> named <2.5!>
emit(1, "to " .. setmetatable({}, {__concat = function() note("joined"); return "there" end})) --> "joined" emits 1 at 1 | "joined" emits 1 at 1 | "joined" named <there>
emit(1, ("go %d"):format(state.word)) --> error: 1: bad argument #1 to 'format' (number expected, got string)
