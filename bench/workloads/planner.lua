-- A character plans how to get a meal, with ten actions. planner.go has the same in Go.
local function with(s)
  return { axe = s.axe, rod = s.rod, wood = s.wood, fish = s.fish, fire = s.fire, fed = s.fed }
end

return {
  start = { axe = false, rod = false, wood = 0, fish = false, fire = false, fed = false },
  goal = function(s) return s.fed end,
  successors = function(s, emit)
    local t
    if not s.axe then t = with(s); t.axe = true; emit(t, 3, "fetch the axe") end
    if s.axe then t = with(s); t.axe = false; emit(t, 1, "drop the axe") end
    if s.wood < 2 then t = with(s); t.wood = s.wood + 1; emit(t, 2, "gather") end
    if s.axe and s.wood < 2 then t = with(s); t.wood = 2; emit(t, 1, "chop") end
    if not s.rod and s.wood > 0 then t = with(s); t.rod = true; t.wood = s.wood - 1; emit(t, 2, "make a rod") end
    if s.rod and not s.fish then t = with(s); t.fish = true; emit(t, 1, "fish") end
    if not s.fish then t = with(s); t.fish = true; emit(t, 6, "buy a fish") end
    if not s.fire and s.wood > 0 then t = with(s); t.fire = true; t.wood = s.wood - 1; emit(t, 1, "light a fire") end
    if s.fire and s.fish then t = with(s); t.fed = true; t.fish = false; emit(t, 1, "cook") end
    if s.fish then t = with(s); t.fed = true; t.fish = false; emit(t, 9, "eat it raw") end
  end,
}
