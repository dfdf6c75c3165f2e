package conform

// The templates of random programs. Their holes are:
//
//	$kind   an expression
//	?kind   an expression that changes nothing
//	@kind   a variable or a field, to be assigned
//	&kind   a variable, the same one wherever the hole is repeated
//	+kind   a new variable, which comes into scope at $LOOP or $ENTER
//	$BLOCK  statements
//	$LOOP   the body of a loop
//	$LABEL  a new label, the same one wherever the hole is repeated
//
// These holes give no text:
//
//	$ENTER      what follows is in a function that anything may call
//	$CALLED     or in one that is called at once
//	$CAUGHT     or in one that is called at once by pcall
//	$COROUTINE  or in a coroutine
//	$LEAVE      that function has ended
//	$SCOPE      the new variables are in scope
//
// They keep clear of what Lua leaves open. A list has no holes and at least
// three items. An int is whole and finite, so no NaN becomes text. No constant
// folds to -0, which Lua 5.1 confuses with a 0 in the same function. No key is a bare
// comparison, for which Lua 5.4.4 compiles wrong code.

// kinds are the types of variables, each of whose literals needs only earlier ones.
var kinds = []string{"int", "num", "bool", "str", "list", "map", "rec", "grid", "vec", "bag", "any", "fn"}

// stored names the bounded kind of expression for those that could grow without end.
var stored = map[string]string{"int": "small", "str": "word"}

const preamble = `local floor, insert, concat, Module, Vec = math.floor, table.insert, table.concat, {combine = math.min}, {}
local function vec(x, y) return setmetatable({x = x % 100, y = y % 100}, Vec) end
Vec.__index = Vec
function Vec.__add(a, b) return vec(a.x + b.x, a.y + b.y) end
function Vec.__mul(a, n) if type(a) == "number" then a, n = n, a end return vec(a.x * n, a.y * n) end
function Vec.__unm(a) return vec(-a.x, -a.y) end
function Vec.__eq(a, b) return a.x == b.x end
function Vec.__lt(a, b) return a.y < b.y end
function Vec.__concat(a, b) return tostring(a) .. tostring(b) end
function Vec.__call(a, n) return a.x + n, a.y end
function Vec:__tostring() return self.x .. "," .. self.y end
function Vec:dot(other) return self.x * other.x + self.y * other.y end
local SIZE, NAMES, STEPS = 4, {"up", "down", "left"}, {{dx = 1, dy = 0}, {dx = 0, dy = -1}, {dx = -2, dy = 3}}
local function gcd(a, b) if b == 0 then return a end return gcd(b, a % b) end
local function sum(n, ...) if n then return n + sum(...) end return 0 end
local function divide(a, b) return floor(a / b), a % b end
local function clone(t) local new = {} for k, v in pairs(t) do new[k] = v end return new end
local squares = setmetatable({}, {__index = function(t, n) t[n] = n * n return n * n end})
local unpack = table.unpack or unpack
local Base = {p = 10, q = 20}
function Base:total() return (self.p or 0) + (self.r or 0) end
local Derived = setmetatable({q = 21, longer_name = 22}, {__index = Base})
function Derived:total() return Base.total(self) + 1 end
local METAS = {
  {__index = Base}, {__index = Derived}, {},
  {__index = function(_, k) if k ~= "total" then return #k end end},
  {__index = Base, __newindex = function(t, k, v) rawset(t, k, v and v % 7) end},
}
local FIELDS = {"p", "q", "r", "longer_name", "longer_game"}
local function walk(n) if n > 0 then walk(n - 1) coroutine.yield(n) walk(n - 2) end end
local function counter(n) return function(step) n = (n + step) % 50 return n end end
local function apply(f, ...) return f(...) end
local function drain(co, ...)
  for _ = 1, 12 do if coroutine.status(co) == "suspended" then note(coroutine.resume(co, ...)) end end
end
local function closer(name) return setmetatable({}, {__close = function(_, e) note("closed", name, e) end}) end
local function pause(_, x) return coroutine.yield(type(x)) end
local pausing = setmetatable({}, {__index = pause, __newindex = pause, __add = pause, __lt = pause, __len = pause, __call = pause})
local function deep(v) if type(v) ~= "table" then return v end local new = {} for k, x in pairs(v) do new[k] = deep(x) end return new end
local function deeper(v)
  local new = {}
  for k, x in pairs(v) do new[k] = type(x) == "table" and deeper(x) or x end
  return setmetatable(new, getmetatable(v))
end
local tick = counter(0)
local function cell(x, y) return y * 64 + x end
local function row(n) return floor(n / SIZE) % 7 + n % 3 end
LIMIT, Settings = 3, {scale = 2, nested = {offset = 1}}
function scaled(n) return n * Settings.scale % 50 + Settings.nested.offset end
local function set(t, name, v) t[name] = v return 0 end
local function count(t) local n = 0 for _ in pairs(t) do n = n + 1 end return n end
`

var literals = map[string][]string{
	"int":  {"0", "1", "2", "3", "7", "(-1)", "(-5)", "64", "255", "SIZE"},
	"num":  {"0.5", "(-2.25)", "0.1", "1e300", "2 ^ 53", "2147483648", "math.huge", "3"},
	"bool": {"true", "false"},
	"str":  {`("")`, `("a")`, `("x")`, `("abc")`, `("12")`, `("a b,c")`, `("#.. #")`},
	"list": {"({1, 2, 3})", "({5, 0, -2, 5, 9})", "({$small, $small, $small})", "({$small, 4, 0, $ints})"},
	"map":  {"({})", "({a = 1, b = 2, [7] = 3})", "({[$key] = $small, x = $small})", "({4, 5, [0] = 6})"},
	"rec":  {`({x = 1, y = 2, name = "r", items = {3, 2, 1}})`, "({y = $small, x = $small, items = $list, name = $word})"},
	"grid": {"({{1, 2, 3}, {4, 5, 6}})", "({$list, $list})"},
	"vec":  {"vec($int, $int)"},
	"bag": {
		"({})", "({p = $small})", "({q = $small, p = $small})", "({r = 1, longer_name = $small, p = 2})", "({[$name] = $small})",
		"setmetatable({r = $small}, METAS[$int % 5 + 1])",
	},
	"any": {"nil", "false", "$small", "$word", "$bool", "$list"},
	"fn": {
		"(math.max)", "(function(+int1, +int2) $ENTER return ?small end)",
		"(function(+int1, +int2) $ENTER $BLOCK return $small end)",
	},
}

var places = map[string][]string{
	"int":  {"&list[$index]", "&rec.x", "&rec.y", "&grid[$row][$index]", "&map[$key]", "&rec.items[$index]", "&bag.$field", "&bag[$name]"},
	"str":  {"&rec.name"},
	"list": {"&rec.items", "&grid[$row]"},
	"any":  {"&rec.extra", "Module.extra"},
}

// effects are expressions that may change variables.
var effects = map[string][]string{
	"int": {
		"$fn($small, $small)",
		"(function() $ENTER @int = $small; return $small end)()",
		"(function() &int = (&int + 1) % 50; return &int end)()",
		`set(_G, "LIMIT", $small)`, `set(Settings, "scale", $small)`, `set(Settings, "nested", {offset = $small})`,
		`set(_G, "scaled", $bool and row or math.abs)`, `set(math, "abs", $bool and floor or row)`, `set(string, "upper", string.lower)`,
		"tick($small)", "counter($small)(3)", "apply($fn, $small, $small)", "apply(sum, $ints)",
		"(#&list > 3 and table.remove(&list) or 0)",
	},
	"str": {`($word:gsub("%a", function(+str) $ENTER return $word end))`},
}

var varargs = []string{`select("#", ...)`, "((...) or 0)", "sum(...)", "#{...}", "math.max(1, ...)", "(select(-1, 0, ...))", "(select(2, ...) or 1)"}

// faults fail for values of some types.
var faults = []string{
	"(&any * 0 == 0)", "(1 - &any < 0)", "#&any", "&any.x", `(&any .. "" == "")`, "(&any < 1)", "(&str >= &any)",
	"(floor(&any) > 0)", "&any:len()", "&rec.missing.x", "(-&map[$key] < 0)", "(&list[$int] % 2)", "&rec.extra[1]",
	"#string.upper(&any)", "assert(&any, $word)", "(&bool and error($word) or 1)", "(&bool and undefined($int))",
	"({[&any] = 1})[1]", "(&list[$int] <= &int)", "rawget(&any, 1)",
	"(&bag.$field > 0)", "&bag:total()", "(&vec < &any)", "&bag.$field.x", "setmetatable(&bag, &int)",
}

var grammar = map[string][]string{
	"small": {"$int % 10", "$int % 97", "$int % 1009 - 500", "$int % -7", "1", "6"},
	"index": {"1", "2", "3", "$int % 3 + 1"},
	"row":   {"1", "2", "$int % 2 + 1"},
	"key": {
		"$int % 5", "$int % 40 - 3", "$int % 7 * 1000003", "$str:sub(1, 1)", `"x"`, `"a"`, "rawequal($bool, true)", "$int % 4 + 0.5",
		"cell($int % 9, $int % 9)", `$small .. "," .. $small`, `"a long key " .. $int % 3`, "$name",
	},
	"word":  {"$str:sub(1, 9)", "$str:sub(-5)", `("b")`},
	"ints":  {"$small", "$small, $small", "unpack($list, 1, 3)", "unpack(&list, 2, $index)", "divide($small, 3)", "$word:byte(1, 3)"},
	"field": {"p", "q", "r", "longer_name", "longer_game"},
	"name":  {"FIELDS[$int % 5 + 1]", `"longer_" .. ($bool and "name" or "game")`, `"made" .. $small`},
	"yield": {"note(coroutine.yield($ints))", "@int = coroutine.yield($word, $list) or 0", "walk($index)", "apply(coroutine.yield)"},
	"throw": {
		"if $bool then error($word) end", "if $bool then error({code = $small}) end", "if $bool then error($word, 0) end",
		"assert($bool, $word)", "error()",
	},
	"source": {"$list", "$map", "$bag", "({})"},
	"target": {"{}", "{}", "{9}", "{p = 1, [2] = 8}", "clone($map)", "setmetatable({}, METAS[$int % 5 + 1])"},
	"order":  {"<", "<=", ">", ">=", "==", "~="},

	"int": {
		"($int + $int)", "(&int - $int)", "($int - &int)", "($int + 1)", "(&int * $int % 1009)", "($small) * &int % 13", "(-&int)",
		"(&int * 16807 % 2147483647)", "((&int + 2 ^ 40) % 1000)", "(&int % ($int % 5 + 1))", "(($int % 4) ^ 2)", "(2 ^ ($int % 34))",
		"floor($int / 3)", "math.floor(&int / -4)", "math.ceil(&int / 2)", "math.abs($int)", "math.min($int, $int)",
		"math.max($int, $ints)", "math.fmod($int, 5)", "(math.modf(&int / 3))", "gcd($small, $small)", "sum($ints)",
		"bit.band($small, $small)", "bit.bor($small, 8)", "bit.bxor($small, $small)", "bit.bnot($small)",
		"bit.lshift($small, $int % 32)", "bit.rshift($small, $int % 32)", "bit.arshift($small, 2)",
		"($bool and $int or $int)", "#$list", "#$str", "$list[$index]", "(&list[$int] or 0)", "(&list[&int + 1] or -1)",
		"($map[$key] or 0)", "(&map.a or &map.x or 2)", "(rawget($map, $key) or 1)", "$rec.x", "&rec.y", "$grid[$row][$index]",
		"($str:byte($small) or 0)", `($str:find($word, 1, true) or 0)`, `(tonumber($word:match("%d%d?") or "") or 0)`,
		`(("" .. $small) + 1)`, "(select($index, $small, $small, $small))", `select("#", $ints)`, "(select(2, divide($int, 4)))",
		"$vec.x", "$vec:dot($vec)", "($vec($small))", "squares[$small + 0 * SIZE]", "STEPS[$index].dx", "#NAMES",
		`(type(&any) == "number" and &any % 50 or 0)`,
		"cell($int % 9, $int % 9)", "row(&int % 70)", "(math.abs(&int1 % 8 - &int2 % 8) + floor(&int1 / 8) % 5)", "(&int * LIMIT % 11 + &int % 3 * 2)",
		"scaled($small)", "(LIMIT + Settings.scale)", "Settings.nested.offset", "count($map)", "count($bag)", "({4, 5, 6})[$index]",
		"(({a = 1, b = 2})[$key] or 0)", "#({1, {2}, 3})",
		"(&bag.$field or 0)", "($bag.$field or 1)", "(&bag[$name] or 2)", "(&bag.total and &bag:total() or 3)", "(rawget(&bag, $name) or 4)",
	},
	"num": {
		"(&num + $num)", "($num - &num)", "(&num * $num)", "($num / &num)", "(&int / $int)", "(&num % $num)", "($int % &num)",
		"(-&num)", "(&num ^ 2)", "(&int * $num)", "$int", "math.sqrt($num)", "math.floor($num)", "math.ceil($num)", "math.abs($num)",
		"math.min($num, $num)", "math.max($num, $int)", "($bool and $num or $num)", "(&list[$num] or 0.5)",
	},
	"bool": {
		"($int $order $int)", "(&int $order $small)", "($num $order $num)", "($str $order $str)", "($vec $order $vec)",
		"(not $bool)", "(not $any)", "($bool and $bool)", "($bool or $bool)", "($any == $any)", "($any ~= nil)", "($list == $list)",
		"($int % 2 == 0)", "(&map[$key] == nil)", `(type($any) == "table")`, `(&str:sub(&int % 5, &int % 5) == "a")`,
		"(next($map) == nil)", "sextant.equal($map, $map)", "sextant.equal($grid, $grid)", "sextant.equal($bag, $bag)", "(({[&vec] = true})[$vec] == true)", "rawequal($vec, $vec)", "(&int == $any)",
	},
	"str": {
		"($str .. $str)", "($str .. $small)", `($small .. "," .. $small)`, "$str:sub($small, $small)", "$str:sub($index)",
		"(&str:sub(1, &int % 4) .. $word .. &str:sub(&int % 4 + 2))", "$str:upper()", "$str:reverse()", "$word:rep($int % 3)",
		"string.char($int % 4 + 97)", "tostring($int)", "tostring($bool)", "tostring($vec)", "($vec .. $word)", "type($any)",
		`concat($list, ",")`, "table.concat($list)", `("%d:%s"):format($small, $word)`, `string.format("%3d %.1f", $small, ($small) / 4)`,
		`($str:gsub("%d", "<%0>"))`, `($str:match("%a+") or "")`, "$rec.name", "NAMES[$index]", "($bool and $str or $str)",
	},
	"list": {"({unpack($list)})", "sextant.copy($list)", "deep($list)", "clone($list)", "$rec.items", "$grid[$row]", "($bool and $list or $list)", "({$small, $small, $small, $ints})"},
	"map":  {"clone($map)", "sextant.copy($map)", "deep($map)", "deeper($map)", "({[$key] = $small, [$key] = $small})", "($bool and $map or $map)"},
	"rec":  {"clone($rec)", "sextant.copy($rec)", "deep($rec)", "deeper($rec)", "({x = &rec.y, y = $small, name = &rec.name, items = &rec.items, extra = $any})"},
	"grid": {"({clone(&grid[1]), clone(&grid[2])})", "({&list, &list})", "sextant.copy($grid)", "deeper($grid)"},
	"bag":  {"clone($bag)", "sextant.copy($bag)", "deep($bag)", "deeper($bag)", "setmetatable(clone(&bag), getmetatable(&bag))", "($bool and $bag or $bag)"},
	"vec":  {"($vec + $vec)", "($vec * ($small))", "(2 * $vec)", "(-$vec)", "sextant.copy($vec)"},
	"any": {
		"($any and $any)", "($any or $any)", "($bool and $any)", "&map[$key]", "&list[$int]", "&rec.extra", "Module.extra",
		"(next($map))", "($word:find($word, 1, true))", "&map[select(1, $any)]",
	},
	"fn": {"($bool and $fn or $fn)"},

	"simple": {
		"@int = $small", "@int = $small", "&int = &int + 1", "&int = &int - 2", "@num = $num", "@bool = $bool", "@str = $word",
		"@list = $list", "@map = $map", "@rec = $rec", "@grid = $grid", "@vec = $vec", "@any = $any", "@any = $any", "@fn = $fn",
		"&bool = &bool and ($bool or $bool)", "&any = &any or $any",
		"&int1, &int2 = &int2, &int1", "&int1, &int2 = &int2, (&int1 + &int2) % 97", "@int, @str, @any = $small, $word",
		"@int, @int = divide($small, 7)", "&list[1], &list[3] = &list[3], &list[1]", "&int, &list[&int % 3 + 1] = $small, &int % 9",
		"&rec, &rec.x = $rec, $small", "&list[&int % 3 + 1] = &list[&int % 3 + 1] + 1",
		"&map[$key] = nil", "&map[$key] = $small", "&map.x = (&map.x or 0) + 1", "rawset(&map, $key, $small)", "&vec.x = $small",
		"if #&list < 7 then &list[#&list + 1] = ?small end", "if #&list < 7 then insert(&list, ?small) end",
		"if #&list < 7 then table.insert(&list, ?index, ?small) end", "if #&list > 3 then &list[#&list] = nil end",
		"if #&list > 3 then note(table.remove(&list, ?index)) end", "table.sort(&list)",
		"table.sort(&list, function(a, b) return a % 3 > b % 3 end)",
		"note($int)", "note($num)", "note($str, $bool)", "note($any)", "note($any, $ints)", "note($list, $map)",
		"@bag = $bag", "&bag.$field = nil", "&bag.$field = $small", "&bag[$name] = nil", "setmetatable(&bag, METAS[$int % 6 + 1])",
		"Base.$field = $small", "Derived[$name] = $bool and $small or nil", "METAS[3].__index = $bool and Derived or nil",
		"Derived.total = $bool and Base.total or function(self) return self.q or 5 end", "note($bag)",
		"STEPS[$index].dx = $small", `Module["comb" .. "ine"] = $fn`, "tick = counter($small)",
	},
	"compound": {
		"if $bool then $BLOCK end", "if $any then $BLOCK else $BLOCK end", "if $bool then $BLOCK elseif $bool then $BLOCK else $BLOCK end",
		"do $BLOCK end", "for +int = 1, 3 do $LOOP end", "for +int = $int % 3, $int % 6 do $LOOP end", "for +int = #$list, 1, -1 do $LOOP end",
		"for +int = $int % 4, 2, $bool and 2 or 1 do $LOOP end", "for +num = 1, 0, -0.3 do $LOOP end",
		"for +int1, +int2 in ipairs($list) do $LOOP end", "for +int1, +int2 in pairs($list) do $LOOP end",
		"for +int, +list in ipairs($grid) do $LOOP end", "for +any, +int in pairs($map) do $LOOP end",
		"for +any in next, $map do $LOOP end", `for +str in $word:gmatch("%w") do $LOOP end`,
		"for _, step in ipairs(STEPS) do local +int1, +int2 = step.dx, step.dy; $LOOP end",
		"for +int in function(last, i) if i < last then return i + 1 end end, $int % 4, 0 do $LOOP end",
		"do local turn = 0; while turn < 4 and $bool do turn = turn + 1; $LOOP end end",
		"do local turn = 0; repeat turn = turn + 1; local done = turn > 3 or $bool; $LOOP until done end",
		"for _, d in ipairs{{0, 1}, {1, 0}, {-1, 2}} do local +int1, +int2 = d[1], d[2]; $LOOP end",
		"for _, +list in ipairs{{0, 1, 2}, {1, 0, 5}} do $LOOP end", "for +str, +int in pairs{left = -1, right = 1} do $LOOP end",
		"do local +grid = {{1, 2, 3}, {4, 5, 6}}; $SCOPE $BLOCK note(+grid[1][2], #+grid[2]) end",
		"do local t = &map; for i = $int % 50, 60, $int % 9 + 1 do t[i * &int % 700] = i end; t[$key] = nil; note(count(t)); for k, v in pairs(t) do if v % 4 ~= 1 then t[k] = nil end end end",
		"do local t = {}; for i = 1, 40 do t[&int % 2 == 0 and i or 41 - i] = i % 5 end; while next(t) do local k, v = next(t); t[k] = nil; if v == 4 then note(k); t[k + 50] = 0 end end end",
		"do local from, to = $list, $list; for i = 1, #from do to[i] = from[i] end note(to) end",
		"do local from, to = $map, $target; for i = 1, $int % 6 do to[i] = from[i] end note(to, next(to)) end",
		"do local from, to = $source, $target; for i, v in ipairs(from) do to[i] = v end note(to); to[1] = 0; note(from) end",
		"do local from, to = $source, {$target}; for k, v in pairs(from) do to[1][k] = v end note(to, count(to[1])); to[1].p = 0; note(from) end",
		"for +str, +int in pairs($bag) do $LOOP end", "for +int in coroutine.wrap(function() walk(3) end) do $LOOP end",
		"note((function() $CALLED $BLOCK return $small end)());", "note(pcall(function() $CAUGHT $BLOCK return $ints end));",
		"note(xpcall(function() $CAUGHT $BLOCK end, function(e) return {e, $LEAVE ?small} end));",
		"drain(coroutine.create(function(+int) $COROUTINE $SCOPE $BLOCK $BLOCK end), $LEAVE $small);",
		"do local co = coroutine.create(function() $COROUTINE $BLOCK $LEAVE end); note(coroutine.resume(co)); do $BLOCK end drain(co, 1) end",
		"do local made = {}; for +int = 1, 3 do made[#made + 1] = function() +int = +int + 1; return +int end end note(made[1](), made[1](), made[3]()) end",
	},
	"emit": {
		"emit($small)", "emit($word, $int % 5)", `emit($list, "move " .. $word)`, "emit($map, 0.5, $word)", "emit($grid)",
		"emit({x = $small, y = $small, on = $bool}, $int % 9 + 1, NAMES[$index])", "emit({$small, $word, $list, extra = $any})",
		`emit($small, ("%d to %s"):format($small, $word))`, `emit($small, 2, $small .. "," .. $word)`, `emit($word, string.format("at %s", $small))`,
		"emit(sextant.copy($rec))", "emit(clone($bag))", "emit(state)", "&list[2] = $small; emit(&list); &list[2] = 0; emit(&list)", "for +int = 1, 2 do emit($rec, +int) end",
	},
}

// grammar54 adds to grammar. Here an int may be an integer or a float, and a wide
// is an integer of any size.
var grammar54 = map[string][]string{
	"wide": {
		"math.maxinteger", "math.mininteger", "9007199254740993", "(-1)", "0x7fffffff", "floor($small)", "($small | 0)", "(&int // 1 | 0)",
		"$wideop", "$wideop",
	},
	"wideop": {
		"($wide + $wide)", "($wide - 1)", "($wide * $wide)", "(-$wide)", "($wide // ($wide | 1))", "($wide % ($wide | 1))",
		"($wide & $wide)", "($wide ~ $wide)", "(~$wide)", "($wide << $int % 70)", "($wide >> $int % 140 - 70)", "($wide >> 3)",
		"($wide // 8)", "($wide % 16)", "math.abs($wide)", "(1 << $int % 64)",
	},
	"int": {
		"($int // 3)", "(&int // -2)", "($int // ($int % 4 + 1))", "($int & 255)", "(&int | $int)", "($int ~ &int)", "(~&int)",
		"($int << 2 & 1023)", "(&int >> $int % 5 & 63)", "($wideop % 1000)", "($wideop >> 54)", "($int + 0.0)", "($int / 1)",
		"(math.tointeger($num) or 0) % 100", "table.pack($ints).n", "rawlen($list)", `(string.unpack("<i2", string.pack("<i2", $small)))`,
	},
	"num":   {"($num // 1)", "($int // ($num + 0.0))", "$wideop", "($wideop + 0.0)", "($wideop / 2)"},
	"bool":  {"($wideop $order $num)", "($wide $order $wide)", "math.ult($wide, $wide)", `(math.type($num) == "integer")`},
	"str":   {"tostring($wideop)", `("%x"):format($wide)`, "utf8.char($int % 3000)", `$word:rep(2, "-")`},
	"key":   {"$wide", "$int % 5 + 0.0"},
	"list":  {"table.move($list, 1, 3, 1, {})", "table.move(&list, 1, 2, 2)"},
	"yield": {"note($int, pausing.p, pausing + $int, pausing < $int)", "pausing[$key] = $small", "note(#pausing, pausing($any))"},
	"throw": {"note(&int // ($int % 2))", "note(&num & 1)", "error($small)", "local bad <close> = $int % 2 == 0 and 1"},
	"compound": {
		"for +int = 1, 4 do if $bool then goto $LABEL end do $LOOP end ::$LABEL:: end",
		"do for _ = 1, 2 do for +int = 1, 2 do do $LOOP end if $bool then goto $LABEL end end end ::$LABEL:: end",
		"do local turn = 0; ::$LABEL:: local held = turn; tick = function(n) held = (held + n) % 9; return held end; " +
			"turn = turn + 1; note(tick($small)); if turn < 3 then goto $LABEL end end",
		"do local c <close> = closer($small); $BLOCK end",
		"do local a <close> = closer(1); local b <close> = $bool and closer(2); $BLOCK end",
		"note(pcall(function() $CAUGHT local a <close> = closer(1); local b <close> = setmetatable({}, {__close = function() error($LEAVE ?word) end}); end));",
		"for +any, +int in next, $map, nil, closer($word) do $LOOP end",
		"do local k <const> = $small; note(k + $int, function() return k end) end",
		"for i = math.maxinteger - floor($index), math.maxinteger do note(i) end", "for +int = 1, $int % 4 + 0.5 do $LOOP end",
		"do local co = coroutine.create(function() $COROUTINE local c <close> = closer(0); $BLOCK end); note(coroutine.resume(co)); note(coroutine.close(co)) end",
		"note(xpcall(function(+int) $CAUGHT $SCOPE $BLOCK end, type, $LEAVE $small));",
	},
}
