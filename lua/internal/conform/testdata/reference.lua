-- Runs test programs in a real Lua. Standard input holds each program after a
-- line with its length. What each prints is followed by a line "end".

-- With the argument "ordered", pairs follows Sextant's documented order.
local function rank(key)
  if type(key) == "number" then return key >= 0 and key % 1 == 0 and 1 or 2 end
  return type(key) == "string" and 3 or key and 5 or 4
end

local function before(a, b)
  if rank(a) ~= rank(b) then return rank(a) < rank(b) end
  return a ~= b and a < b
end

local function ordered_next(t, after)
  local least
  for key in next, t do
    if (after == nil or before(after, key)) and (least == nil or before(key, least)) then least = key end
  end
  if least == nil then return nil end
  return least, rawget(t, least)
end

-- Only LuaJIT has a bit library, so this one works digit by digit.
local function signed(n) return math.floor((n + 2 ^ 31) % 2 ^ 32 - 2 ^ 31) end

local function bitwise(ones)
  return function(a, b)
    local result = 0
    for i = 0, 31 do
      if ones[math.floor(a / 2 ^ i) % 2 + math.floor(b / 2 ^ i) % 2] then result = result + 2 ^ i end
    end
    return signed(result)
  end
end

bit = bit or {
  band = bitwise { [2] = true }, bor = bitwise { true, true }, bxor = bitwise { true },
  bnot = function(a) return signed(-1 - a) end,
  lshift = function(a, n) return signed(a % 2 ^ (32 - n) * 2 ^ n) end,
  rshift = function(a, n) return signed(math.floor(a % 2 ^ 32 / 2 ^ n)) end,
  arshift = function(a, n) return signed(math.floor(signed(a) / 2 ^ n)) end,
}

local function copy(t)
  local new = {}
  for key, value in pairs(t) do new[key] = value end
  return new
end

local function deep_copy(v)
  if type(v) ~= "table" then return v end
  local new = {}
  for key, value in next, v do new[key] = deep_copy(value) end
  return setmetatable(new, getmetatable(v))
end

local function deep_equal(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  for key, value in next, a do if not deep_equal(value, rawget(b, key)) then return false end end
  for key in next, b do if rawget(a, key) == nil then return false end end
  return true
end

sextant = { copy = deep_copy, equal = deep_equal }

local function load_in(env, text)
  if not setfenv then return load(text, "=case", "t", env) end
  local program, problem = loadstring(text, "=case")
  return program and setfenv(program, env), problem
end

local string_meta = getmetatable("")

for length in io.lines() do
  local env = copy(_G)
  for _, name in ipairs { "string", "table", "math" } do env[name] = copy(_G[name]) end
  env._G = env
  debug.setmetatable("", copy(string_meta))
  getmetatable("").__index = env.string
  if arg[1] == "ordered" then
    env.next = ordered_next
    function env.pairs(t) return ordered_next, t, nil end
  end
  local program, problem = load_in(env, io.read(tonumber(length)))
  if program then problem = select(2, pcall(program)) end
  if type(problem) == "string" then print("error: " .. string.gsub(problem, "\n", " ")) end
  print("end")
end
