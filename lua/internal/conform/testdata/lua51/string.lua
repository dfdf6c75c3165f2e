-- The string library. Answers are recorded from lua5.1.

local s = "hello"; return s:sub(2), s:sub(2, 3), s:sub(-3), s:sub(-3, -2), s:sub(0), s:sub(4, 2), s:sub(6), s:sub(-9, 9), s:sub(1, -9), s:sub(2.9, "4") --> "ello", "el", "llo", "ll", "hello", "", "", "hello", "", "ell"
return string.sub(12345, 2, 3), string.len(1.5), ("a\0b"):len(), ("é"):len() --> "23", 3, 3, 2
return ("x"):sub() --> error: 1: bad argument #1 to 'sub' (number expected, got no value)
return string.len() --> error: 1: bad argument #1 to 'len' (string expected, got no value)
local s = "abc"; return s:byte(), s:byte(2), s:byte(-1), s:byte(1.5), select("#", s:byte(0)), select("#", s:byte(4)), select("#", s:byte(-9)), s:byte(-9, 9) --> 97, 98, 99, 97, 0, 0, 0, 97, 98, 99
return string.char(), string.char(97), string.char(0, 255, "65"), string.char(("abc"):byte(1, -1)) --> "", "a", "\000\255A", "abc"
return string.char(65, 256) --> error: 1: bad argument #2 to 'char' (invalid value)
return string.char(-1) --> error: 1: bad argument #1 to 'char' (invalid value)
return ("aB1é[`"):upper(), ("Ab1É@{"):lower(), ("abc"):reverse(), (""):reverse() --> "AB1\195\169[`", "ab1\195\137@{", "cba", ""
local s = ("abcdefg"):rep(40000); return #s, s:sub(131070, 131080), s:sub(-8), s:reverse():upper():sub(1, 8), s:find("ga", 200000, true), select(2, s:gsub("g", "%0%0")) --> 280000, "bcdefgabcde", "gabcdefg", "GFEDCBAG", 200004, 40000

return ("hello"):find("l"), ("hello"):find("xyz"), ("hello"):find("l", 4), ("hello"):find("l", -2), ("hello"):find("lo") --> 3, nil, 4, 4, 4, 5
return ("a.b"):find(".", 1, true), ("a.b"):find(".", 1, false), ("abc"):find("", 10) --> 2, 1, 4, 3
return ("a\0b"):find("\0"), ("a]b)"):find("]b)"), ("key = 5"):find("(%w+) = (%d)") --> 2, 2, 1, 7, "key", "5"
return ("abc"):find("^b"), ("abc"):find("^b", 2), ("abc"):find("c$"), ("a$c"):find("$c"), ("a^c"):find("a^.") --> nil, 2, 3, 2, 1, 3
return ("x"):find() --> error: 1: bad argument #1 to 'find' (string expected, got no value)
return ("hello world"):match("%a+"), ("hello"):match("()ll()") --> "hello", 3, 5
return ("  trim  "):match("^%s*(.-)%s*$"), ("abc"):match("x"), ("abc"):match(""), ("abc"):match(".", -1), ("abc"):match("((a)(b))") --> "trim", nil, "", "c", "ab", "a", "b"
return ("<a><b>"):match("<(.*)>"), ("<a><b>"):match("<(.-)>"), ("color"):match("colou?r"), ("aaa"):match("a-$"), ("b"):match("a+") --> "a><b", "a", "color", "aaa", nil
return ("f(a(b)c)d"):match("%b()"), ("((a"):match("%b()"), ("'a'b'"):match("%b''"), ("say 'hi' x"):match("(['\"])(.-)%1") --> "(a(b)c)", nil, "'a'", "'", "hi"
return ("a-z]^"):match("[%]^]+"), ("a-z"):match("[a-]+"), ("]x"):match("[]]"), ("abc1"):match("[^%a]"), ("Hex"):match("[a-fA-F]+"), ("a%b"):match("%%") --> "]^", "a-", "]", "1", "e", "%"
local all = {}; for i = 0, 255 do all[i + 1] = string.char(i) end; all = table.concat(all)
for class in ("acdlpsuwxzgACDLPSUWXZ"):gmatch(".") do note(class .. select(2, all:gsub("%" .. class, ""))) end --> "a52"; "c33"; "d10"; "l26"; "p32"; "s6"; "u26"; "w62"; "x22"; "z1"; "g1"; "A204"; "C223"; "D246"; "L230"; "P224"; "S250"; "U230"; "W194"; "X234"; "Z255"
return ("a"):match("%") --> error: 1: malformed pattern (ends with '%')
return ("a"):match("[a") --> error: 1: malformed pattern (missing ']')
return ("a"):match("(a") --> error: 1: unfinished capture
return ("a"):match("a)") --> error: 1: invalid pattern capture
return ("a"):match("%1") --> error: 1: invalid capture index
return ("a"):match("%b(") --> error: 1: unbalanced pattern
return ("a"):match("%fa") --> error: 1: missing '[' after '%f' in pattern
return ("a"):match(("()"):rep(33)) --> error: 1: too many captures
return ("a"):match("b[") --> nil

for word in ("one two  three"):gmatch("%a+") do note(word) end --> "one"; "two"; "three"
for k, v in ("a=1, b=2"):gmatch("(%w+)=(%w+)") do note(k, v) end --> "a", "1"; "b", "2"
for field in ("a,,b"):gmatch("[^,]*") do note(field) end --> "a"; ""; ""; "b"; ""
for at in ("ab"):gmatch("()") do note(at) end; for s in ("^a^a"):gmatch("^a") do note(s) end --> 1; 2; 3; "^a"; "^a"
local f = ("a"):gmatch("."); return f(), select("#", f()), select("#", f()) --> "a", 0, 0

return ("hello world"):gsub("o", "0") --> "hell0 w0rld", 2
return ("hello world"):gsub("(%w+) (%w+)", "%2 %1 %0 %% %x") --> "world hello hello world % x", 1
return ("abc"):gsub("", "-") --> "-a-b-c-", 4
return ("abc"):gsub("%w", "%1%1", 2) --> "aabbc", 2
return ("abc"):gsub("b*", "-") --> "-a--c-", 4
return ("aaa"):gsub("^a", 1.5), ("aaa"):gsub("a", "b", 0), ("abc"):gsub("()b", "%1"), ("a"):gsub("a", "%") --> "1.5aa", "aaa", "a2c", "\000", 1
return ("$a $b $c"):gsub("%$(%w)", {a = 1, b = false}) --> "1 $b $c", 3
return ("ab"):gsub(".", setmetatable({}, {__index = function(_, k) return k:upper() end})) --> "AB", 2
return ("a1 b2"):gsub("(%a)(%d)", function(letter, digit) if digit == "1" then return digit .. letter, "extra" end end) --> "1a b2", 2
return ("ab cd"):gsub("%a+", function(word) return ("[%s]"):format((word:gsub(".", function(c) return ("%3s"):format(c) end))) end) --> "[  a  b] [  c  d]", 2
return ("abc"):gsub(".", string.upper), ("abc"):gsub(".", string.byte) --> "ABC", "979899", 3
return ("a"):gsub("a", "%2") --> error: 1: invalid capture index
return ("a"):gsub("a", {a = {}}) --> error: 1: invalid replacement value (a table)
return ("a"):gsub("a", function() return true end) --> error: 1: invalid replacement value (a boolean)
return ("a"):gsub("a") --> error: 1: bad argument #2 to 'gsub' (string/function/table expected)

return ("%d %i %5d|%-5d|%05d %+d % d %.3d %d %d"):format(1, -2, 3, 4, -5, 6, 7, 8, 9.9, "10") --> "1 -2     3|4    |-0005 +6  7 008 9 10"
return ("%x %X %#x %o %#o %u %08x %x %d"):format(255, 255, 255, 8, 8, 3, 48879, -1, 2 ^ 53) --> "ff FF 0xff 10 010 3 0000beef ffffffffffffffff 9007199254740992"
return ("%f %.2f %8.3f|%-8.1f|%08.2f %+.0f %.0f %#.0f"):format(1, 2.675, 3.14159, 4, -5, 0.5, 1.5, 2) --> "1.000000 2.67    3.142|4.0     |-0005.00 +0 2 2."
return ("%e %.2E %g %g %g %G %.3g %#g %.17g %.0g"):format(1234.5, 0.00012, 100000, 1e6, 0.0001, 1e-10, 1234.5, 1, 0.1, 25) --> "1.234500e+03 1.20E-04 100000 1e+06 0.0001 1E-10 1.23e+03 1.00000 0.10000000000000001 2e+01"
return ("%f %5.1f %e %G %05f"):format(math.huge, -math.huge, math.huge, math.huge, math.huge) --> "inf  -inf inf INF   inf"
return ("%s %5s|%-5s|%.2s %s %c%c %3c %%"):format("a", "b", "c", "def", 1.5, 72, 105, 33) --> "a     b|c    |de 1.5 Hi   ! %"
return ("%q"):format('a"b\\c\r\n\0é'), ("%s|%c|"):format("a\0b", 0), #("%5s"):format(("x\0"):rep(60)), ("none"):format(1) --> ""a\"b\\c\r\\010\000\195\169"", "a||", 120, "none"
return ("%y"):format(1) --> error: 1: invalid option '%y' to 'format'
return ("%"):format(1) --> error: 1: invalid option '%' to 'format'
return ("%100d"):format(1) --> error: 1: invalid format (width or precision too long)
return ("%------d"):format(1) --> error: 1: invalid format (repeated flags)
