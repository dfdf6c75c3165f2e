-- The rest of the manual's chapters 2 and 3. Answers are recorded from lua5.4.

return "\x41\u{48}\u{20AC}\z    b\65\0", _VERSION, unpack, table.getn, loadstring --> "AH\226\130\172bA\000", "Lua 5.4", nil, nil, nil
local a <const>, b <const> = 5, {}; b.x = a; return a + 1, b --> 6, {["x"] = 5}
;;; while true do break; note(1) end; return 1 --> 1
local fs = {}; do local i = 1; ::top:: local x = i; fs[i] = function() x = x + 1; return x end; i = i + 1; if i < 3 then goto top end end
return fs[1](), fs[1](), fs[2]() --> 2, 3, 3
for i = 1, 3 do if i == 2 then goto continue end; local x = i; note(x); ::continue:: end --> 1; 3
local n = 0; repeat n = n + 1; if n < 3 then goto again end; note(n); ::again:: until n > 3 --> 3; 4

-- _ENV
local function f() local _ENV = {x = 5}; y = x + 1; return _ENV end; return f(), y --> {["x"] = 5, ["y"] = 6}, nil
local function f(_ENV) return function() return a.b end end; return f{a = {b = 1}}(), _ENV == _G --> 1, true
local _ENV = {}; return missing.x --> error: 1: attempt to index a nil value (global 'missing')
local _ENV = setmetatable({}, {__index = function(_, k) return k end}); return some_name --> "some_name"

-- Metamethods
local mt = {}; for _, e in ipairs{"idiv", "band", "bor", "bxor", "shl", "shr", "bnot", "len", "mod"} do mt["__" .. e] = function() return e end end
local t = setmetatable({}, mt); return t // 1, 1 & t, t | 1.5, "x" ~ t, t << 1, 1 >> t, ~t, #t, "5" % t, rawlen(t) --> "idiv", "band", "bor", "bxor", "shl", "shr", "bnot", "len", "mod", 0
local a, b = setmetatable({}, {__eq = function() return 1 end}), {}; return a == b, b == a, a ~= b, a == 1 --> true, true, false, false
local t = setmetatable({}, {__lt = function(a, b) return type(a) == "number" end, __le = function() return nil end}); return 1 < t, t < 1, t > 1, 1 <= t --> true, false, true, false
local t = setmetatable({}, {__lt = function() return false end}); return t <= t --> true
local f = setmetatable({}, {__call = setmetatable({}, {__call = function(...) return select("#", ...) end})}); return f(1) --> 3
local t = setmetatable({}, {__pairs = function() return ipairs{7, 8} end}); for k, v in pairs(t) do note(k, v) end --> 1, 7; 2, 8
local t = setmetatable({5}, {__index = function(_, i) if i < 4 then return i * i end end}); for i, v in ipairs(t) do note(i, v) end --> 1, 5; 2, 4; 3, 9
local t = setmetatable({}, {__name = "Board"}); return tostring(t):match("^Board: 0x%x+$") ~= nil, pcall(function() return t < 1 end) --> true, false, "case:1: attempt to compare Board with number"
local t = setmetatable({}, {__name = "Board"}); return t + 1 --> error: 1: attempt to perform arithmetic on a Board value (local 't')
return tostring(setmetatable({}, {__tostring = function() return {} end})) --> error: 1: '__tostring' must return a string
local t = setmetatable({}, {__gc = function() end, __mode = "k"}); return ("%s|%5s"):format(nil, setmetatable({}, {__tostring = function() return "t" end})) --> "nil|    t"
local t = {}; setmetatable(t, {__index = t}); return t.x --> error: 1: '__index' chain too long; possible loop

-- The table library heeds metamethods
local data = {3, 1, 2}; local t = setmetatable({}, {__index = data, __newindex = data, __len = function() return #data end})
table.insert(t, 5); table.insert(t, 1, 4); note(table.remove(t, 2)); table.sort(t); return data, table.concat(t, ","), table.unpack(t) --> 3; {1, 2, 4, 5}, "1,2,4,5", 1, 2, 4, 5
local t = setmetatable({}, {__index = function(_, i) return ("%d"):format(i) .. select("#", 1, 2) end}); return table.concat(t, "-", 1, 3), table.unpack(t, 1, 3) --> "12-22-32", "12", "22", "32"
return table.insert(setmetatable({}, {__len = function() return 1.5 end}), 1) --> error: 1: object length is not an integer
return table.pack(), table.pack(1, nil, 3), table.unpack({[math.maxinteger] = 1}, math.maxinteger - 1, math.maxinteger) --> {["n"] = 0}, {1, ["n"] = 3, [3] = 3}, nil, 1
return table.unpack({}, math.mininteger, math.maxinteger) --> error: 1: too many results to unpack
return table.move({}, 0, math.maxinteger, 1) --> error: 1: bad argument #3 to 'move' (too many elements to move)
return table.move({}, 1, 2, math.maxinteger) --> error: 1: bad argument #4 to 'move' (destination wrap around)
return table.remove({}), table.remove({}, 0), table.remove({1}, 2), table.remove({[0] = 5}) --> nil, nil, nil, 5
table.sort({3, 1, 2, 5, 4}, function() return true end) --> error: 1: invalid order function for sorting

-- Names in messages
local t = {}; return t.a.b --> error: 1: attempt to index a nil value (field 'a')
local t = {}; return t[1].b --> error: 1: attempt to index a nil value (field 'integer index')
local t, k = {}, "key"; return t[k].b --> error: 1: attempt to index a nil value (field '?')
local t = {}; t:go() --> error: 1: attempt to call a nil value (method 'go')
return missing() --> error: 1: attempt to call a nil value (global 'missing')
local s; return "a" .. s --> error: 1: attempt to concatenate a nil value (local 's')
local up; return (function() return #up end)() --> error: 1: attempt to get length of a nil value (upvalue 'up')
return 1 < "2" --> error: 1: attempt to compare number with string
return ("x")() --> error: 1: attempt to call a string value (constant 'x')
return ("x"):rep({}) --> error: 1: bad argument #1 to 'rep' (number expected, got table)
return ("x").rep() --> error: 1: bad argument #1 to 'rep' (string expected, got no value)
local t = {rep = string.rep}; t:rep(1) --> error: 1: calling 'rep' on bad self (string expected, got table)
for k in 5 do end --> error: 1: attempt to call a number value (for iterator 'for iterator')
for k in pairs(nil) do end --> error: 1: bad argument #1 to 'for iterator' (table expected, got nil)
local t = setmetatable({}, {__add = 5}); return t + 1 --> error: 1: attempt to call a number value (metamethod 'add')
local t = setmetatable({}, {__index = 5}); return t.x --> error: 1: attempt to index a number value
return select(2, pcall(string.rep)) --> "bad argument #1 to 'string.rep' (string expected, got no value)"
return select(2, pcall(setmetatable, 1)) --> "bad argument #1 to 'setmetatable' (table expected, got number)"

-- Comparisons with the largest integers, and metamethods that yield
for _, x in ipairs { math.maxinteger, math.mininteger, 0 } do note(x <= 0x7fffffffffffffff, x >= 0x8000000000000000, x < 0x7fffffffffffffff, x * 3) end --> true, true, false, 9223372036854775805; true, true, true, -9223372036854775808; true, true, true, 0
local a = setmetatable({}, { __lt = function() return coroutine.yield() end, __le = coroutine.yield })
local resume = coroutine.wrap(function() return a < 1, 1 < a, a <= a end); resume(); resume(nil); resume(0); return resume(false, 1) --> false, true, false

-- A call replaces the captured table that is being indexed
local t, old; local function reset() t = { 1, x = 1 }; old = t end; local function swap(v) t = { 2, x = 2 }; return v end
local function each(...) for _, f in ipairs { ... } do reset(); note(f(), old[1], old.x, t[1], t.x) end end
each(function() t.x = swap(5) end, function() t[1] = swap(5) end, function() t[swap(1)] = 5 end, function() return t[swap(1)] end)
each(function() t.x, old[2] = swap(5), 1 end, function() t[swap(1)], old[2] = 5, 1 end, function() t[swap(1)] = swap(5) end)
each(function() t.x, t = 5, {} end, function() t, t.x = {}, 5 end, function() t.x = t.x + swap(5) end) --> nil, 1, 1, 2, 5; nil, 5, 1, 2, 2; nil, 1, 1, 5, 2; 2, 1, 1, 2, 2; nil, 1, 1, 2, 5; nil, 1, 1, 5, 2; nil, 1, 1, 2, 2; nil, 1, 5, nil, nil; nil, 1, 5, nil, nil; nil, 1, 1, 2, 6

-- A variable that is assigned to the left of a store, and so after it, is read in place
local t, old, new; local function swap(v) t = { x = 2 }; new = t; return v end
t = { x = 1 }; old = t; t, t.x = {}, swap(5); note(old.x, new.x)
t = { x = 1 }; old = t; (function() t, t.x = {}, swap(5) end)(); note(old.x, new.x)
local a, i = {}, 1; local function bump(v) i = 2; return v end; i, a[i] = 3, bump(5); note(a[1], a[2], a[3])
local b, j = {}, 1; j, b[j], b[j + 1], j = 7, 8, 9, 10; j, b[j] = j + 1, j; return b[1], b[2], b[7], j --> 1, 5; 1, 5; nil, 5, nil; 8, 9, 7, 8
