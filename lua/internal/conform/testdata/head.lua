-- The start of every test program. It is joined into one line, so comments take whole lines.
-- note(...) adds values to the answer of a call, and answer(...) adds the last ones and prints it.
local show, note, answer
do
  local type, next, select, rawget, tostring = type, next, select, rawget, tostring
  local format, gsub, byte, sort, concat = string.format, string.gsub, string.byte, table.sort, table.concat
  local function escape(c) return format("\\%03d", byte(c)) end
  function show(v)
    local kind = type(v)
    if kind == "number" then
      return v ~= v and "nan" or format("%.17g", v)
    elseif kind == "string" then
      return '"' .. gsub(v, "[%c\128-\255]", escape) .. '"'
    elseif kind ~= "table" then
      return kind == "function" and kind or tostring(v)
    end
    local items, fields = {}, {}
    while rawget(v, #items + 1) ~= nil do items[#items + 1] = show(v[#items + 1]) end
    for key, value in next, v do
      if type(key) ~= "number" or key < 1 or key > #items or key % 1 ~= 0 then
        fields[#fields + 1] = "[" .. show(key) .. "] = " .. show(value)
      end
    end
    sort(fields)
    for i = 1, #fields do items[#items + 1] = fields[i] end
    return "{" .. concat(items, ", ") .. "}"
  end
  local notes = {}
  function note(...)
    local values = {}
    for i = 1, select("#", ...) do values[i] = show((select(i, ...))) end
    if values[1] then notes[#notes + 1] = concat(values, ", ") end
  end
  local calls = 0
  function answer(...)
    note(...)
    local text = concat(notes, "; ")
    notes, calls = {}, calls + 1
    print("call " .. calls .. " " .. text)
  end
end
