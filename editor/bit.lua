---@meta
-- Annotations of the library "bit", which scripts have in both dialects. See docs/lua.md.
-- An operand has 32 bits, signed or unsigned, and a result is signed. A shift is from 0 to 31.

bit = {}

---Returns the bits that are in every operand.
---@param x integer
---@param ... integer
---@return integer
function bit.band(x, ...) end

---Returns the bits that are in any operand.
---@param x integer
---@param ... integer
---@return integer
function bit.bor(x, ...) end

---Returns the bits that are in an odd number of the operands.
---@param x integer
---@param ... integer
---@return integer
function bit.bxor(x, ...) end

---Flips every bit.
---@param x integer
---@return integer
function bit.bnot(x) end

---Returns the same bits as a signed number.
---@param x integer
---@return integer
function bit.tobit(x) end

---Reverses the four bytes.
---@param x integer
---@return integer
function bit.bswap(x) end

---Shifts left.
---@param x integer
---@param n integer
---@return integer
function bit.lshift(x, n) end

---Shifts right, and fills with zeros.
---@param x integer
---@param n integer
---@return integer
function bit.rshift(x, n) end

---Shifts right, and fills with the sign.
---@param x integer
---@param n integer
---@return integer
function bit.arshift(x, n) end

---Rotates left.
---@param x integer
---@param n integer
---@return integer
function bit.rol(x, n) end

---Rotates right.
---@param x integer
---@param n integer
---@return integer
function bit.ror(x, n) end

---Returns the last 8 hexadecimal digits, or as many as given. A negative count gives capitals.
---@param x integer
---@param digits? integer
---@return string
function bit.tohex(x, digits) end
