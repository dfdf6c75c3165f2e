-- Integers and floats: the manual's 3.4.1 to 3.4.4 and 6.7. Answers are recorded from lua5.4.

return 7 // 2, -7 // 2, 7 // -2, 7.0 // 2, 7 % -3, -7 % 3, 7.5 % 2, 6 / 2, 2 ^ 2, 1 // 0.0, -1 % math.huge, 1 % -math.huge --> 3, -4, -4, 3.0, -2, 2, 1.5, 3.0, 4.0, inf, inf, -inf
local max, min = math.maxinteger, math.mininteger; return max + 1, min - 1, max * 2, -min, min // -1, min % -1, math.abs(min) --> -9223372036854775808, 9223372036854775807, -2, -9223372036854775808, -9223372036854775808, 0, -9223372036854775808
return state.a // 0 --> error: 1: attempt to divide by zero
return state.a % 0 --> error: 1: attempt to perform 'n%0'
return 1 << 63, 1 << 64, -1 >> 1, 1 << -1, 2 >> -1, -1 >> 64, 1 << math.mininteger, ~0, 5 ~ 3, 2.0 | 1, 2 ^ 53 | 0 --> -9223372036854775808, 0, 9223372036854775807, 0, 4, 0, 0, -1, 6, 3, 9007199254740992
return 1 + 2 << 3 & 255 | 1 ~ 2, -2 ^ 2, ~1 + 1, 1 << 2 == 4 --> 27, -4.0, -1, true
local x = 1.5; return x | 0 --> error: 1: number (local 'x') has no integer representation
return 2 ^ 63 | 0 --> error: 1: number has no integer representation
return state.word & 1 --> error: 1: attempt to perform bitwise operation on a string value (field 'word')
return {} | 1 --> error: 1: attempt to perform bitwise operation on a table value
return "10" + 1, "10.0" + 1, "0x10" * 1, "1e1" // 1, -"2", " 5 " % 3, 10 .. 1, 1.0 .. "", -0.0 .. "", 1e15 .. "", 2 ^ 63 .. "" --> 11, 11.0, 16, 10.0, -2, 2, "101", "1.0", "-0.0", "1e+15", "9.2233720368548e+18"
return state.word + 1 --> error: 1: attempt to add a 'string' with a 'number'
return "1" + {} --> error: 1: attempt to add a 'string' with a 'table'
local big = (1 << 53) + 1; return big == big + 0.0, big > 2 ^ 53, big <= 2 ^ 53, math.maxinteger < 2 ^ 63, math.mininteger == -2 ^ 63 --> false, true, false, true, true
local nan = 0 / 0; return 1 < nan, 1 >= nan, nan == nan, math.maxinteger <= nan, 0 == -0.0 --> false, false, false, false, true
local t = {[1.0] = "a", [2 ^ 53] = "b", [2 ^ 63] = "c"}; return t[1], t[1 << 53], t[(1 << 53) + 1], t[math.mininteger], (next{[3.0] = 1}) --> "a", "b", nil, nil, 3
local t = {}; t[0 / 0] = 1 --> error: 1: table index is NaN
local t = {}; t[nil] = 1 --> error: 1: table index is nil
return 9223372036854775807, 9223372036854775808, 0xffffffffffffffff, 0x.8p1, 3e0, -9223372036854775808 --> 9223372036854775807, 9.2233720368547758e+18, -1, 1.0, 3.0, -9.2233720368547758e+18
return tonumber("1"), tonumber("1."), tonumber("9223372036854775808"), tonumber("inf"), tonumber("nan"), tonumber("1e"), tonumber("0x"), tonumber("1\0") --> 1, 1.0, 9.2233720368547758e+18, nil, nil, nil, nil, nil
return tonumber("ffffffffffffffff", 16), tonumber("-z", 36), tonumber("8", 8), tonumber("1.0", 10), tonumber(nil) --> -1, -35, nil, nil, nil
return math.floor(2.5), math.ceil(-0.5), math.floor(1e100), math.fmod(-7, 2), math.fmod(7, -2.0), math.max(1, 1.0), math.min(1.0, 1), math.sqrt(4) --> 2, 0, 1e+100, -1, 1.0, 1, 1.0, 2.0
return math.log(8, 2), math.log(1000, 10), math.log(81, 3), math.atan(1, -1), math.pow(2, 3), math.exp(0), math.frexp(8), math.ldexp(1, 3) --> 3.0, 3.0, 4.0, 2.3561944901923448, 8.0, 1.0, 0.5, 8.0
return math.type(1), math.type(1.0), math.type("1"), math.tointeger(3.0), math.tointeger(3.5), math.ult(1, -1), math.max("a", "b") --> "integer", "float", nil, 3, nil, true, "b"
math.randomseed(42); return math.random(1, 100), math.random(10), math.random(), math.random(0) --> 50, 6, 0.61731763595847267, 177101407732369983
return ("%d %5.1f %g %x %s %q %q"):format(3.0, 3, 1 << 62, -1, 3.0, 0.1, math.mininteger) --> "3   3.0 4.61169e+18 ffffffffffffffff 3.0 0x1.999999999999ap-4 0x8000000000000000"
return ("%d"):format(1.5) --> error: 1: bad argument #1 to 'format' (number has no integer representation)
return ("abc"):sub(1.5) --> error: 1: bad argument #1 to 'sub' (number has no integer representation)

-- The numeric for
for i = 1, 2 do note(i) end; for i = 1.0, 2 do note(i) end; for i = 1, 2.5 do note(i) end; for i = 1, 2, 1.0 do note(i) end --> 1; 2; 1.0; 2.0; 1; 2; 1.0; 2.0
for i = math.maxinteger - 1, math.huge do note(i) end; for i = math.mininteger + 1, -math.huge, -1 do note(i) end --> 9223372036854775806; 9223372036854775807; -9223372036854775807; -9223372036854775808
for i = 1, math.maxinteger, 1 << 62 do note(i) end; for i = 0, math.mininteger, math.mininteger do note(i) end --> 1; 4611686018427387905; 0; -9223372036854775808
for i = 1, 0 / 0 do note(i) end; for i = 1, -1e100 do note(i) end; for i = 1, 3 do note(i); i = i + 0.5; note(i) end --> 1; 1.5; 2; 2.5; 3; 3.5
for i = 1, 2, 0 do end --> error: 1: 'for' step is zero
for i = "1", 2 do end --> nothing
for i = 1, {} do end --> error: 1: bad 'for' limit (number expected, got table)
for i = 1, 2, nil do end --> error: 1: bad 'for' step (number expected, got nil)

-- States
emit(1.0); emit({2.0, 2.5, x = -0.0}); emit(math.maxinteger); emit({[math.mininteger] = (1 << 53) + 1}, 2.0); emit(2 ^ 63) --> emits 1 at 1 emits {2, 2.5, ["x"] = 0} at 1 emits 9223372036854775807 at 1 emits {[-9223372036854775808] = 9007199254740993} at 2 emits 9.2233720368547758e+18 at 1 |  emits 1 at 1 emits {2, 2.5, ["x"] = 0} at 1 emits 9223372036854775807 at 1 emits {[-9223372036854775808] = 9007199254740993} at 2 emits 9.2233720368547758e+18 at 1 |  named <> named <> named <> named <> named <>
return math.type(state.a), math.type(#state.list), math.type(state.list[1]) --> "integer", "integer", "integer"
