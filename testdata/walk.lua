-- Walk from @ to E. A cell ~ is a pit, which cannot be left.
local rows = sextant.level("@.E").rows
local steps = { { "up", 0, -1 }, { "down", 0, 1 }, { "left", -1, 0 }, { "right", 1, 0 } }
local function cell(x, y) return (rows[y] or ""):sub(x, x) end
local start
for y, row in ipairs(rows) do
  if row:find("@") then start = { x = row:find("@"), y = y } end
end
return {
  start = start,
  goal = function(s) return cell(s.x, s.y) == "E" end,
  successors = function(s, emit)
    if cell(s.x, s.y) == "~" then return end
    for _, d in ipairs(steps) do
      local x, y = s.x + d[2], s.y + d[3]
      if x > 0 and cell(x, y):find("[.@E~]") then emit({ x = x, y = y }, d[1]) end
    end
  end,
  show = function(s) return "at " .. s.x .. "," .. s.y .. " *" end,
  palette = { ["*"] = "red" },
}
