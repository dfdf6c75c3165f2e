-- The road map of Romania from Russell and Norvig, "Artificial Intelligence:
-- A Modern Approach". From Arad to Bucharest is 418 km; greedy search takes 450.
local params = sextant.params { from = "Arad", to = "Bucharest" }

return sextant.graph {
  description = "Drive across Russell and Norvig's map of Romania",
  from = params.from,
  to = params.to,
  edges = {
    { "Oradea", "Zerind", 71 }, { "Oradea", "Sibiu", 151 }, { "Zerind", "Arad", 75 },
    { "Arad", "Timisoara", 118 }, { "Arad", "Sibiu", 140 }, { "Timisoara", "Lugoj", 111 },
    { "Lugoj", "Mehadia", 70 }, { "Mehadia", "Drobeta", 75 }, { "Drobeta", "Craiova", 120 },
    { "Sibiu", "Fagaras", 99 }, { "Sibiu", "Rimnicu Vilcea", 80 }, { "Rimnicu Vilcea", "Pitesti", 97 },
    { "Rimnicu Vilcea", "Craiova", 146 }, { "Craiova", "Pitesti", 138 }, { "Fagaras", "Bucharest", 211 },
    { "Pitesti", "Bucharest", 101 }, { "Giurgiu", "Bucharest", 90 }, { "Bucharest", "Urziceni", 85 },
    { "Neamt", "Iasi", 87 }, { "Urziceni", "Vaslui", 142 }, { "Urziceni", "Hirsova", 98 },
    { "Iasi", "Vaslui", 92 }, { "Hirsova", "Eforie", 86 },
  },
  -- Straight-line distances to Bucharest, which serve that goal alone.
  estimates = {
    Arad = 366, Bucharest = 0, Craiova = 160, Drobeta = 242, Eforie = 161,
    Fagaras = 176, Giurgiu = 77, Hirsova = 151, Iasi = 226, Lugoj = 244,
    Mehadia = 241, Neamt = 234, Oradea = 380, Pitesti = 100, ["Rimnicu Vilcea"] = 193,
    Sibiu = 253, Timisoara = 329, Urziceni = 80, Vaslui = 199, Zerind = 374,
  },
  -- Rough positions lay out pictures, and give estimates for any other goal.
  coordinates = {
    Arad = { 0, 22 }, Bucharest = { 31, 6 }, Craiova = { 16, 2 }, Drobeta = { 7, 3 },
    Eforie = { 47, 2 }, Fagaras = { 21, 18 }, Giurgiu = { 28, 0 }, Hirsova = { 44, 8 },
    Iasi = { 38, 24 }, Lugoj = { 7, 11 }, Mehadia = { 8, 7 }, Neamt = { 31, 27 },
    Oradea = { 4, 30 }, Pitesti = { 23, 10 }, ["Rimnicu Vilcea"] = { 14, 14 }, Sibiu = { 12, 19 },
    Timisoara = { 0, 14 }, Urziceni = { 37, 8 }, Vaslui = { 42, 17 }, Zerind = { 2, 26 },
  },
}
