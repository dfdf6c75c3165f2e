-- A graph from a CSV or DIMACS file: edges=@roads.csv from=NAME to=NAME.
local params = sextant.params {
  edges = sextant.optional "string",        -- rows of from,to,cost
  from = sextant.optional "string",
  to = sextant.optional "string",
  directed = sextant.optional "boolean",    -- else only if the file is DIMACS
  cost = sextant.optional "string",         -- the name of the column of costs
  estimates = sextant.optional "string",    -- rows of node,estimate
  coordinates = sextant.optional "string",  -- rows of node,x,y
  -- An error asks for one of these if a file can be read in two ways.
  ends = sextant.optional "string",
  decimal = sextant.optional "string",
  exact = sextant.optional "boolean",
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
  description = "Find the cheapest route in a CSV or DIMACS graph",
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
}
