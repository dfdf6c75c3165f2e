-- States as strings. An atom slides until it hits a wall or another atom. Build the molecule,
-- anywhere on the board.
local params = sextant.params { molecule = "HOH/.C.", level = [[
##########
#H..#....#
#......#.#
#.#..C...#
#....#..H#
##.......#
#..O..#..#
##########
]] }

local width = params.level:find("\n")
local steps = { up = -width, down = width, left = -1, right = 1 }

-- The molecule as a pattern over the whole board, whose rows are width apart.
local shape = params.molecule:gsub("([^/]+)/", function(row) return row .. ("."):rep(width - #row) end)

local function put(board, at, char) return board:sub(1, at - 1) .. char .. board:sub(at + 1) end

local function slide(board, from, step)
  local to = from
  while board:sub(to + step, to + step) == "." do to = to + step end
  return to
end

return {
  start = params.level,
  goal = function(board) return board:find(shape) ~= nil end,
  successors = function(board, emit)
    for from, atom in board:gmatch("()(%u)") do
      for name, step in pairs(steps) do
        local to = slide(board, from, step)
        if to ~= from then
          local _, row = board:sub(1, from):gsub("\n", "")
          local label = ("%s at %d,%d %s"):format(atom, (from - 1) % width, row, name)
          emit(put(put(board, from, "."), to, atom), label)
        end
      end
    end
  end,
  show = function(board) return board end,
}
