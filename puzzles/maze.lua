-- A maze drawn in text, a grid of numbers, a Moving AI map or a PNG.
-- Try map=@file, or diagonal=true.
local params = sextant.params {
  -- # is a wall, S the start, G a goal, and a digit the cost of entering a cell.
  map = [[
#####################
#S....#.......#.....#
#.###.#.#####.#.###.#
#.#...#.#...#...#...#
#.#.###.#.#.#####.#.#
#.#.....99#.......#.#
#.#######.#######.#.#
#.........#.......#G#
#####################
]],
  from = sextant.optional "string",          -- "x,y" from 0,0 at the top left; else S
  to = sextant.optional "string",            -- else the nearest G
  diagonal = sextant.optional "boolean",     -- else only on a Moving AI map
  cut_corners = sextant.optional "boolean",  -- let a diagonal brush past a wall
  unit = sextant.optional "number",          -- the side of the square that moves; else 1
  turn = sextant.optional "number",          -- the cost of each change of heading

  -- These say how to read the map.
  walls = sextant.optional "string",         -- more characters or numbers that are walls
  split = sextant.optional "boolean",        -- cells are parted by commas, tabs or spaces
  header = sextant.optional "boolean",       -- skip the first line
  trim = sextant.optional "boolean",         -- spaces around the maze are walls
  threshold = sextant.optional "number",     -- a pixel darker than this is a wall; else 128
}

-- sextant.grid runs in Go, and chooses the heuristic that suits the moves.
return sextant.grid {
  description = "Find the way through a text maze or a Moving AI map",
  map = params.map,
  from = params.from,
  to = params.to,
  diagonal = params.diagonal,
  cut_corners = params.cut_corners,
  unit = params.unit,
  turn = params.turn,
  walls = params.walls,
  split = params.split,
  header = params.header,
  trim = params.trim,
  threshold = params.threshold,
}
