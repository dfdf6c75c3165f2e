-- Where Sextant differs from Lua 5.1 on purpose. Answers follow docs/lua.md.

-- The sandbox
return string.dump, table.unpack == unpack --> nil, true
return io.read() --> error: 1: attempt to index global 'io' (a nil value): scripts have no files or processes; take input from a parameter, given as name=@path
error({}) --> error: 1: (error object is a table value)
error() --> error: 1: (error object is a nil value)
error(setmetatable({}, {__tostring = function() return "described" end})) --> error: 1: described
table.sort({1, "a"}) --> error: 1: attempt to compare string with number
table.sort({{}, {}}) --> error: 1: attempt to compare two table values
return ("x"):rep(2 ^ 36) --> error: 1: a string would be over the limit of 1024 MiB
return ("a"):rep(6000):match(("a?"):rep(6000)) --> error: 1: pattern too complex
return tostring(0 / 0), ("%f"):format(-(0 / 0)), ("abc"):sub(2, math.huge) --> "nan", "nan", "bc"
local t = {}; for i = 1, 4 do if i % 2 == 0 then goto continue end; t[#t + 1] = i; ::continue:: end; return t --> {1, 3}
local n = 0; ::again:: n = n + 1; if n < 5 then goto again end; for _ = 1, 2 do for _ = 1, 2 do n = n + 1; goto out end end; ::out:: return n --> 6
local a = 1 --[= not a long comment
return a --> 1
local function f(...) return arg end; return f(1), table.foreach, table.setn, string.gfind, math.mod --> nil, nil, nil, nil, nil

-- The order of pairs, and the length of a table with holes
local t = {b = 1, [true] = 1, B = 1, [-1] = 1, [1e9] = 1, [2] = 1, ab = 1, [0.5] = 1, [false] = 1, [0] = 1}
for key in pairs(t) do note(key) end --> 0; 2; 1000000000; -1; 0.5; "B"; "ab"; "b"; false; true
local t = {a = 1, m = 1}; for key in pairs(t) do note(key); t.c, t.A = 1, 1 end --> "a"; "c"; "m"
return next({a = 1, c = 2}, "b") --> "c", 2
return #{1, nil, 3}, #{nil, 2}, unpack({1, nil, 3}) --> 1, 0, 1

-- bit does not wrap
return bit.band(2 ^ 32, 1) --> error: 1: bad argument #1 to 'band' (4294967296 does not fit in 32 bits)
return bit.bor(1, -2 ^ 31 - 1) --> error: 1: bad argument #2 to 'bor' (-2147483649 does not fit in 32 bits)
return bit.bxor(1, 2, 0 / 0) --> error: 1: bad argument #3 to 'bxor' (nan does not fit in 32 bits)
return bit.bnot(2 ^ 40) --> error: 1: bad argument #1 to 'bnot' (1099511627776 does not fit in 32 bits)
return bit.lshift(1, 32) --> error: 1: bad argument #2 to 'lshift' (32 is not a shift of 0 to 31 bits)
return bit.rshift(1, -1) --> error: 1: bad argument #2 to 'rshift' (-1 is not a shift of 0 to 31 bits)

-- The helpers
local a = {1, {2, {3}}, [0] = {}, [9] = "far", x = {y = false}}; local b = sextant.copy(a)
b[2][2][1], b.x.y, b[0][1] = 0, 0, 0; return a, b[9], sextant.copy(5) --> {1, {2, {3}}, ["x"] = {["y"] = false}, [0] = {}, [9] = "far"}, "far", 5
local row, meta = {0}, {}; local b = sextant.copy(setmetatable({row, row}, meta)); return b[1] == b[2], getmetatable(b) == meta --> false, true
local kept = {}
-- each call
kept[#kept + 1] = sextant.copy({state.word .. #kept}); return kept[1] --> {"puzzle0"}
local t = {}; t.self = t; return sextant.copy(t) --> error: 1: the table contains itself, or is nested more than 1000 deep
local equal = sextant.equal; return equal({1, {x = "a"}}, {1, {x = "a"}}), equal(1, 1), equal({}, {}), equal(nil, nil) --> true, true, true, true
local equal = sextant.equal; return equal({1}, {1, 2}), equal({}, {x = false}), equal({x = 1}, {y = 1}), equal({{1}}, {{2}}), equal({}, 1) --> false, false, false, false, false
local a, b = {x = 1, y = 2}, {}; a.y = nil; b.x, b[40] = 1, 1; b[40] = nil; return sextant.equal(a, b), sextant.equal(b, a) --> true, true
local a, b = {}, {}; a[1], b[1] = a, b; return sextant.equal(a, b) --> error: 1: the table contains itself, or is nested more than 1000 deep
return sextant.lines("a\n\nb c\r\nd\re\n"), sextant.lines(""), sextant.lines("x"), sextant.lines("\n") --> {"a", "", "b c", "d", "e"}, {}, {"x"}, {""}
return sextant.numbers("3 1, -2;4.5 .5 -.25 1e3 007"), sextant.numbers("none"), sextant.numbers(12) --> {3, 1, -2, 4.5, 0.5, -0.25, 1000, 7}, {}, {12}
return sextant.numbers("1-5 a-6 7..8 x9 10. 2e 3e+ -") --> {1, 5, 6, 7, 8, 9, 10, 2, 3}
return sextant.lines() --> error: 1: bad argument #1 to 'lines' (string expected, got no value)

-- What Lua 5.4 adds without conflict, and what it alone has
return table.pack(1, nil), rawlen({1}), math.atan(1, -1) > 2, utf8.len("\195\169"), ("a\0"):gsub(utf8.charpattern, ".") --> {1, ["n"] = 2}, 1, true, 1, "..", 2
return ("x"):rep(math.modf(2.5)), ("abc"):gmatch(("_"):gsub("_", "."))(), ("g"):find("%g"), ("%a"):format(1) --> "xx", "a", 1, "0x1p+0"
return math.type, math.tointeger, math.maxinteger, string.pack --> nil, nil, nil, nil
return math.type(1) --> error: 1: attempt to call field 'type' (a nil value): math.type is Lua 5.4's; start the script with the line "-- lua 5.4", or pass --lua 5.4
local pack = string.pack; return pack("b", 1) --> error: 1: attempt to call local 'pack' (a nil value): string.pack is Lua 5.4's; start the script with the line "-- lua 5.4", or pass --lua 5.4
local best = math.maxinteger; return 1 < best --> error: 1: attempt to compare number with nil: math.maxinteger is Lua 5.4's, and nil here; start the script with the line "-- lua 5.4", or pass --lua 5.4
