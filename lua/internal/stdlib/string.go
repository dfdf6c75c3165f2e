package stdlib

import "github.com/sextant/sextant/lua/internal/value"

var stringFunctions = []value.Native{
	{Name: "string.byte", Call: stringByte},
	{Name: "string.char", Call: char},
	{Name: "string.find", Call: find},
	{Name: "string.format", Call: format},
	{Name: "string.gmatch", Call: gmatch},
	{Name: "string.gsub", Call: gsub},
	{Name: "string.len", Call: length},
	{Name: "string.lower", Call: changeCase(upper)},
	{Name: "string.match", Call: match},
	{Name: "string.rep", Call: rep},
	{Name: "string.reverse", Call: reverse},
	{Name: "string.sub", Call: sub},
	{Name: "string.upper", Call: changeCase(lower)},
}

// position turns a place counted from the end of s into one counted from its start.
func position(s string, i int) int {
	if i < 0 {
		return max(0, i+len(s)+1)
	}
	return i
}

const sliceTooLong = "stack overflow (string slice too long)"

func stringByte(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	s := m.StringArg(args, 0)
	first := position(s, m.OptionalInt(args, 1, 1))
	from, to := max(first, 1), min(position(s, m.OptionalInt(args, 2, first)), len(s))
	if from == to {
		return value.Int(int(s[from-1]))
	}
	if to-from >= value.MaxValues {
		m.Fail(sliceTooLong)
	}
	m.Results = m.Results[:0]
	for i := from; i <= to; i++ {
		m.Results = append(m.Results, value.Int(int(s[i-1])))
	}
	return m.Many()
}

func char(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	room := m.NewBytes(len(args))
	for i := range args {
		code := m.IntArg(args, i)
		if code < 0 || code > 255 {
			m.FailArg(i, "%s", worded(m, "invalid value", "value out of range"))
		}
		room[i] = byte(code)
	}
	return value.Bytes(room)
}

func length(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	return value.Int(len(m.StringArg(args, 0)))
}

// changeCase returns a function that gives the letters of one case the other.
func changeCase(from class) func(*value.Machine, *value.Function, value.Args) value.Value {
	return func(m *value.Machine, _ *value.Function, args value.Args) value.Value {
		s := m.StringArg(args, 0)
		room := m.NewBytes(len(s))
		for i := range room {
			if room[i] = s[i]; is(s[i], from) {
				room[i] ^= 'a' - 'A'
			}
			pace(m, i)
		}
		return value.Bytes(room)
	}
}

// pace ticks for a loop whose turn i handles one byte.
func pace(m *value.Machine, i int) {
	if i&63 == 63 {
		m.Tick()
	}
}

func rep(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	s, n, separator := m.StringArg(args, 0), int64(m.IntArg(args, 1)), ""
	// A script in Lua 5.1 may pass a stray number, as in s:rep(math.modf(x)).
	if m.Lua54 || args.At(2).IsString() {
		separator = optionalString(m, args, 2, "")
	}
	period := len(s) + len(separator)
	room := m.NewBytes(int(max(0, min(int64(period)*n-int64(len(separator)), value.MaxString+1))))
	for done := 0; done < len(room); {
		part := room[done:min(done+stride, len(room))]
		switch {
		case done < len(s):
			done += copy(part, s[done:])
		case done < period:
			done += copy(part, separator[done-len(s):])
		default:
			done += copy(part, room[done%period:done])
		}
		m.Spend(len(part) / 256)
	}
	return value.Bytes(room)
}

func reverse(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	s := m.StringArg(args, 0)
	room := m.NewBytes(len(s))
	for i := range room {
		room[i] = s[len(s)-1-i]
		pace(m, i)
	}
	return value.Bytes(room)
}

func sub(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	s := m.StringArg(args, 0)
	from := max(position(s, m.IntArg(args, 1)), 1)
	to := min(position(s, m.OptionalInt(args, 2, -1)), len(s))
	if from > to {
		return value.String("")
	}
	return m.Substring(s, from-1, to)
}
