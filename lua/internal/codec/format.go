package codec

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sextant/sextant/internal/text/lazy"
	"github.com/sextant/sextant/lua/internal/value"
)

const (
	lineWidth = 76
	// shownItems bounds what Describe shows of one value.
	shownItems = 500
)

// Label returns a state on one line: a string as it is, and the rest as Lua.
func Label(state string) string {
	c := scratch(true)
	v := c.Decode([]byte(state))
	if v.IsString() && v.Str() != "" && quote(v.Str()) == `"`+v.Str()+`"` {
		return v.Str()
	}
	return (&formatter{m: c.m, left: MaxSize}).format(v, nil)
}

// Describe returns any value as Lua, over several lines if it is wide, and cut
// short if it is long.
func Describe(m *value.Machine, v value.Value) string {
	return (&formatter{m: m, left: shownItems, wrap: true}).format(v, nil)
}

type formatter struct {
	m    *value.Machine
	left int // items that may still be shown
	wrap bool
}

func (f *formatter) format(v value.Value, above []*value.Table) string {
	switch {
	case v.IsString() && f.wrap:
		return quote(clip(v.Str(), 10*shownItems))
	case v.IsFloat() && f.wrap && f.m.Lua54 && v.Float() == math.Trunc(v.Float()):
		return string(f.m.AppendNumber(nil, v)) // unlike a state's, it is no integer
	case !v.IsTable():
		return scalar(v)
	case slices.Contains(above, v.Table()):
		return "<cycle>"
	}
	t := v.Table()
	above = append(above, t)
	var parts []string
	hidden := 0
	add := func(key, item value.Value) {
		switch f.left--; {
		case f.left < 0:
			hidden++
		case key.IsNil():
			parts = append(parts, f.format(item, above))
		case isName(key):
			parts = append(parts, key.Str()+" = "+f.format(item, above))
		default:
			parts = append(parts, "["+f.format(key, above)+"] = "+f.format(item, above))
		}
	}
	for _, item := range t.Items() {
		add(value.Value{}, item)
	}
	for key, item := range f.m.Pairs(t) {
		if !key.IsInt() || key.Int() < 1 || key.Int() > int64(t.Length) {
			add(key, item)
		}
	}
	if hidden > 0 {
		parts = append(parts, fmt.Sprintf("<%d more>", hidden))
	}
	line := "{" + strings.Join(parts, ", ") + "}"
	flat := !strings.ContainsAny(line[1:], "{=")
	if !f.wrap || flat || len(line)+2*len(above) <= lineWidth && !strings.Contains(line, "\n") {
		return line
	}
	return "{\n  " + strings.ReplaceAll(strings.Join(parts, ",\n"), "\n", "\n  ") + ",\n}"
}

// scalar writes anything but a table's contents. A number keeps all its digits,
// so that different states never look the same.
func scalar(v value.Value) string {
	switch {
	case v.IsString():
		return quote(v.Str())
	case v.IsBool():
		return strconv.FormatBool(v.Truthy())
	case v.IsFunction():
		return "<function>"
	case v.IsInt():
		return strconv.FormatInt(v.Int(), 10)
	case !v.IsNumber():
		return v.TypeName()
	}
	n := v.Number()
	if n == float64(int64(n)) {
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	return strings.ToLower(strings.TrimPrefix(strconv.FormatFloat(n, 'g', -1, 64), "+"))
}

// quote writes a string as Lua 5.1 reads it, in printable characters.
func quote(s string) string {
	text := []byte{'"'}
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == '"', r == '\\':
			text = append(text, '\\', byte(r))
		case r == '\n':
			text = append(text, `\n`...)
		case unicode.IsGraphic(r) && r != utf8.RuneError:
			text = append(text, s[:size]...)
		default:
			for _, b := range []byte(s[:size]) {
				text = fmt.Appendf(text, `\%03d`, b)
			}
		}
		s = s[size:]
	}
	return string(append(text, '"'))
}

var name = lazy.Regexp(`^[A-Za-z_]\w*$`)

func isName(key value.Value) bool { return key.IsString() && name().MatchString(key.Str()) }

func clip(s string, most int) string {
	if len(s) <= most {
		return s
	}
	return strings.ToValidUTF8(s[:most], "") + "..."
}

// Lacking returns a key that one state has and another lacks, at any depth of
// their records, or "".
func Lacking(has, lacks string) string {
	c := scratch(true)
	return lacking(c.m, c.Decode([]byte(has)), c.Decode([]byte(lacks)))
}

func lacking(m *value.Machine, has, lacks value.Value) string {
	if !has.IsTable() || !lacks.IsTable() {
		return ""
	}
	for key, item := range m.Pairs(has.Table()) {
		other := lacks.Table().Get(key)
		if other.IsNil() && key.IsString() {
			return Selector(key)
		}
		if path := lacking(m, item, other); path != "" {
			return Selector(key) + path
		}
	}
	return ""
}
