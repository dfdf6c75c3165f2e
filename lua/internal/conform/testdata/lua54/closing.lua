-- To-be-closed variables, and what Lua 5.4 lets coroutines do. Answers are recorded from lua5.4.

local function C(name, fault) return setmetatable({}, {__close = function(_, e) note(name, e); if fault then error(fault, 0) end end}) end
local function run(f) local co = coroutine.create(f); repeat note(coroutine.resume(co, 7)) until coroutine.status(co) == "dead"; return co end
do local a <close> = C"a"; local n <close> = nil; local f <close> = false; local b <close> = C"b"; note("body") end
note((function() local a <close> = C"return"; return note("first"), 1, 2 end)())
note((function(...) local a <close> = C"varargs"; return ... end)(1, nil, 3))
note((function() local x = 1; local a <close> = setmetatable({}, {__close = function() x = 2 end}); return x end)())
for i = 1, 3 do local a <close> = C(i); if i == 2 then break end end
do do local a <close> = C"goto"; goto out end ::out:: end
do local n = 0; ::back:: local a <close> = C(n); n = n + 1; if n < 2 then goto back end end
repeat local a <close> = C"until" until note("condition") or true
for _ in next, {1, 2}, nil, C"for" do end; for _ in next, {1, 2}, nil, C"for break" do break end
note((function() for _, v in next, {1, 2}, nil, C"for return" do return v end end)()) --> "body"; "b", nil; "a", nil; "first"; "return", nil; nil, 1, 2; "varargs", nil; 1, nil, 3; 1; 1, nil; 2, nil; "goto", nil; 0, nil; 1, nil; "condition"; "until", nil; "for", nil; "for break", nil; "for return", nil; 1
local function C(name, fault) return setmetatable({}, {__close = function(_, e) note(name, e); if fault then error(fault, 0) end end}) end
note(pcall(function() local a <close> = C"a"; local b <close> = C("b", "from b"); error("boom") end))
note(pcall(function() local a <close> = C("a", {}); local b <close> = C("b", "from b"); return 1 end))
note(xpcall(function() local a <close> = C("a", "again"); error("boom", 0) end, function(e) note("handler", e); return "<" .. e .. ">" end))
note(pcall(function() for _ in error, "iterator", 0, C"for" do end end))
note(pcall(table.sort, {1, 2, 3}, function() local a <close> = C"in sort"; error(1) end)) --> "b", "case:2: boom"; "a", "from b"; false, "from b"; "b", nil; "a", "from b"; false, {}; "handler", "boom"; "a", "<boom>"; "handler", "again"; false, "<again>"; "for", "iterator"; false, "iterator"; "in sort", 1; false, 1
local x <close> = 5 --> error: 1: variable 'x' got a non-closable value
local x <close> = {} --> error: 1: variable 'x' got a non-closable value
for _ in next, {}, nil, 5 do end --> error: 1: variable '(for state)' got a non-closable value
do local mt = {__close = print}; local x <close> = setmetatable({}, mt); mt.__close = nil end --> error: 1: attempt to call a nil value (metamethod 'close')
local x <close> = setmetatable({}, {__close = function() error("while closing") end}); error("first") --> error: 1: while closing

-- Coroutines that close
local function C(name, fault) return setmetatable({}, {__close = function(_, e) note(name, e); if fault then error(fault, 0) end end}) end
local co = coroutine.create(function() local a <close> = C"a"; pcall(function() local b <close> = C"b"; coroutine.yield() end) end)
coroutine.resume(co); note(coroutine.close(co)); note(coroutine.status(co), coroutine.close(co))
co = coroutine.create(function() local a <close> = C"a"; local b <close> = C("b", "bad"); coroutine.yield() end); coroutine.resume(co); note(coroutine.close(co))
co = coroutine.create(function() local a <close> = C"late"; error("died", 0) end); note(coroutine.resume(co)); note(coroutine.close(co)); note(coroutine.close(co))
note(pcall(coroutine.wrap(function() local a <close> = C("wrapped", "replaced"); error("died", 0) end)))
return coroutine.close(coroutine.create(print)) --> "b", nil; "a", nil; true; "dead", true; "b", nil; "a", "bad"; false, "bad"; false, "died"; "late", "died"; false, "died"; true; "wrapped", "died"; false, "replaced"; true
return coroutine.close(coroutine.running()) --> error: 1: cannot close a running coroutine
local main = coroutine.running(); return select(2, coroutine.running()), coroutine.status(main), coroutine.isyieldable(), coroutine.resume(main) --> true, "running", false, false, "cannot resume non-suspended coroutine"
local main = coroutine.running(); return coroutine.wrap(function() return coroutine.status(main), select(2, coroutine.running()), coroutine.isyieldable() end)() --> "normal", false, true
coroutine.yield(1) --> error: attempt to yield from outside a coroutine

-- Yields
local f = coroutine.wrap(function() note(pcall(function() note(coroutine.yield(1)); error("after") end)); return pcall(coroutine.yield, 2) end); return f(), f("a"), f("b") --> "a"; false, "case:1: after"; 1, 2, true, "b"
local f = coroutine.wrap(function() return xpcall(function(x) error(coroutine.yield(x), 0) end, string.upper, 1) end); return f(), f("a") --> 1, false, "A"
local f = coroutine.wrap(function() for x in function() return coroutine.yield("more") end do note(x) end; return "end" end); return f(), f(1), f(2), f(nil) --> 1; 2; "more", "more", "more", "end"
local f = coroutine.wrap(function() for x in coroutine.yield, "s" do note(x) end; return "end" end); return f(), f(1), f(nil) --> 1; "s", "s", "end"
local f = coroutine.wrap(function() return setmetatable({}, {__call = function(_, x) return coroutine.yield(x) end})(1) end); return f(), f(2) --> 1, 2
local f = coroutine.wrap(function() local x <close> = setmetatable({}, {__close = function() coroutine.yield("closing") end}); return 1, 2 end); return f(), f() --> "closing", 1, 2
return coroutine.resume(coroutine.create(function() table.sort({1, 2, 3}, coroutine.yield) end)) --> false, "attempt to yield across a C-call boundary"
return coroutine.resume(coroutine.create(function() return ("a"):gsub(".", function() return tostring(coroutine.isyieldable()) end) end)) --> true, "false", 1
return coroutine.wrap(coroutine.yield)(1, 2), coroutine.wrap(pcall)(error, "x") --> 1, false, "x"
local y = function() return coroutine.yield("in") end; local t = setmetatable({}, {__index = y, __newindex = y, __add = y, __lt = y, __len = y, __eq = y})
local f = coroutine.wrap(function() t.x = 1; return t.key, t + 1, t < t, #t, t ~= {} end); f(); for i = 1, 5 do f(i) end; return f(6) --> 2, 3, true, 5, false

-- A loop over gmatch("."), of a string or of an object whose method gives a value to close
local o = { gmatch = function() return next, { 1, 2 }, nil, setmetatable({}, { __close = function(_, e) note("closed", e) end }) end }
local function find(s, wanted) for c in s:gmatch(".") do if c == wanted then return c, "found" end end end
for _, s in ipairs { o, "ab", o, "" } do for c in s:gmatch(".") do note(c) end; for c in s:gmatch(".") do break end; note(find(s, 2)); note(find(s, "b")) end
for _, s in ipairs { o, "ab" } do note(pcall(function() for c in s:gmatch(".") do error(c, 0) end end)); for c in s:gmatch(".") do goto out end ::out:: end --> 1; 2; "closed", nil; "closed", nil; "closed", nil; 2, "found"; "closed", nil; "a"; "b"; "b", "found"; 1; 2; "closed", nil; "closed", nil; "closed", nil; 2, "found"; "closed", nil; "closed", 1; false, 1; "closed", nil; false, "a"
local o = { gmatch = function() return next, {}, nil, 5 end }; for c in o:gmatch(".") do end --> error: 1: variable '(for state)' got a non-closable value
