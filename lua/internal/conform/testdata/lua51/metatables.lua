-- Metatables. Answers are recorded from lua5.1.

local Point = {}; Point.__index = Point
function Point.new(x) return setmetatable({x = x}, Point) end
function Point:moved(dx) return Point.new(self.x + dx) end
-- each call
return Point.new(1):moved(state.a):moved(2).x, getmetatable(Point.new(1)) == Point --> 4, true
local base = {a = 1}; local middle = setmetatable({b = 2}, {__index = base}); local t = setmetatable({}, {__index = middle}); return t.a, t.b, t.c, rawget(t, "a") --> 1, 2, nil, nil
local t = setmetatable({false}, {__index = function(_, k) return k .. "!", "extra" end}); return t[1], t[2], t.x --> false, "2!", "x!"
local fib = setmetatable({1, 1}, {__index = function(t, n) t[n] = t[n - 1] + t[n - 2]; return t[n] end})
-- each call
return fib[30 + state.a], #fib --> 1346269, 31
local t = setmetatable({old = 1}, {__newindex = function(t, k, v) rawset(t, k, v * 2) end}); t.old = 5; t.new = 5; t[#t + 1] = 1; return t --> {2, ["new"] = 10, ["old"] = 5}
local store = {}; local t = setmetatable({}, {__newindex = store}); t.x = 1; return t, store --> {}, {["x"] = 1}
local t = setmetatable({x = 1}, {__newindex = function() note("called") end}); t.x = nil; t.x = 2; t.y = nil; return t --> "called"; "called"; {}
local t = setmetatable({}, {__index = function() return 1 end, __newindex = error}); table.insert(t, 5); for i in ipairs(t) do note(i) end; return t, unpack(t, 1, 2) --> 1; {5}, 5, nil
local mt = {}; for _, name in ipairs{"add", "sub", "mul", "div", "mod", "pow", "concat"} do mt["__" .. name] = function(a, b) return name .. ":" .. type(a) .. type(b) end end
local t = setmetatable({}, mt); return t + 1, 1 - t, t * t, "2" / t, t % 2, 2 ^ t, t .. "a", 1 .. t, "a" .. "b" .. t .. "c" .. "d" --> "add:tablenumber", "sub:numbertable", "mul:tabletable", "div:stringtable", "mod:tablenumber", "pow:numbertable", "concat:tablestring", "concat:numbertable", "abconcat:tablestring"
local t = setmetatable({}, {__unm = function(a, b) return rawequal(a, b) end, __len = function() return 9 end}); return -t, #t --> true, 0
local mt = {__eq = function(a, b) return a.id == b.id and "yes" or nil end}
local a, b, c = setmetatable({id = 1}, mt), setmetatable({id = 1}, mt), setmetatable({id = 1}, {__eq = function() return true end})
return a == b, a ~= b, a == c, a == {id = 1}, a == 1, rawequal(a, b) --> true, false, false, false, false, false
local mt = {__lt = function(a, b) return a[1] < b[1] end}; local a, b = setmetatable({1}, mt), setmetatable({2}, mt)
local t = {b, a}; table.sort(t); return a < b, a > b, a <= b, a >= b, a <= a, t --> true, false, true, false, true, {{1}, {2}}
local mt = {__lt = function() return false end, __le = function() return 0 end}; local a, b = setmetatable({}, mt), setmetatable({}, mt); return a < b, a <= b, a >= b --> false, true, true
local a = setmetatable({}, {__lt = function() return true end}); return a < 1 --> error: 1: attempt to compare table with number
local t = setmetatable({10}, {__call = function(self, a, ...) return self[1] + a, ... end}); return t(1), t(2, 3, 4) --> 11, 12, 3, 4
local t = setmetatable({}, {__call = function(_, _, i) if i < 2 then return i + 1 end end}); for i in t, nil, 0 do note(i) end --> 1; 2
local t = setmetatable({}, {__call = setmetatable({}, {__call = print})}); t() --> error: 1: attempt to call local 't' (a table value)
return tostring(setmetatable({}, {__tostring = function() return "mine" end})) --> "mine"
local t = setmetatable({}, {__metatable = "hidden"}); note(getmetatable(t)); return setmetatable(t, {}) --> error: 1: cannot change a protected metatable
return getmetatable(setmetatable({}, {__metatable = false})), getmetatable({}), getmetatable(1), getmetatable("").__index == string --> false, nil, nil, true
local t = setmetatable({}, {__index = {x = 1}}); return t.x, setmetatable(t, nil).x --> 1, nil
local mt = {}; local t = setmetatable({}, mt); local before = t.x; mt.__index = {x = 1}; return before, t.x --> nil, 1
local t = {}; setmetatable(t, {__index = t}); return t.x --> error: 1: loop in gettable
local t = {}; setmetatable(t, {__newindex = t}); t.x = 1 --> error: 1: loop in settable
return setmetatable({}, {__index = 5}).x --> error: 1: attempt to index a number value
return setmetatable({}, {__add = 5}) + 1 --> error: 1: attempt to call a number value
setmetatable(_G, {__index = function(_, name) return "global " .. name end})
-- each call
return undefined --> "global undefined"
getmetatable("").__mod = function(s, v) return s:format(v) end
getmetatable("").__index = function(s, i) if type(i) == "number" then return string.sub(s, i, i) end return string[i] end
-- each call
return "<%d>" % state.a, state.word[2], state.word:len() --> "<1>", "u", 6
return ("x").missing, ("x")[1], ("x").len == string.len --> nil, nil, true
return setmetatable({}) --> error: 1: bad argument #2 to 'setmetatable' (nil or table expected)
return setmetatable({}, 1) --> error: 1: bad argument #2 to 'setmetatable' (nil or table expected)
return getmetatable() --> error: 1: bad argument #1 to 'getmetatable' (value expected)
