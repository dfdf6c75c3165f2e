-- Two teams swap sides of a 5x5 board by steps and hops. States are lists of rows,
-- copied for each move by an inner function; the heuristic has nested loops.
local N = 5

function copy_grid(grid)
  local copy = {}
  for y = 1, N do
    local row = {}
    for x = 1, N do row[x] = grid[y][x] end
    copy[y] = row
  end
  return copy
end

local function inside(x, y) return x >= 1 and x <= N and y >= 1 and y <= N end

return {
  start = { { 1, 1, 0, 0, 0 }, { 0, 0, 0, 0, 0 }, { 0, 0, 0, 0, 0 }, { 0, 0, 0, 0, 0 }, { 0, 0, 0, 2, 2 } },
  goal = { { 2, 2, 0, 0, 0 }, { 0, 0, 0, 0, 0 }, { 0, 0, 0, 0, 0 }, { 0, 0, 0, 0, 0 }, { 0, 0, 0, 1, 1 } },
  successors = function(grid, emit)
    local function try(x, y, dx, dy)
      local tx, ty = x + dx, y + dy
      if inside(tx, ty) and grid[ty][tx] ~= 0 then tx, ty = tx + dx, ty + dy end
      if inside(tx, ty) and grid[ty][tx] == 0 then
        local moved = copy_grid(grid)
        moved[ty][tx], moved[y][x] = grid[y][x], 0
        emit(moved, string.format("%d,%d to %d,%d", x, y, tx, ty))
      end
    end
    for y, row in ipairs(grid) do
      for x, team in ipairs(row) do
        if team ~= 0 then
          try(x, y, 1, 0); try(x, y, -1, 0); try(x, y, 0, 1); try(x, y, 0, -1)
        end
      end
    end
  end,
  heuristic = function(grid)
    local rows = 0
    for y = 1, N do
      for x = 1, N do
        if grid[y][x] == 1 then rows = rows + math.ceil((N - y) / 2) end
        if grid[y][x] == 2 then rows = rows + math.ceil((y - 1) / 2) end
      end
    end
    return rows
  end,
}
