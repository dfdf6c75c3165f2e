-- Where Sextant differs from Lua 5.4 on purpose. Answers follow docs/lua.md.

local names = {}; for name in pairs(_G) do names[#names + 1] = name end
return table.concat(names, " ") --> "_G _VERSION assert bit coroutine error getmetatable ipairs math next pairs pcall print rawequal rawget rawlen rawset require select setmetatable sextant string table tonumber tostring type utf8 warn xpcall"
return unpack({1}) --> error: 1: attempt to call a nil value (global 'unpack'): the script is Lua 5.4, so write table.unpack
return table.getn({1}) --> error: 1: attempt to call a nil value (field 'getn'): the script is Lua 5.4, so write #t
return bit.band(-1, 0xFFFFFFFF), bit.lshift(1.0, 31), bit.tohex(255) --> -1, -2147483648, "000000ff"
return bit.band(1 << 32, 1) --> error: 1: bad argument #1 to 'band' (4294967296 does not fit in 32 bits)
return sextant.numbers("9007199254740993 -2 2.0 1e3") --> {9007199254740993, -2, 2.0, 1000.0}
return sextant.equal({1, x = 2}, {1.0, x = 2.0}), sextant.copy({1.0, 1}) --> true, {1.0, 1}
return #{1, nil, 3}, tostring(0 / 0), require("coroutine") == coroutine --> 1, "nan", true
for key in pairs{[math.maxinteger] = 1, [-1] = 1, [2] = 1, [0.5] = 1, a = 1} do note(key) end --> 2; 9223372036854775807; -1; 0.5; "a"

-- __concat cannot yield, nor can __close after an error
return coroutine.resume(coroutine.create(function() return setmetatable({}, {__concat = coroutine.yield}) .. "" end)) --> false, "attempt to yield across a C-call boundary"
local t = setmetatable({}, {__close = coroutine.yield})
return coroutine.wrap(pcall)(function() local x <close> = t; error(5) end) --> false, "attempt to yield across a C-call boundary"
