-- Corners of the grammar. Answers are recorded from lua5.1.

return 1e2, 1E+2, .5, 5., 3e-0, 0xA, 0Xa, 00012, 1e400, 0xFFFFFFFFF, 9007199254740993, .5e1 --> 100, 100, 0.5, 5, 3, 10, 10, 12, inf, 68719476735, 9007199254740992, 5
return 1 .. 2, 1. .. 2, "a".."b", 2 .. -1, 2^-1, - - 2, not not nil, -2 ^ 2, #"ab" ^ 2 --> error: 1: attempt to perform arithmetic on a string value
return "\a\b\f\n\r\t\v", "\0\00\000\0000", "\255\1a", '\"\'\[\]', "é", '\z' --> "\007\008\012\010\013\009\011", "\000\000\000\0000", "\255\001a", ""'[]", "\195\169", "z"
return "a\
b" --> "a\010b"
return [[]], [=[]=], [[a]=]b]], [==[[[]]]==], [[--]], #[[

]] --> "", "", "a]=]b", "[[]]", "--", 0
return 1 --[[ a long comment ]] + 2 --[==[ ]] ]==] + 3 --> 6
local a = 1 --[ not long
return a --]] --> 1
local a = 1; a = a + 1; do end; return a; --> 2
local t = {1; 2, 3;}; return t, {n = 1;} --> {1, 2, 3}, {["n"] = 1}
local s = ("x"):rep(2):upper():len(); return s, #{n = 1}, ({7})[1], (function() return 1 end)() --> 2, 0, 7, 1
local t = {f = function(self, x) return x end}; return t:f"a", t:f{1}, t:f[[b]], t.f(t, 2) --> "a", {1}, "b", 2
local t = {}; (t).x = 1; (t)["y"] = 2; return t --> {["x"] = 1, ["y"] = 2}
local function f() return 1, 2 end; local a, b = (f()); return a, b, ((f())) --> 1, nil, 1
local function f(...) return (...) end; return f(), f(1, 2) --> nil, 1
local _, __, _1, A_b = 1, 2, 3, 4; return _, __, _1, A_b --> 1, 2, 3, 4
local a, a = 1, 2; local function f(x, x) return x end; return a, f(1, 2) --> 2, 2
local continue, self, arg = 1, 2, 3; return continue, self, arg --> 1, 2, 3
for i = 1, 3 do do break end end; while true do break; end; do return 1 end --> 1
local function f() return end; local function g() return; end; return f(), g() --> nil
return 1 < 2 == (2 < 3), "a" .. "b" == "ab", 1 + 2 .. 3 + 4, 2 * 3 % 4, not 1 == nil, 1 or 2 and nil, 2 ^ 2 ^ 3, -3 % 5 --> true, true, "37", 2, false, 1, 256, 2
local t = {x = 1}
local y = t
  .x
  + t
  ["x"]
return y --> 2
