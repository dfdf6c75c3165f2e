-- What stock gopher-lua gets wrong. Answers are recorded from lua5.1.

-- Multiple assignment
local a, b = 1, 2; a, b = b, a; return a, b --> 2, 1
local a, b = 0, 1; for _ = 1, 10 do a, b = b, a + b end; return a, b --> 55, 89
local t, a = {5}, 6; t[1], a = a, t[1]; return t, a --> {6}, 5
local function gcd(a, b) while b ~= 0 do a, b = b, a % b end return a end; return gcd(48, 18) --> 6
local a, b, c = 1, 2, 3; a, b, c = c, a, b; return a, b, c --> 3, 1, 2
local t, i = {}, 1; i, t[i] = i + 1, 20; return t, i --> {20}, 2
local t, i = {}, 1; t[i], i = 20, i + 1; return t, i --> {20}, 2
local t = {}; local old = t; t, t.x = {}, 1; return t, old --> {}, {["x"] = 1}
local a; a, a = 1, 2; return a --> 1
x, y = 1, 2; x, y = y, x; return x, y --> 2, 1
local a, b = 1, 2; local function swap() a, b = b, a end; swap(); return a, b --> 2, 1

-- An assignment that reads its own target
local function f() return false end; local r = true; r = r and (f() and f()); return r --> false
local function f() return 5 end; local r = false; r = r or (nil or f()); return r --> 5
local a = 1; a = {a, a}; return a --> {1, 1}
local a, b = 2, 3; a = (b > a) and (a + b) or a; return a --> 5
local a = "x"; a = "<" .. a .. a; return a --> "<xx"
local a = 1; a = not a or a; return a --> 1

-- Dead branches and generic for
local n = 0; for _, v in ipairs{1, 2, 3} do if false then local x end; local w = v * 2; n = n + w end; return n --> 12
local n = 0; for k in pairs{4, 5} do if nil then local x, y = 1, 2 else n = n + k end end; return n --> 3
while false do local x end; local a, b; return a, b --> nil, nil
for _ in ipairs{1} do end
local seen
local function iterator(...) seen = {select("#", ...), tostring((...)), tostring((select(2, ...)))} end
for x in iterator do end
return seen --> {2, "nil", "nil"}
local n = 0; local function inc() n = n + 1 end; inc(); inc(); return n --> 2

-- The table library
local t = {1, 2, 3}; t[#t] = nil; return table.remove(t), t --> 2, {1}
local t = {3, 2, 1}; t[#t] = nil; table.sort(t); return t --> {2, 3}
local t = {1, 2}; return select("#", table.remove(t, 0)), t --> 0, {1, 2}
local t = {2, 1}; table.sort(t, nil); return t --> {1, 2}
local t = {}; for i = 1, 30000 do t[i] = i end; return #table.concat(t, ",") --> 168893
local t = {}; for i = 1, 7000 do t[i] = i end; return select("#", unpack(t)) --> 7000
return table.concat{5} --> "5"
local t = {}; t[1], t[10] = 1, 1; return #t --> 1
local t = {}; t[50000000] = true; t[5000000] = nil; t[2^40] = 1; return #t, t[50000000], t[2^40], t --> 0, true, 1, {[1099511627776] = 1, [50000000] = true}

-- Numbers as text
return math.huge == 1 / 0, -math.huge --> true, -inf
return tostring(0.1 + 0.2), tostring(1234567.5), tonumber("1e3"), "010" + 0, 010 --> "0.3", "1234567.5", 1000, 10, 10
return -7 % 3, 7 % -3, -7.5 % 2 --> 2, -2, 0.5
math.randomseed(7); local a = math.random(1e6); math.randomseed(7); return a == math.random(1e6) --> true
return ("%d"):format("x") --> error: 1: bad argument #1 to 'format' (number expected, got string)
return ("%d"):format() --> error: 1: bad argument #1 to 'format' (no value)
return ("%u %q"):format(3, "a\n\0b") --> "3 "a\\010\000b""
return ("THE (quick) fox"):find("%f[%a]%a+", 2) --> 6, 10

-- Recursion and errors
local function depth(n) if n == 0 then return 0 end return 1 + depth(n - 1) end; return depth(5000) --> 5000
local function loop(n) if n == 0 then return "done" end return loop(n - 1) end; return loop(50000) --> "done"
local function f() return 1 + f() end; return f() --> error: 1: stack overflow
return setmetatable(5, {}) --> error: 1: bad argument #1 to 'setmetatable' (table expected, got number)
return math.random(0) --> error: 1: bad argument #1 to 'random' (interval is empty)
local helper; helper() --> error: 1: attempt to call local 'helper' (a nil value)
local function check() error("blame the caller", 2) end
check()
return 1 --> error: 2: blame the caller
