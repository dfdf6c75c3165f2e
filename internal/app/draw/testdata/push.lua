-- Push every box onto a spot. A box in a corner is lost.
local rows = sextant.level([[
; One push
#####
#@$.#
#####

; Round the back
######
#@   #
# $  #
#   .#
######

; Two boxes
#######
#  .  #
# $@$ #
#  .  #
#     #
#######
]]).rows

local start, spots = { boxes = {} }, {}
for y, row in ipairs(rows) do
  for x = 1, #row do
    local c, at = row:sub(x, x), 100 * y + x
    if c == "@" then start.at = at elseif c == "$" then start.boxes[at] = true elseif c == "." then spots[at] = true end
  end
end
local function wall(at) return rows[math.floor(at / 100)]:sub(at % 100, at % 100) == "#" end

return {
  start = start,
  goal = function(s)
    for at in pairs(s.boxes) do
      if not spots[at] then return false end
    end
    return true
  end,
  successors = function(s, emit)
    for name, by in pairs { up = -100, down = 100, left = -1, right = 1 } do
      local to, after = s.at + by, sextant.copy(s)
      if not wall(to) and not (s.boxes[to] and (wall(to + by) or s.boxes[to + by])) then
        after.at = to
        if s.boxes[to] then after.boxes[to], after.boxes[to + by] = nil, true end
        emit(after, name)
      end
    end
  end,
  show = function(s)
    local lines = {}
    for y, row in ipairs(rows) do
      lines[y] = row:gsub("()[^#]", function(x)
        local at = 100 * y + x
        return s.at == at and "@" or s.boxes[at] and "$" or spots[at] and "." or " "
      end)
    end
    return table.concat(lines, "\n")
  end,
  palette = { ["#"] = "#405070", ["@"] = "#f0a020", ["$"] = "#b07040" },
}
