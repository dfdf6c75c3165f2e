-- Push four crates onto their marks. States are sets with text keys, copied for
-- each move; the map is a list of strings.
local map = {
  "#########",
  "#   .   #",
  "# .   . #",
  "#   #   #",
  "#  ###  #",
  "#   .   #",
  "#       #",
  "#########",
}
local directions = { up = { 0, -1 }, down = { 0, 1 }, left = { -1, 0 }, right = { 1, 0 } }

local function cell(x, y) return map[y]:sub(x, x) end
local function name(x, y) return x .. "," .. y end

local function clone(set)
  local copy = {}
  for key in pairs(set) do copy[key] = true end
  return copy
end

return {
  start = { x = 2, y = 2, crates = { ["3,6"] = true, ["4,6"] = true, ["6,2"] = true, ["7,6"] = true } },
  goal = function(s) return s.crates["3,3"] and s.crates["7,3"] and s.crates["5,6"] and s.crates["5,2"] end,
  successors = function(s, emit)
    for move, step in pairs(directions) do
      local x, y = s.x + step[1], s.y + step[2]
      if cell(x, y) ~= "#" then
        if not s.crates[name(x, y)] then
          emit({ x = x, y = y, crates = s.crates }, move)
        else
          local far = name(x + step[1], y + step[2])
          if cell(x + step[1], y + step[2]) ~= "#" and not s.crates[far] then
            local crates = clone(s.crates)
            crates[name(x, y)], crates[far] = nil, true
            emit({ x = x, y = y, crates = crates }, "push " .. move)
          end
        end
      end
    end
  end,
}
