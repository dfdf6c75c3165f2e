-- A graph from a file: edges=@roads.csv from=NAME to=NAME. It may be a list of edges,
-- an adjacency matrix, DOT, GraphML, DIMACS or Matrix Market.
local params = sextant.params {
  edges = sextant.optional "string",        -- rows of from,to,cost
  from = sextant.optional "string",
  to = sextant.optional "string",
  directed = sextant.optional "boolean",    -- else only if the file says so
  cost = sextant.optional "string",         -- the column or attribute of costs
  matrix = sextant.optional "boolean",      -- edges is an adjacency matrix
  estimates = sextant.optional "string",    -- rows of node,estimate
  coordinates = sextant.optional "string",  -- rows of node,x,y
  -- An error or a warning asks for one of these if a file can be read in two ways.
  ends = sextant.optional "string",
  decimal = sextant.optional "string",
  exact = sextant.optional "boolean",
  oneway = sextant.optional "string",
  names = sextant.optional "string",
  skip = sextant.optional "number",
}

local ferries = [[
from,to,minutes
Harbour,Gull Rock,12
Harbour,Long Sand,7
Long Sand,Gull Rock,3
Long Sand,Seal Bay,21
Gull Rock,Seal Bay,9
Gull Rock,Lighthouse,25
Seal Bay,Lighthouse,8
]]
local example = params.edges == nil

return sextant.graph {
  description = "Find the cheapest route in a graph, from CSV, DOT, GraphML and more",
  edges = params.edges or ferries,
  from = params.from or example and "Harbour" or nil,
  to = params.to or example and "Lighthouse" or nil,
  directed = params.directed,
  cost = params.cost,
  estimates = params.estimates,
  coordinates = params.coordinates,
  ends = params.ends,
  decimal = params.decimal,
  exact = params.exact,
  matrix = params.matrix,
  oneway = params.oneway,
  names = params.names,
  skip = params.skip,
}
