-- Errors that are caught, and coroutines. Answers are recorded from lua5.4.

return pcall(function(...) return ... end, 1, nil, 3) --> true, 1, nil, 3
return pcall(error), pcall(error, nil), select("#", pcall(error)) --> false, false, 2
return select(2, pcall(error, "plain")), select(2, pcall(error, {1})), select(2, pcall(function() error(12) end)), select(2, pcall(function() error(true) end)) --> "plain", {1}, 12, true
local function f(level) error("at", level) end
local function g(level)
f(level) end
for level = 0, 4 do note(pcall(function() g(level) end)) end --> false, "at"; false, "case:1: at"; false, "case:3: at"; false, "case:4: at"; false, "at"
return pcall(function() local t; return t.x end) --> false, "case:1: attempt to index a nil value (local 't')"
return pcall(5) --> false, "attempt to call a number value"
return pcall() --> error: 1: bad argument #1 to 'pcall' (value expected)
return pcall(pcall, pcall, error, "deep") --> true, true, false, "deep"
return pcall(setmetatable({}, {__call = function(_, x) return x end}), 1) --> true, 1
return pcall(assert, false), pcall(function() assert(nil, "why") end) --> false, false, "case:1: why"
return xpcall(function() return 1, 2 end, print) --> true, 1, 2
return xpcall(function() error({}) end, function(e) return type(e), "dropped" end) --> false, "table"
return xpcall(function() local t = {}; return t.x.y end, function(e) return "seen: " .. e end) --> false, "seen: case:1: attempt to index a nil value (field 'x')"
return (xpcall(error, error)) --> false
return xpcall(function() note(pcall(error, "inner")); error("outer", 0) end, string.upper) --> false, "inner"; false, "OUTER"
local n = 0; pcall(function() n = 1; error("x"); n = 2 end); return n --> 1
local f; pcall(function() local x = 1; f = function() x = x + 1; return x end; error("x") end); return f(), f() --> 2, 3
return pcall(string.gsub, "abc", ".", function(c) if c == "b" then error(c, 0) end end), ("abc"):gsub(".", function(c) return (select(2, pcall(error, c .. c))) end) --> false, "aabbcc", 3
return ("ab"):gsub(".", function(c) return select(2, pcall(string.gsub, "xyz", ".", function(d) if d == "z" then error(c .. "!", 0) end return d .. d end)) end) --> "a!b!", 2
local t = setmetatable({}, {__index = function(_, k) error(k) end}); return pcall(function() return t.x end) --> false, "case:1: x"
for i = 1, 3 do note(pcall(function() if i == 2 then error(i .. "") end; emit(i) end)) end --> true; false, "case:1: 2"; true emits 1 at 1 emits 3 at 1 | true; false, "case:1: 2"; true emits 1 at 1 emits 3 at 1 | true; false, "case:1: 2"; true named <> named <>
local e = {}; return select(2, pcall(function() error(select(2, pcall(error, e))) end)) == e --> true
error(select(2, pcall(function() error("twice") end))) --> error: 1: case:1: twice

-- Coroutines
local co = coroutine.create(function(a, b) local c, d = coroutine.yield(a + b, nil); return coroutine.yield(), c, d end)
note(coroutine.status(co), type(co)); for i = 1, 4 do note(coroutine.resume(co, i, 10)) end; return coroutine.status(co) --> "suspended", "thread"; true, 11, nil; true; true, 3, 2, 10; false, "cannot resume dead coroutine"; "dead"
local outer; outer = coroutine.create(function()
note(coroutine.status(outer), coroutine.running() == outer, coroutine.resume(outer))
return coroutine.wrap(function() return coroutine.status(outer), coroutine.resume(outer) end)() end)
return coroutine.resume(outer) --> "running", true, false, "cannot resume non-suspended coroutine"; true, "normal", false, "cannot resume non-suspended coroutine"
local co = coroutine.create(function() local t; return t.x end); note(coroutine.resume(co)); return coroutine.status(co), coroutine.resume(co) --> false, "case:1: attempt to index a nil value (local 't')"; "dead", false, "cannot resume dead coroutine"
local f = coroutine.wrap(function() error("inside") end)
f() --> error: 2: case:1: inside
return pcall(coroutine.wrap(function() error({1}) end)) --> false, {1}
local f = coroutine.wrap(function() end); f(); f() --> error: 1: cannot resume dead coroutine
local function walk(n) if n > 0 then walk(n - 1); coroutine.yield(n) end end; local sum = 0; for n in coroutine.wrap(function() walk(150) end) do sum = sum + n end; return sum --> 11325
local function chain(n) return coroutine.wrap(function() if n == 0 then coroutine.yield(0) else for x in chain(n - 1) do coroutine.yield(x + 1) end end end) end; return chain(50)() --> 50
local x = 0; local f = coroutine.wrap(function() while true do x = x + 1; coroutine.yield(function() return x end) end end); local g = f(); f(); x = x * 10; return g() --> 20
local f = coroutine.wrap(function(...) local a = coroutine.yield(select("#", ...)); return a, ... end); return f(1, nil, nil), f(2) --> 3, 2, 1, nil, nil
local f = coroutine.wrap(function() for k, v in pairs{5, 6} do for c in ("ab"):gmatch(".") do coroutine.yield(k .. v .. c) end end end); return f(), f(), f(), f() --> "15a", "15b", "26a", "26b"
coroutine.wrap(function() emit(1); coroutine.yield(); emit(2) end)() --> emits 1 at 1 |  emits 1 at 1 |  named <>
local kept = coroutine.wrap(function(word) local all = {}; while true do all[#all + 1] = {word .. #all}; word = coroutine.yield(all) end end)
-- each call
return kept(state.word .. "-long-enough") --> {{"puzzle-long-enough0"}} | {{"puzzle-long-enough0"}, {"puzzle-long-enough1"}} | {{"puzzle-long-enough0"}, {"puzzle-long-enough1"}, {"puzzle-long-enough2"}}
local kept
-- each call
kept = kept or coroutine.wrap(function() local t, s = {state.a}, state.word:rep(3); while true do t = {t, s .. "!"}; coroutine.yield(t) end end); return kept() --> {{1}, "puzzlepuzzlepuzzle!"} | {{{1}, "puzzlepuzzlepuzzle!"}, "puzzlepuzzlepuzzle!"} | {{{{1}, "puzzlepuzzlepuzzle!"}, "puzzlepuzzlepuzzle!"}, "puzzlepuzzlepuzzle!"}
return coroutine.resume(5) --> error: 1: bad argument #1 to 'resume' (thread expected, got number)
return coroutine.create(5) --> error: 1: bad argument #1 to 'create' (function expected, got number)
return coroutine.status() --> error: 1: bad argument #1 to 'status' (thread expected, got no value)
