-- The base and table libraries. Answers are recorded from lua5.1.

return assert(1, "unused", 3) --> 1, "unused", 3
return type(nil), type(1), type(""), type({}), type(print), type(false), type(type(1)) --> "nil", "number", "string", "table", "function", "boolean", "string"
return type() --> error: 1: bad argument #1 to 'type' (value expected)
return tostring(nil), tostring(true), tostring(false), tostring(12), tostring(-1.5), tostring("s"), tostring(1e15), tostring(2 ^ 53) --> "nil", "true", "false", "12", "-1.5", "s", "1e+15", "9.007199254741e+15"
local t = {}; return tostring(t):match("^table: 0x%x+$") ~= nil, tostring(t) == tostring(t), tostring(t) == tostring({}), tostring(print):sub(1, 10) --> true, true, false, "function: "
return tostring() --> error: 1: bad argument #1 to 'tostring' (value expected)
return tonumber(5), tonumber("  -5.5e1 "), tonumber("0x1F"), tonumber("5."), tonumber(".5"), tonumber("+1"), tonumber("inf"), tonumber("1e999") --> 5, -55, 31, 5, 0.5, 1, inf, inf
return tonumber(""), tonumber(" "), tonumber("1 2"), tonumber("1e"), tonumber("0x"), tonumber("1,5"), tonumber("a"), tonumber(nil), tonumber({}), tonumber(true) --> nil, nil, nil, nil, nil, nil, nil, nil, nil, nil
return tonumber("ff", 16), tonumber("0xFF", 16), tonumber(" 101 ", 2), tonumber(101, 2), tonumber("Zz", 36), tonumber("1.5", 10), tonumber("7", nil) --> 255, 255, 5, 5, 1295, 1.5, 7
return tonumber("2", 2), tonumber("", 2), tonumber("1.5", 8), tonumber("-1", 16), tonumber(("f"):rep(20), 16), tonumber("_", 36) --> nil, nil, nil, 1.8446744073709552e+19, 1.8446744073709552e+19, nil
return tonumber() --> error: 1: bad argument #1 to 'tonumber' (value expected)
return tonumber("1", 37) --> error: 1: bad argument #2 to 'tonumber' (base out of range)
return tonumber(nil, 2) --> error: 1: bad argument #1 to 'tonumber' (string expected, got nil)
return select("#"), select("#", nil, nil), select(2, "a", "b", "c") --> 0, 2, "b", "c"
return select(-1, "a", "b"), select("2", "a", "b"), select("#", select(5, "a")), select(-2, "a", "b") --> "b", "b", 0, "a", "b"
return select(0, "a") --> error: 1: bad argument #1 to 'select' (index out of range)
return select(-2, "a") --> error: 1: bad argument #1 to 'select' (index out of range)
return select() --> error: 1: bad argument #1 to 'select' (number expected, got no value)
return unpack({1, 2, 3}) --> 1, 2, 3
return unpack({1, 2, 3}, 2) --> 2, 3
return unpack({[0] = 0, 1}, -1, 3) --> nil, 0, 1, nil, nil
return select("#", unpack({}, 1, 0)), unpack({[1e6] = 1}, 1e6, 1e6) --> 0, 1
return unpack({}, 1, 1e8) --> error: 1: too many results to unpack
return unpack() --> error: 1: bad argument #1 to 'unpack' (table expected, got no value)
return rawget({5}, 1), rawget({}, nil), rawset({}, "k", 1), rawequal("a", "a"), rawequal({}, {}), rawequal(nil, nil) --> 5, nil, {["k"] = 1}, true, false, true
return rawget({}) --> error: 1: bad argument #2 to 'rawget' (value expected)
return rawset({}, 1) --> error: 1: bad argument #3 to 'rawset' (value expected)
return rawset(1, 1, 1) --> error: 1: bad argument #1 to 'rawset' (table expected, got number)
return rawequal(1) --> error: 1: bad argument #2 to 'rawequal' (value expected)
return next({}), next({7}), next({7}, 1), next({x = 1}) --> nil, 1, nil, "x", 1
return next() --> error: 1: bad argument #1 to 'next' (table expected, got no value)
local t = {1, 2, nil, 4}; for i, v in ipairs(t) do note(i, v) end --> 1, 1; 2, 2
local t = {1, false}; for i, v in ipairs(t) do note(i, v); if i < 4 then t[#t + 1] = i end end --> 1, 1; 2, false; 3, 1; 4, 2; 5, 3
local t = {1, 2, 3, 4}; for _, v in ipairs(t) do note(v); table.remove(t, 1) end --> 1; 3
local f, t, i = ipairs({5}); return t, i, select("#", f(t, 1)), f(t, 0) --> {5}, 0, 0, 1, 5
local f, t, k = pairs({5}); return t, k, f(t) --> {5}, nil, 1, 5
local sum = 0; for k, v in pairs{1, 2, x = 3, [10] = 4, [0.5] = 5, [true] = 6} do sum = sum + v end; return sum --> 21
local t = {1, 2, 3, a = 1, b = 2}; for k, v in pairs(t) do t[k] = v ~= 2 and v * 10 or nil end; return t --> {10, ["a"] = 10, [3] = 30}
local t, n = {}, 0; for i = 1, 50 do t["k" .. i], t[i * 3] = i, i end; while next(t) do t[next(t)] = nil; n = n + 1 end; return n --> 100
local t, n = {a = 1, b = 2, c = 3}, 0; for _, v in pairs(t) do for _, w in pairs(t) do n = n + v * w end end; return n --> 36

return table.concat({}), table.concat({1, "a", 2.5}), table.concat({1, 2, 3}, ", "), table.concat({1, 2, 3}, 0, 2), table.concat({1, 2, 3}, "", 3, 2) --> "", "1a2.5", "1, 2, 3", "203", ""
return table.concat({[-1] = "a", [0] = "b", "c"}, "-", -1, 1), table.concat({1, 2, 3}, nil, nil, 2) --> "a-b-c", "12"
return table.concat({1, {}, 3}) --> error: 1: invalid value (table) at index 2 in table for 'concat'
return table.concat({1, 2}, "", 1, 3) --> error: 1: invalid value (nil) at index 3 in table for 'concat'
return table.concat({}, {}) --> error: 1: bad argument #2 to 'concat' (string expected, got table)
return table.concat("abc") --> error: 1: bad argument #1 to 'concat' (table expected, got string)
local t = {}; table.insert(t, "b"); table.insert(t, 1, "a"); table.insert(t, 3, "d"); table.insert(t, 3, "c"); return t, select("#", table.insert(t, "e")) --> {"a", "b", "c", "d", "e"}, 0
local t = {1, 2}; table.insert(t, 5, "far"); return t --> {1, 2, [5] = "far"}
local t = {1, 2}; table.insert(t, 0, "zero"); return t --> {[0] = "zero", [2] = 1, [3] = 2}
local t = {1, 2}; table.insert(t, nil); table.insert(t, false); table.insert(t, "2", "x"); table.insert(t, 1.9, "y"); return t --> {"y", 1, "x", 2, false}
local t = {1, 2}; table.insert(t, 1, nil); return t --> {[2] = 1, [3] = 2}
local t = {}; table.insert(t, ("ab"):byte(1, 2)); return t --> {[97] = 98}
table.insert({}) --> error: 1: wrong number of arguments to 'insert'
table.insert({}, 1, 2, 3) --> error: 1: wrong number of arguments to 'insert'
table.insert({}, "x", 1) --> error: 1: bad argument #2 to 'insert' (number expected, got string)
table.insert(nil, 1) --> error: 1: bad argument #1 to 'insert' (table expected, got nil)
local t = {1, 2, 3, 4}; return table.remove(t), table.remove(t, 1), table.remove(t, nil), t --> 4, 1, 3, {2}
local t = {1}; return select("#", table.remove({})), select("#", table.remove(t, 2)), select("#", table.remove(t, -1)), t --> 0, 0, 0, {1}
table.remove() --> error: 1: bad argument #1 to 'remove' (table expected, got no value)
return table.maxn({}), table.maxn({1, 2, [7.5] = 1, [-9] = 1, x = 1}), table.getn({1, 2}) --> 0, 7.5, 2
local t = {5, -1, 3.5, 0, 5, math.huge}; table.sort(t); return t --> {-1, 0, 3.5, 5, 5, inf}
local t = {"b", "B", "", "ab", "a", "10", "9"}; table.sort(t); return t --> {"", "10", "9", "B", "a", "ab", "b"}
local t = {}; for i = 1, 50 do t[i] = i * 37 % 23 end; table.sort(t); return table.concat(t, " ") --> "0 0 1 1 2 2 3 3 4 4 5 5 5 6 6 7 7 8 8 9 9 10 10 10 11 11 12 12 13 13 14 14 14 15 15 16 16 17 17 18 18 19 19 19 20 20 21 21 22 22"
local t = {}; for i = 1, 40 do t[i] = i end; table.sort(t, function(a, b) return a % 3 < b % 3 end); return table.concat(t, " ") --> "39 27 12 21 15 18 24 9 30 33 3 6 36 25 37 34 22 31 28 1 40 7 19 10 4 13 16 38 2 5 35 17 8 29 23 32 14 11 26 20"
local t = {3, 1, 4, 5, 2, 6}; table.sort(t, function(a, b) note(a .. b); return a > b end); return t --> "63"; "46"; "34"; "14"; "45"; "24"; "42"; "45"; "56"; "31"; "23"; "12"; {6, 5, 4, 3, 2, 1}
table.sort({1, 2, 3, 4, 5}, function() return true end) --> error: 1: invalid order function for sorting
table.sort({1, 1, 1, 1, 1}, function(a, b) return a <= b end) --> error: 1: attempt to compare nil with number
table.sort({}, 1) --> error: 1: bad argument #2 to 'sort' (function expected, got number)
