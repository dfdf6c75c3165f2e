-- A maze drawn in text, or a Moving AI map. Try map=@file, or diagonal=true.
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
}

-- The kit runs in Go, and chooses the heuristic that suits the moves.
return sextant.grid {
  description = "Find the way through a text maze or a Moving AI map",
  map = params.map,
  from = params.from,
  to = params.to,
  diagonal = params.diagonal,
  cut_corners = params.cut_corners,
}
