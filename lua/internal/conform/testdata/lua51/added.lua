-- What Lua 5.1 gains, where LuaJIT has it too. Answers are recorded from luajit.

return table.move({1, 2, 3}, 1, 3, 2), table.move({1, 2, 3}, 2, 3, 1), table.move({1, 2}, 1, 2, 3, {}) --> {1, 1, 2, 3}, {2, 3, 3}, {[3] = 1, [4] = 2}
return math.log(8, 2), math.log(100, 10), ("ab"):rep(3, ", "), ("ab"):rep(0, ",") --> 3, 2, "ab, ab, ab", ""
return ("%s %s %5s"):format(nil, true, setmetatable({}, {__tostring = function() return "t" end})) --> "nil true     t"
return xpcall(function(a, b) return a + b end, print, 1, 2) --> true, 3
return pcall(assert, false, {1}) --> false, {1}
local f = coroutine.wrap(function() return pcall(function() return coroutine.yield(coroutine.isyieldable()) end) end); return f(), f(2) --> true, true, 2
return coroutine.running(), coroutine.isyieldable() --> nil, false
