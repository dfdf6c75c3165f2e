package lib

import "github.com/sextant/sextant/lua/internal/rt"

var stringFunctions = []rt.Native{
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

func stringByte(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	if len(args) == 2 && args[0].IsString() && args[1].IsNumber() {
		if s, i := args[0].Str(), args[1].Number(); 1 <= i && i <= float64(len(s)) {
			return rt.Int(int(s[int(i)-1]))
		}
	}
	s := m.StringArg(args, 0)
	first := position(s, m.OptionalInt(args, 1, 1))
	from, to := max(first, 1), min(position(s, m.OptionalInt(args, 2, first)), len(s))
	if from == to {
		return rt.Int(int(s[from-1]))
	}
	if to-from >= rt.MaxValues {
		m.Fail("stack overflow (string slice too long)")
	}
	m.Results = m.Results[:0]
	for i := from; i <= to; i++ {
		m.Results = append(m.Results, rt.Int(int(s[i-1])))
	}
	return m.Many()
}

func char(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	v, room := m.NewString(len(args))
	for i := range args {
		code := m.IntArg(args, i)
		if code < 0 || code > 255 {
			m.FailArg(i, "invalid value")
		}
		room[i] = byte(code)
	}
	if len(room) == 1 {
		return rt.Char(room[0])
	}
	return v
}

func length(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	return rt.Int(len(m.StringArg(args, 0)))
}

// changeCase returns a function that gives the letters of one case the other.
func changeCase(from class) func(*rt.Machine, *rt.Function, rt.Args) rt.Value {
	return func(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
		s := m.StringArg(args, 0)
		v, room := m.NewString(len(s))
		for i := range room {
			if room[i] = s[i]; is(s[i], from) {
				room[i] ^= 'a' - 'A'
			}
			pace(m, i)
		}
		return v
	}
}

// pace ticks for a loop whose turn i handles one byte.
func pace(m *rt.Machine, i int) {
	if i&63 == 63 {
		m.Tick()
	}
}

func rep(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	s, n := m.StringArg(args, 0), max(m.IntArg(args, 1), 0)
	v, room := m.NewString(int(min(int64(len(s))*int64(n), rt.MaxString+1)))
	for done := 0; done < len(room); {
		part := room[done:min(done+stride, len(room))]
		if done < len(s) {
			done += copy(part, s[done:])
		} else {
			done += copy(part, room[done%len(s):done])
		}
		m.Spend(len(part) / 256)
	}
	return v
}

func reverse(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	s := m.StringArg(args, 0)
	v, room := m.NewString(len(s))
	for i := range room {
		room[i] = s[len(s)-1-i]
		pace(m, i)
	}
	return v
}

func sub(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	s := m.StringArg(args, 0)
	from := max(position(s, m.IntArg(args, 1)), 1)
	to := min(position(s, m.OptionalInt(args, 2, -1)), len(s))
	if from > to {
		return rt.String("")
	}
	return m.Substring(s, from-1, to)
}
