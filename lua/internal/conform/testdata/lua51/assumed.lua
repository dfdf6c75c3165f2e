-- What the compiler assumes, changed while the code runs. Answers are recorded from lua5.1.

-- A global is read before or after the call that changes it
size = 1; local function set(name, v) _G[name] = v; return 0 end
-- each call
return size + set("size", size + 1) + size * 10, size --> 21, 2 | 32, 3 | 43, 4
size = 1; local function set(name, v) _G[name] = v; return 0 end
-- each call
local before = size; for i = 1, 3 do note(size * 2, before); set("size", size + i) end --> 2, 1; 4, 1; 8, 1 | 14, 7; 16, 7; 20, 7 | 26, 13; 28, 13; 32, 13
size = 1; local function down(n) if n == 0 then rawset(_G, "size", size + 5); return 0 end; return size + down(n - 1) + size end
-- each call
return down(3) --> 21 | 51 | 81
size = 2; local function row(i) return math.floor((i - 1) / size) + i % size end
-- each call
for i = 1, 4 do note(row(state.a + 6)); _G["si" .. "ze"] = i end --> 4; 6; 4; 3

-- A function is replaced by its own arguments, or while it runs inlined
function f(x) return x + 1 end; local function swap() _G["f" .. ""] = function(x) return x, -x end; return 5 end
-- each call
for _ = 1, 2 do note(f(swap())) end --> 6; 5, -5 | 5, -5; 5, -5 | 5, -5; 5, -5
function f(x, y) _G["f" .. ""] = math.max; x = x + (y or 0); return x end
-- each call
for i = 1, 3 do if f(i, state.a) > 2 then note(f(i, unpack { 1, 9 })) end end --> 9
function f(x) _G["f" .. ""] = math.abs; return -x end; local function g(x) return f(x) end
-- each call
return g(state.a) --> -1 | 1 | 1
local M = { abs = math.abs }
-- each call
for i = 1, 2 do note(math.max(0, M.abs(-i))); M["a" .. "bs"] = function() return 1, 7 end end --> 1; 7 | 7; 7 | 7; 7
local M = { each = ipairs }
-- each call
for _ = 1, 2 do for k, v in M.each { 5, 6 } do note(k, v); M["ea" .. "ch"] = function(t) t[1] = t[1] + 1; return next, { t[1] } end end end --> 1, 5; 2, 6; 1, 6 | 1, 6; 1, 6 | 1, 6; 1, 6

-- A coroutine waits in the middle of an expression
size = 1
-- each call
local resume = coroutine.wrap(function() return size + coroutine.yield() + size * 10 end)
resume(); _G["si" .. "ze"] = size + 1; return resume(100) --> 121 | 132 | 143
size = 1
-- each call
return size + coroutine.wrap(function() _G["si" .. "ze"] = size + 1; return 100 end)() + size * 10 --> 121 | 132 | 143

-- Constant tables are shared only if nothing can tell
for _, d in ipairs { { 1, 2 }, { 3, 4 } } do d[1] = d[1] + 1; note(d[1]) end --> 2; 4
local t = { { 1 }, { 2 } }; local first = t[1]; table.insert(first, 5); return #t[1] --> 2
local t = { a = { n = 1 } }; for _, v in pairs(t) do local w = v or 0; w.n = w.n + 1 end; return t.a.n --> 2
local t = { 1 }; local function bump() t[1] = t[1] + 1 end; bump(); return t[1] --> 2
local kept = {}
-- each call
local t = { { 1 } }; kept[#kept + 1] = t[1]; return kept[1] == t[1] --> true | false | false
local dirs, sum = { { 1, 0 }, { 0, 1 }, name = "d" }, 0; for i = 1, #dirs do local d = dirs[i]; sum = sum + d[1] * i + #d end; return sum, dirs.name --> 5, "d"
local dirs = { { 1, 0 }, { 0, 1 } }; for _, d in ipairs(dirs) do note(d[1] + state.a, dirs[2][2]) end; return dirs[3][1] --> error: 1: attempt to index field '?' (a nil value)

-- Records that change as pairs goes through them, and fields found in classes
local t = { a = 1, b = 2, c = 3, 7, 8 }; local n = 0; for k, v in pairs(t) do n = n + v; t[k] = nil end; return n, next(t) --> 21, nil
local A = { v = 1 }; A.__index = A; local B = setmetatable({}, A); B.__index = B; local x = setmetatable({}, B)
for i = 1, 4 do note(x.v); if i == 1 then B.v = 2 elseif i == 2 then x.v = false else x.v, B.v = nil, nil end end --> 1; 2; false; 1

-- Loops and functions that copy
local function copy(v) if type(v) ~= "table" then return v end; local c = {}; for k, x in pairs(v) do c[k] = copy(x) end; return c end
-- each call
local key, row = {}, { 1 }; local a = { row, row, x = { [0] = false, [900] = "far" }, y = setmetatable({ 2 }, {}), z = { [key] = {} } }
local b, c = copy(a), copy(state); return b[1] == b[2], b.x, getmetatable(b.y), b.z[key] == a.z[key], c, c.list == state.list, copy(3) --> false, {[0] = false, [900] = "far"}, nil, false, {["a"] = 1, ["list"] = {3, 1, 2}, ["word"] = "puzzle"}, false, 3
local function copy(t) local c = {}; for k, v in pairs(t) do if type(v) == "table" then c[k] = copy(v) else c[k] = v end end; return c end
-- each call
local t = {}; for _ = 1, 30 do t = { t, n = 1 } end; note(copy(t)[1][1].n, copy { { 1 }, a = "b" }); return copy(5) --> error: 1: bad argument #1 to 'pairs' (table expected, got number)
function copy(t) if type(t) == "table" then local c = {}; for k, v in pairs(t) do c[copy(k)] = copy(v) end; return setmetatable(c, getmetatable(t)) end; return t end
-- each call
local key, meta = {}, {}; return copy { { [key] = 1 } }[1][key], getmetatable(copy { setmetatable({}, meta) }[1]) == meta, copy { a = { 1 } } --> nil, true, {["a"] = {1}}
local function copy(t) local c = {}; for k, v in pairs(t) do c[k] = type(v) == "table" and copy(v) or v end; return c end
-- each call
note(copy { false, { true } }); local t = {}; t[1] = t; return copy(t) --> error: 1: stack overflow
local function near(v) if type(v) ~= "table" then return 0 end; local c = {}; for k, x in pairs(v) do c[k] = near(x) end; return c end
local function alias(v) if type(v) ~= "table" then return v end; local c = {}; local d = c; for k, x in pairs(v) do c[k] = alias(x) end; c = {}; return d end
local function flat(v) local c = {}; for k, x in pairs(v) do c[k] = x end; return c end
-- each call
local t = { 1, { 2 } }; return near(t), alias(t), flat(t)[2] == t[2] --> {0, {0}}, {1, {2}}, true
local from, a, b, c, d = { 1, 2, nil, 4, x = 5 }, {}, {}, { 7, 8, 9 }, { {} }
for i, v in ipairs(from) do a[i] = v end; for k, v in pairs(from) do b[k] = v end; for i, v in ipairs(from) do c[i] = v end
local n = 1; for k, v in pairs(from) do d[n][k] = v end; return a, b, c, d --> {1, 2}, {1, 2, ["x"] = 5, [4] = 4}, {1, 2, 9}, {{1, 2, ["x"] = 5, [4] = 4}}
local from, a, b, c = { 1, 2, 3 }, {}, {}, setmetatable({}, { __newindex = function(_, k, v) note(k, v) end })
for i = 1, 2 do a[i] = from[i] end; for i = 1, 5.5 do b[i] = from[i] end; for i = 1, #from do c[i] = from[i] end; return a, b --> 1, 1; 2, 2; 3, 3; {1, 2}, {1, 2, 3}
local rows = { {}, {} }; for _ = 1, 2 do for i, row in ipairs(rows) do row[i] = row end end; local none; for i, v in ipairs {} do none[i] = v end; return rows[2][2] == rows[2] --> true

-- Loops over the characters of a string
for c in ("a\0b"):gmatch(".") do note(c:byte()); c = 1 end; for c in string.gmatch(12.5, ".") do note(c) end; for c in (""):gmatch(".") do note(c) end --> 97; 0; 98; "1"; "2"; "."; "5"
local n = 0; for c in ("ab"):rep(400):gmatch(".") do for d in string.gmatch(c .. "!", ".") do n = n + d:byte() end end; return n --> 104400
local o = { gmatch = function(_, p) return ipairs { p, p } end }; for i in o:gmatch(".") do note(i) end --> 1; 2
for c in state.none:gmatch(".") do end --> error: 1: attempt to index field 'none' (a nil value)
local calls = 0; local function text() calls = calls + 1; return "xy", "z" end; for c in string.gmatch(text(), ".") do note(c) end; for c in text():gmatch(".") do note(c) end; return calls --> "x"; "y"; "x"; "y"; 2
for c in string.gmatch(state.none, ".") do end --> error: 1: bad argument #1 to 'gmatch' (string expected, got nil)
local real = string.gmatch
-- each call
for _ = 1, 2 do for c in ("abc"):gmatch(".") do note(c); string.gmatch = function(s) return real(s, "..") end end end; string.gmatch = real --> "a"; "b"; "c"; "ab"

-- Fields named as the library's are
local function bounds(b) b.max, b.__index, b.sub = 3, b, 1 end
-- each call
bounds {}; for i = 1, 2 do note(math.max(i, 0), ("ab"):sub(i, i)); math.max, string.sub = math.min, string.rep end --> 1, "a"; 0, "abab" | 0, "ab"; 0, "abab" | 0, "ab"; 0, "abab"

-- Sets, and lists used as queues
local set, n = {}, 0; for _, k in ipairs { "a,1", 900, "a,1", 5, 900, "a longer key", "a longer " .. "key", 1, 2 ^ 40 } do n = n + (set[k] and 100 or 1); set[k] = true end; return n, #set --> 306, 1
local set = {}; for i = 1, 9 do set[i .. ""], set[i * 500] = i, i end; set["3"], set[1500] = nil, nil; set[3 .. ""], set[3 * 500] = false, 7
local n, sum = 0, 0; for k, v in pairs(set) do n, sum = n + 1, sum + (v or 50); if v == 4 then set[k] = nil end end; return n, sum, set["4"], set["3"] --> 18, 141, nil, false
local t = { x = 1, y = false }; for _, k in ipairs { "x", "y", "z", 1 } do note(t[k]) end; setmetatable(t, { __index = function(_, k) return k end }); for _, k in ipairs { "x", "y", "z", 1 } do note(t[k]) end --> 1; false; nil; nil; 1; false; "z"; 1
local q = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11 }; note(table.remove(q, 1), table.remove(q, 5), table.remove(q, #q)); note(table.remove(q, 9)); note(table.remove(q, 2.0)); return q --> 1, 6, 11; 3; {2, 4, 5, 7, 8, 9, 10}

-- Comparisons with constants, and by metamethods
for _, x in ipairs { 2, 3, 4, 2.5, 3.5, 0 / 0 } do note(x < 3, x <= 3, 3 < x, 3 <= x, x > 3, x >= 3) end --> true, true, false, false, false, false; false, true, false, true, false, true; false, false, true, true, true, true; true, true, false, false, false, false; false, false, true, true, true, true; false, false, false, false, false, false
for _, x in ipairs { 0, -1, 2 ^ 31, -2 ^ 31 - 1, 2 ^ 52 + 1 } do note(1 / (x * 0), x * 2097151 + 1, x * 3) end --> inf, 1, 0; -inf, -2097150, -3; inf, 4503597479886849, 6442450944; -inf, -4503597481983998, -6442450947; inf, 9.4447284621396652e+21, 13510798882111492
local mt = { __lt = function() end, __le = function() return 0, false end, __eq = rawequal }; local a, b = setmetatable({}, mt), setmetatable({}, mt); return a < b, a <= b, a == b, a ~= b --> false, true, false, true
local function tail(a) return a[1], 1 end; local mt = { __lt = function(a) return tail(a) end }; local a, b = setmetatable({ false }, mt), setmetatable({ 0 }, mt); return a < b, b < a, a > b --> false, true, true
local mt = { __lt = function() error("no order", 2) end }; local a = setmetatable({}, mt)
return a < a --> error: 2: no order
