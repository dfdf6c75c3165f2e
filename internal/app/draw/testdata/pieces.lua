-- Two counters share the arrows, and a dear move on the menu swaps them.
return {
  start = { A = 1, B = 4 },
  goal = { A = 5, B = 1 },
  successors = function(s, emit)
    for _, name in ipairs { "A", "B" } do
      for direction, by in pairs { left = -1, right = 1 } do
        local after = sextant.copy(s)
        after[name] = s[name] + by
        if after[name] >= 1 and after[name] <= 5 and after.A ~= after.B then emit(after, name .. " " .. direction) end
      end
    end
    emit({ A = s.B, B = s.A }, "swap", 2.5)
  end,
  show = function(s)
    return (("....."):gsub("().", function(x) return s.A == x and "A" or s.B == x and "B" or "." end))
  end,
}
