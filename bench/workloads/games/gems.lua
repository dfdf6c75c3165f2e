-- A grid of cells as nested lists. Push a gem one cell left or right; gems fall, and those that
-- touch their own kind vanish. Clear them all.
local params = sextant.params { level = [[
#########
#ab    c#
##c   b##
### #####
#    a  #
#########
]] }

local start = {}
for y, line in ipairs(sextant.lines(params.level)) do
  start[y] = {}
  for x = 1, #line do start[y][x] = line:sub(x, x) end
end
local height, width = #start, #start[1]

local function is_gem(cell) return cell ~= " " and cell ~= "#" end

local function copy_grid(grid)
  local copy = {}
  for y, row in ipairs(grid) do
    copy[y] = {}
    for x, cell in ipairs(row) do copy[y][x] = cell end
  end
  return copy
end

local function fall(grid)
  for x = 1, width do
    for y = height - 1, 1, -1 do
      local to = y
      while is_gem(grid[to][x]) and grid[to + 1][x] == " " do
        grid[to + 1][x], grid[to][x] = grid[to][x], " "
        to = to + 1
      end
    end
  end
end

local function flood(grid, x, y, seen, group)
  seen[x .. "," .. y] = true
  table.insert(group, { x, y })
  for _, d in ipairs { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } } do
    local nx, ny = x + d[1], y + d[2]
    if grid[ny][nx] == grid[y][x] and not seen[nx .. "," .. ny] then flood(grid, nx, ny, seen, group) end
  end
  return group
end

local function vanish(grid)
  local seen, any = {}, false
  for y = 1, height do
    for x = 1, width do
      if is_gem(grid[y][x]) and not seen[x .. "," .. y] then
        local group = flood(grid, x, y, seen, {})
        if #group > 1 then
          any = true
          for _, cell in ipairs(group) do grid[cell[2]][cell[1]] = " " end
        end
      end
    end
  end
  return any
end

return {
  start = start,
  goal = function(grid)
    for _, row in ipairs(grid) do
      for _, cell in ipairs(row) do
        if is_gem(cell) then return false end
      end
    end
    return true
  end,
  successors = function(grid, emit)
    for y = 1, height do
      for x = 1, width do
        for name, dx in pairs { left = -1, right = 1 } do
          if is_gem(grid[y][x]) and grid[y][x + dx] == " " then
            local after = copy_grid(grid)
            after[y][x + dx], after[y][x] = after[y][x], " "
            repeat fall(after) until not vanish(after)
            emit(after, string.format("%d,%d %s", x, y, name))
          end
        end
      end
    end
  end,
  show = function(grid)
    local lines = {}
    for y, row in ipairs(grid) do lines[y] = table.concat(row) end
    return table.concat(lines, "\n")
  end,
}
