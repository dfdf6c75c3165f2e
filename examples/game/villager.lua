-- What a villager can do. The game gives the start and, if he is hungry, the goal.
local actions = {
  { name = "gather sticks", cost = 3, gives = { wood = 1 } },
  { name = "fetch the axe", cost = 2, gives = { axe = 1 } },
  { name = "chop", cost = 1, needs = "axe", gives = { wood = 2 } },
  { name = "fish", cost = 2, gives = { fish = 1 } },
  { name = "cook", cost = 1, gives = { fish = -1, wood = -1, meals = 1 } },
}
local most = { wood = 6, axe = 1, fish = 1, meals = 1 }

return {
  start = { wood = 0, axe = 0, fish = 0, meals = 0 },
  goal = function(has) return has.wood == most.wood end,
  successors = function(has, emit)
    for _, action in ipairs(actions) do
      local after, possible = sextant.copy(has), not action.needs or has[action.needs] > 0
      for thing, amount in pairs(action.gives) do
        after[thing] = math.min(after[thing] + amount, most[thing])
        possible = possible and after[thing] >= 0
      end
      if possible then emit(after, action.cost, action.name) end
    end
  end,
}
