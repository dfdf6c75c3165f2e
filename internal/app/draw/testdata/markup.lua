-- Every text here would be markup in a page that did not keep it as text.
local level = sextant.level("; <i>title</i> & co\nx")
return {
  description = "<i>description</i>",
  start = "<i>0</i>",
  goal = "</script><i>1</i>",
  successors = function(_, emit) emit("</script><i>1</i>", "<i>a move whose name runs on for well over forty characters</i>") end,
  show = function(s) return s .. level.text end,
}
