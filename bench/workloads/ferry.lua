-- Walkers cross a bridge two at a time with one torch. Banks are sorted lists,
-- handled through a class with methods; costs are fractions.
local paces = { 1.1, 2.3, 2.9, 4.2, 5.5, 6.1, 7.7, 8.4, 9.9, 11.3, 12.6, 14.8, 15.2, 17.5 }

local Bank = {}
Bank.__index = Bank

function Bank.new(walkers) return setmetatable({ walkers = walkers }, Bank) end

function Bank:without(a, b)
  local rest = {}
  for _, walker in ipairs(self.walkers) do
    if walker ~= a and walker ~= b then table.insert(rest, walker) end
  end
  return rest
end

function Bank:with(a, b)
  local all = self:without()
  all[#all + 1] = a
  if b ~= a then all[#all + 1] = b end
  table.sort(all)
  return all
end

local everyone = {}
for i = 1, #paces do everyone[i] = i end

return {
  start = { near = everyone, far = {}, torch = "near" },
  goal = function(s) return #s.near == 0 end,
  successors = function(s, emit)
    local near, far = Bank.new(s.near), Bank.new(s.far)
    if s.torch == "far" then
      for _, a in ipairs(s.far) do
        emit({ near = near:with(a, a), far = far:without(a), torch = "near" }, paces[a])
      end
      return
    end
    for i, a in ipairs(s.near) do
      for j = i + 1, #s.near do
        local b = s.near[j]
        emit({ near = near:without(a, b), far = far:with(a, b), torch = "far" }, math.max(paces[a], paces[b]))
      end
    end
  end,
}
