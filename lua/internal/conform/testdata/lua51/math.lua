-- The math library. Answers are recorded from lua5.1.

return math.floor(2.7), math.floor(-2.1), math.floor("3.5"), math.floor(1e300), math.floor(-math.huge), math.floor(-7 / 2), math.floor(7 / -2) --> 2, -3, 3, 1.0000000000000001e+300, -inf, -4, -4
return math.ceil(2.1), math.ceil(-2.7), math.ceil(-0.5), math.abs(-3), math.abs(3, 4), math.sqrt(16), math.sqrt(2), math.sqrt(-1) --> 3, -2, -0, 3, 3, 4, 1.4142135623730951, nan
return math.min(3), math.min(3, 1, 2), math.max(3, "7", 2), math.max(-math.huge, -1), math.min(2, 1), math.max(1, 2) --> 3, 1, 7, -1, 1, 2
local nan = 0 / 0; return math.min(nan, 1), math.min(1, nan), math.max(nan, 1), math.max(1, nan) --> nan, 1, nan, 1
local z = 0; return math.min(z, -z), math.min(-z, z), math.max(z, -z), math.max(-z, z), math.floor(-z), math.abs(-z) --> 0, -0, 0, -0, -0, 0
return math.min() --> error: 1: bad argument #1 to 'min' (number expected, got no value)
return math.max(1, nil) --> error: 1: bad argument #2 to 'max' (number expected, got nil)
return math.max(1, 2, {}) --> error: 1: bad argument #3 to 'max' (number expected, got table)
return math.floor() --> error: 1: bad argument #1 to 'floor' (number expected, got no value)
return math.floor(state.missing) --> error: 1: bad argument #1 to 'floor' (number expected, got nil)
return math.fmod(7, 3), math.fmod(-7, 3), math.fmod(7, -3), math.fmod(5.5, 2), math.fmod(1, 0), math.fmod(-6, 3), math.fmod(2, math.huge) --> 1, -1, 1, 1.5, nan, -0, 2
return {math.modf(3.75)}, {math.modf(-3.75)}, {math.modf(5)}, {math.modf(-5)}, {math.modf(math.huge)} --> {3, 0.75}, {-3, -0.75}, {5, 0}, {-5, -0}, {inf, 0}
return {math.frexp(12)}, {math.frexp(0)}, math.ldexp(0.75, 4), math.ldexp(1, 2000), math.pow(2, 10), math.pow(27, 1 / 3) --> {0.75, 4}, {0, 0}, 12, inf, 1024, 3
return math.log(0), math.log(-1), math.log(1), math.exp(0), math.exp(1), math.log(math.exp(3)), math.exp(1000), math.exp(-1000) --> -inf, nan, 0, 1, 2.7182818284590451, 3, inf, 0
return math.pi, math.deg(math.pi), math.rad(90), math.sin(math.pi), math.cos(math.pi / 2), math.sin(math.pi / 6), math.cos(math.pi / 3), math.tan(math.pi / 4) --> 3.1415926535897931, 180, 1.5707963267948966, 1.2246467991473532e-16, 6.123233995736766e-17, 0.49999999999999994, 0.50000000000000011, 0.99999999999999989
return math.asin(0.5), math.acos(0.5), math.acos(-1), math.asin(2), math.atan(1), math.atan2(1, -1), math.atan2(0, -1), math.atan2(0, 0) --> 0.52359877559829893, 1.0471975511965979, 3.1415926535897931, nan, 0.78539816339744828, 2.3561944901923448, 3.1415926535897931, 0
return ("%.14g %.14g %.14g"):format(math.sinh(1), math.cosh(1), math.tanh(0.5)) --> "1.1752011936438 1.5430806348152 0.46211715726001"
local seen = {}; for _ = 1, 300 do seen[math.random(3)], seen[math.random(-2, -1)] = true, true; local r = math.random(); assert(0 <= r and r < 1) end; return seen, math.random(5, 5) --> {true, true, true, [-1] = true, [-2] = true}, 5
return math.random(2, 1) --> error: 1: bad argument #2 to 'random' (interval is empty)
return math.random(1, 2, 3) --> error: 1: wrong number of arguments
return math.randomseed() --> error: 1: bad argument #1 to 'randomseed' (number expected, got no value)
