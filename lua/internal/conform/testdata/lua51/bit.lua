-- The bit library. Answers are recorded from luajit.

return bit.band(12, 10), bit.bor(12, 10), bit.bxor(12, 10), bit.bnot(0), bit.bnot(0xFFFFFFFF) --> 8, 14, 6, -1, 0
return bit.band(7), bit.band(0xFFFFFFFF), bit.band(15, 7, 5), bit.bor(1, 2, 4, 8), bit.bxor(1, 3, 7), bit.band("12", 4) --> 7, -1, 5, 15, 5, 4
return bit.band(-1, 0xFFFFFFFF), bit.bor(0x80000000, 1), bit.bxor(-0x80000000, -1), bit.tobit(0xFFFFFFFF), bit.tobit(2 ^ 31) --> -1, -2147483647, 2147483647, -1, -2147483648
return bit.lshift(1, 0), bit.lshift(1, 31), bit.lshift(0x12345678, 8), bit.rshift(-1, 0), bit.rshift(-1, 1), bit.rshift(256, 8), bit.arshift(-256, 4) --> 1, -2147483648, 878082048, -1, 2147483647, 1, -16
return bit.rol(0x12345678, 8), bit.ror(0x12345678, 4), bit.rol(0x80000000, 1), bit.ror(1, 1), bit.rol(5, 0), bit.bswap(0x12345678), bit.bswap(255) --> 878082066, -2128394905, 1, -2147483648, 5, 2018915346, -16777216
return bit.tobit(1.5), bit.tobit(2.5), bit.tobit(-1.5), bit.band(7.7, 15) --> 2, 2, -2, 8
return bit.tohex(255), bit.tohex(-1), bit.tohex(0xABC, -4), bit.tohex(0x1234, 2), bit.tohex(1, 0) --> "000000ff", "ffffffff", "0ABC", "34", ""
local mask = 0; for i = 0, 31, 3 do mask = bit.bor(mask, bit.lshift(1, i)) end; local n = 0; while mask ~= 0 do mask, n = bit.band(mask, mask - 1), n + 1 end; return n --> 11
bit.band() --> error: 1: bad argument #1 to 'band' (number expected, got no value)
bit.band(1, nil) --> error: 1: bad argument #2 to 'band' (number expected, got nil)
bit.lshift(1) --> error: 1: bad argument #2 to 'lshift' (number expected, got no value)
