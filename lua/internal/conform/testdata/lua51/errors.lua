-- Errors, with their lines and the names in them. Answers are recorded from lua5.1.

local x; return x + 1 --> error: 1: attempt to perform arithmetic on local 'x' (a nil value)
return 1 + undefined --> error: 1: attempt to perform arithmetic on global 'undefined' (a nil value)
local t = {}; return t.a * 2 --> error: 1: attempt to perform arithmetic on field 'a' (a nil value)
local t = {}; return 2 ^ t[1] --> error: 1: attempt to perform arithmetic on field '?' (a nil value)
local s = "abc"; return s % 2 --> error: 1: attempt to perform arithmetic on local 's' (a string value)
return "abc" + 1 --> error: 1: attempt to perform arithmetic on a string value
local b = true; return -b --> error: 1: attempt to perform arithmetic on local 'b' (a boolean value)
local up; return (function() return up / 2 end)() --> error: 1: attempt to perform arithmetic on upvalue 'up' (a nil value)
local function f() end; return f() - 1 --> error: 1: attempt to perform arithmetic on a nil value
return {} + {} --> error: 1: attempt to perform arithmetic on a table value
local t = {}; return "a" .. t --> error: 1: attempt to concatenate local 't' (a table value)
local a, b; return a .. "x" .. b --> error: 1: attempt to concatenate local 'b' (a nil value)
local a; return a .. "x" .. "y" --> error: 1: attempt to concatenate local 'a' (a nil value)
return state.missing .. "x" --> error: 1: attempt to concatenate field 'missing' (a nil value)
local n = 5; return #n --> error: 1: attempt to get length of local 'n' (a number value)
return #undefined --> error: 1: attempt to get length of global 'undefined' (a nil value)
return 1 < "2" --> error: 1: attempt to compare number with string
return {} < {} --> error: 1: attempt to compare two table values
return nil > 1 --> error: 1: attempt to compare number with nil
return true <= false --> error: 1: attempt to compare two boolean values
return state.word >= state.a --> error: 1: attempt to compare number with string
local t; return t.x --> error: 1: attempt to index local 't' (a nil value)
local t = {}; return t.a.b.c --> error: 1: attempt to index field 'a' (a nil value)
local t = {{}}; return t[2][1] --> error: 1: attempt to index field '?' (a nil value)
local t, k = {}, "key"; return t[k].x --> error: 1: attempt to index field '?' (a nil value)
undefined.x = 1 --> error: 1: attempt to index global 'undefined' (a nil value)
local n = 1; n[1] = 2 --> error: 1: attempt to index local 'n' (a number value)
local s = "abc"; s.x = 1 --> error: 1: attempt to index local 's' (a string value)
local t = {}; t[nil] = 1 --> error: 1: table index is nil
local t = {}; t[0 / 0] = 1 --> error: 1: table index is NaN
local t = {}; t[nil] = nil --> error: 1: table index is nil
return {[undefined] = 1} --> error: 1: table index is nil
local t = setmetatable({}, {__newindex = function() end}); t[nil] = 1 --> error: 1: table index is nil
undefined() --> error: 1: attempt to call global 'undefined' (a nil value)
local t = {}; t.f() --> error: 1: attempt to call field 'f' (a nil value)
local t = {}; t:m() --> error: 1: attempt to call method 'm' (a nil value)
local t; t:m() --> error: 1: attempt to index local 't' (a nil value)
("x"):nothing() --> error: 1: attempt to call method 'nothing' (a nil value)
local n = 1; n() --> error: 1: attempt to call local 'n' (a number value)
undefined(error("arguments come first")) --> error: 1: arguments come first
local t = {}; t:m(error("arguments come first")) --> error: 1: arguments come first
local t; t:m(error("the lookup comes first")) --> error: 1: attempt to index local 't' (a nil value)
local t; t.x = error("the value comes first") --> error: 1: the value comes first
local a, b; a.x, b.x = 1, 2 --> error: 1: attempt to index local 'b' (a nil value)
for _ = "x", 2 do end --> error: 1: 'for' initial value must be a number
for _ = 1, nil do end --> error: 1: 'for' limit must be a number
for _ = 1, 2, {} do end --> error: 1: 'for' step must be a number
for _ in 5 do end --> error: 1: attempt to call a number value
for _ in {} do end --> error: 1: attempt to call a table value
for _ in pairs(nil) do end --> error: 1: bad argument #1 to 'pairs' (table expected, got nil)
for _ in ipairs(state.missing) do end --> error: 1: bad argument #1 to 'ipairs' (table expected, got nil)
for _ in next, 5 do end --> error: 1: bad argument #1 to '(for generator)' (table expected, got number)
local round = math.floor; return round("x") --> error: 1: bad argument #1 to 'round' (number expected, got string)
local t = {f = math.abs}; return t.f() --> error: 1: bad argument #1 to 'f' (number expected, got no value)
local t = {floor = math.floor}; return t:floor() --> error: 1: calling 'floor' on bad self (number expected, got table)
return ("x"):rep({}) --> error: 1: bad argument #1 to 'rep' (number expected, got table)
error("plain") --> error: 1: plain
error("no place", 0) --> error: no place
error(42) --> error: 1: 42
error("100%s") --> error: 1: 100%s
assert(false) --> error: 1: assertion failed!
assert(nil, "my message") --> error: 1: my message
assert() --> error: 1: bad argument #1 to 'assert' (value expected)
local function double(x)
  return x * 2
end
-- each call
local n = double(1)
return double(state.missing) --> error: 2: attempt to perform arithmetic on local 'x' (a nil value)
local function inner() error("two up", 3) end
local function outer() inner() end
outer()
return 1 --> error: 3: two up
local t = setmetatable({}, {__index = function(_, k)
  error("no field " .. k, 2)
end})
return t.x --> error: 4: no field x
table.sort({2, 1}, function()
  return undefined.x
end) --> error: 2: attempt to index global 'undefined' (a nil value)
local t = {
  1,
  undefined + 1,
} --> error: 3: attempt to perform arithmetic on global 'undefined' (a nil value)
local x = 1 +
  2 +
  undefined --> error: 3: attempt to perform arithmetic on global 'undefined' (a nil value)
local calls = 0
-- each call
calls = calls + 1; assert(calls < 3, "third call"); return calls --> 1 | 2 | error: 3: third call
local t = setmetatable({}, {__add = function()
  error("no sum", 2)
end})
local x = 1
return t + x --> error: 5: no sum
table.sort({2, 1}, function()
  error("called from sort", 2)
end) --> error: called from sort
table.sort({2, 1}, function()
  error("above sort", 3)
end) --> error: 1: above sort
local function check(x) if not x then error("after a tail call", 2) end end
local function pass(x) return check(x) end
pass(false)
return 1 --> error: after a tail call
local t = setmetatable({}, {__call = function()
  error("bad call", 2)
end})
t()
return 1 --> error: 4: bad call
local function check(n)
  if n > 0 then error("too far", 2) end
end
-- each call
check(0)
check(state.a)
return 1 --> error: 6: too far
local t = {}
local s = ("%d %d"):format(1,
  t.missing
) --> error: 2: bad argument #2 to 'format' (number expected, got nil)
local s = "a" ..
  state.missing ..
  "b" --> error: 3: attempt to concatenate field 'missing' (a nil value)
local s = "a"
  .. state.missing
  .. "b" --> error: 3: attempt to concatenate field 'missing' (a nil value)
if state.a > 0 and
  state.missing > 0 then
end --> error: 2: attempt to compare number with nil
for _, v in
  ipairs(state.missing)
do end --> error: 2: bad argument #1 to 'ipairs' (table expected, got nil)
local a, b = {}, nil
return (a or b) + 1 --> error: 2: attempt to perform arithmetic on a table value
local t = {}; return (t.x) + 1 --> error: 1: attempt to perform arithmetic on field 'x' (a nil value)
local t = {}; return t["a b"].c --> error: 1: attempt to index field 'a b' (a nil value)
local t = {}; t[1]() --> error: 1: attempt to call field '?' (a nil value)
local t = {f = string.rep}; t["f"]() --> error: 1: bad argument #1 to 'f' (string expected, got no value)
