-- Ferry missionaries and cannibals over a river. Cannibals must never outnumber
-- missionaries, on a bank or in the boat. A state counts those on the near bank.
local params = sextant.params { missionaries = 3, cannibals = 3, boat = 2 }
for name, n in pairs(params) do
  if n % 1 ~= 0 or n < 0 or n > 1000 then error(name .. " must be a whole number from 0 to 1000", 0) end
end
local M, C, seats = params.missionaries, params.cannibals, params.boat
if M + C == 0 or seats == 0 then error("there must be someone to cross, and a seat in the boat", 0) end

local function safe(missionaries, cannibals) return missionaries == 0 or missionaries >= cannibals end
local function people(missionaries, cannibals) return ("M"):rep(missionaries) .. ("C"):rep(cannibals) end

return {
  description = "Ferry missionaries and cannibals across a river",
  start = { missionaries = M, cannibals = C, boat = "near" },
  goal = { missionaries = 0, cannibals = 0, boat = "far" },
  successors = function(bank, emit)
    if not safe(bank.missionaries, bank.cannibals) then return end  -- only a start can be unsafe
    local sign, other = -1, "far"
    if bank.boat == "far" then sign, other = 1, "near" end
    for m = 0, math.min(seats, M) do
      for c = m == 0 and 1 or 0, math.min(seats - m, C) do
        local x, y = bank.missionaries + sign * m, bank.cannibals + sign * c
        if x >= 0 and x <= M and y >= 0 and y <= C and safe(m, c) and safe(x, y) and safe(M - x, C - y) then
          emit({ missionaries = x, cannibals = y, boat = other }, people(m, c) .. (sign < 0 and " over" or " back"))
        end
      end
    end
  end,
  -- Every crossing but the last is followed by someone rowing back.
  heuristic = function(bank)
    local left, back = bank.missionaries + bank.cannibals, bank.boat == "far" and 1 or 0
    if left == 0 then return 0 end
    return back + 1 + 2 * math.ceil(math.max(left + back - seats, 0) / math.max(seats - 1, 1))
  end,
  show = function(bank)
    local near = people(bank.missionaries, bank.cannibals)
    return near .. (" "):rep(M + C - #near) .. (bank.boat == "near" and " |B~~~| " or " |~~~B| ")
      .. people(M - bank.missionaries, C - bank.cannibals)
  end,
}
