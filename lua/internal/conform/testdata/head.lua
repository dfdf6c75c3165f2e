-- The start of every test program. It is joined into one line, so comments take whole lines.
-- note(...) adds values to the answer of a call, and answer(...) adds the last ones and prints it.
local show, note, answer
do
  local type, next, select, rawget, tostring = type, next, select, rawget, tostring
  local format, gsub, byte, sort, concat = string.format, string.gsub, string.byte, table.sort, table.concat
  local number_type = math.type or type
  local function escape(c) return format("\\%03d", byte(c)) end
  function show(v)
    local kind = type(v)
    if kind == "number" then
      if number_type(v) == "integer" then return format("%d", v) end
      local text = v ~= v and "nan" or format("%.17g", v)
      return number_type(v) == "float" and gsub(text, "^%-?%d+$", "%0.0") or text
    elseif kind == "string" then
      return '"' .. gsub(v, "[%c\128-\255]", escape) .. '"'
    elseif kind ~= "table" then
      return (kind == "function" or kind == "thread") and kind or tostring(v)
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
  function answer(...)
    note(...)
    local text = concat(notes, "; ")
    notes = {}
    print("call " .. text)
  end
end
