-- The Towers of Hanoi: move every disc from the first peg to the last, never onto a
-- smaller one. A state lists the peg of each disc, smallest first.
local params = sextant.params { discs = 4, pegs = 3 }
local discs, pegs = params.discs, params.pegs
if discs % 1 ~= 0 or discs < 1 or discs > 40 then error("discs must be a whole number from 1 to 40", 0) end
if pegs % 1 ~= 0 or pegs < 2 or pegs > 12 then error("pegs must be a whole number from 2 to 12", 0) end

local start, goal = {}, {}
for disc = 1, discs do start[disc], goal[disc] = 1, pegs end

-- This works for any number of discs, which the pattern databases below rely on.
local function successors(peg_of, emit)
  local top = {}
  for disc = #peg_of, 1, -1 do top[peg_of[disc]] = disc end
  for from = 1, pegs do
    local disc = top[from]
    for to = 1, disc and pegs or 0 do
      if not top[to] or top[to] > disc then
        peg_of[disc] = to
        emit(peg_of, from .. " to " .. to)
        peg_of[disc] = from
      end
    end
  end
end

-- With three pegs the answer is known: a disc that is not on its target needs all
-- the smaller ones on the third peg.
local function exact(peg_of)
  local moves, target = 0, 3
  for disc = discs, 1, -1 do
    if peg_of[disc] ~= target then moves, target = moves + 2 ^ (disc - 1), 6 - target - peg_of[disc] end
  end
  return moves
end

-- With more, solve each run of discs as if it were alone. A move belongs to just
-- one run, so the costs add up.
local function by_runs()
  local runs, most = {}, math.floor(math.log(1.1e6) / math.log(pegs))
  for last = discs, 1, -most do
    runs[#runs + 1] = function(peg_of) return { table.unpack(peg_of, math.max(last - most + 1, 1), last) } end
  end
  return sextant.patterns { abstract = runs, additive = true, easy = 100000 }
end

return {
  description = "Move a tower of discs from the first peg to the last",
  start = start,
  goal = goal,
  successors = successors,
  predecessors = successors,
  heuristic = pegs == 3 and exact or by_runs(),
  show = function(peg_of)
    local lines = {}
    for peg = 1, pegs do lines[peg] = peg .. " |" end
    for disc = discs, 1, -1 do lines[peg_of[disc]] = lines[peg_of[disc]] .. " " .. disc end
    return table.concat(lines, "\n")
  end,
}
