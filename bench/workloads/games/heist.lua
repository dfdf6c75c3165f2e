-- Objects with metatables. A thief (@) takes every coin ($) and leaves by the door (E). Guards (> v)
-- pace to and fro and see two cells ahead. Crates (o) can be pushed, and block both walk and sight.
local params = sextant.params { level = [[
##########
#@  #  $ #
# o     v#
#  # #   #
#$  o    #
## ## ## #
# >    #E#
##########
]] }

local Vec = {}
Vec.__index = Vec
local function vec(x, y) return setmetatable({ x = x, y = y }, Vec) end
function Vec.__add(a, b) return vec(a.x + b.x, a.y + b.y) end
function Vec.__unm(a) return vec(-a.x, -a.y) end
function Vec.__eq(a, b) return a.x == b.x and a.y == b.y end
function Vec.__lt(a, b) return a.y < b.y or a.y == b.y and a.x < b.x end

local function class(parent)
  local c = setmetatable({}, { __index = parent })
  c.__index = c
  return c
end

local Entity = class()
function Entity:new(data) return setmetatable({ kind = data.kind, pos = vec(data.pos.x, data.pos.y) }, self) end
function Entity:solid() return false end
function Entity:update() end
function Entity:sees() return false end

local Coin, Crate, Guard = class(Entity), class(Entity), class(Entity)
function Crate:solid() return true end
function Guard:solid() return true end

function Guard:new(data)
  local guard = Entity.new(self, data)
  guard.facing = vec(data.facing.x, data.facing.y)
  return guard
end

function Guard:update(world)
  if world:blocked(self.pos + self.facing) then self.facing = -self.facing else self.pos = self.pos + self.facing end
end

function Guard:sees(world, target)
  local at = self.pos
  for _ = 0, 2 do
    if at == target then return true end
    at = at + self.facing
    if world:blocked(at) then break end
  end
  return false
end

local classes = { coin = Coin, crate = Crate, guard = Guard }
local rows, start, door = sextant.lines(params.level), { entities = {} }, nil
for y, row in ipairs(rows) do
  for x = 1, #row do
    local c, pos = row:sub(x, x), { x = x, y = y }
    local entity = ({
      ["$"] = { kind = "coin", pos = pos },
      ["o"] = { kind = "crate", pos = pos },
      [">"] = { kind = "guard", pos = pos, facing = { x = 1, y = 0 } },
      ["v"] = { kind = "guard", pos = pos, facing = { x = 0, y = 1 } },
    })[c]
    if entity then table.insert(start.entities, entity) end
    if c == "@" then start.thief = pos elseif c == "E" then door = vec(x, y) end
  end
end

local World = class()

function World.from(state)
  local world = setmetatable({ thief = vec(state.thief.x, state.thief.y), entities = {} }, World)
  for i, data in ipairs(state.entities) do world.entities[i] = classes[data.kind]:new(data) end
  return world
end

function World:find(test)
  for i, entity in ipairs(self.entities) do
    if test(entity) then return entity, i end
  end
end

function World:blocked(pos)
  return rows[pos.y]:sub(pos.x, pos.x) == "#" or self:find(function(e) return e:solid() and e.pos == pos end) ~= nil
end

function World:step(direction)
  local to = self.thief + direction
  local crate = self:find(function(e) return e.kind == "crate" and e.pos == to end)
  if crate and not self:blocked(to + direction) then crate.pos = to + direction end
  if self:blocked(to) then return false end
  self.thief = to
  local coin, index = self:find(function(e) return e.kind == "coin" and e.pos == to end)
  if coin then table.remove(self.entities, index) end
  for _, entity in ipairs(self.entities) do entity:update(self) end
  table.sort(self.entities, function(a, b)
    if a.kind ~= b.kind then return a.kind < b.kind end
    return a.pos < b.pos
  end)
  return not self:find(function(e) return e:sees(self, to) end)
end

local moves = { { "up", vec(0, -1) }, { "down", vec(0, 1) }, { "left", vec(-1, 0) }, { "right", vec(1, 0) }, { "wait", vec(0, 0) } }

return {
  start = start,
  goal = function(state)
    local world = World.from(state)
    return world.thief == door and not world:find(function(e) return e.kind == "coin" end)
  end,
  successors = function(state, emit)
    for _, move in ipairs(moves) do
      local world = World.from(state)
      if world:step(move[2]) then emit(world, move[1]) end
    end
  end,
}
