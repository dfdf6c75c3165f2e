package lua

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/sextant/sextant/internal/text/suggest"
	"github.com/sextant/sextant/internal/text/tabular"
	"github.com/sextant/sextant/lua/internal/codec"
	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
)

// A Param is a parameter that a script declares.
type Param struct {
	Name string
	Type string // "number", "string", "boolean" or "table"
	// Default is nil for an optional parameter, and so is Value unless one was given.
	Default, Value any
}

var paramTypes = []string{"number", "string", "boolean", "table"}

// declareOptional is sextant.optional.
func (in *instance) declareOptional(args value.Args) value.Value {
	kind := slices.Index(paramTypes, in.m.StringArg(args, 0))
	if kind < 0 {
		in.m.FailArg(0, "the types are %s", strings.Join(paramTypes, ", "))
	}
	marker := in.keep(in.m.NewTable().Value())
	in.optional[marker.Table()] = paramTypes[kind]
	return marker
}

// declare is sextant.params.
func (in *instance) declare(args value.Args) value.Value {
	m := in.m
	if m.InCallback() {
		m.Fail("sextant.params works only while the script loads; call it at the top")
	}
	var declared []Param
	values := m.NewTable()
	for name, v := range m.Pairs(m.TableArg(args, 0)) {
		if !name.IsString() {
			m.Fail("parameters need names, as in sextant.params { size = 8 }")
		}
		p := Param{Name: name.Str(), Type: v.TypeName()}
		if v.IsTable() && in.optional[v.Table()] != "" {
			p.Type, v = in.optional[v.Table()], value.Value{}
		}
		p.Default = in.codec.ToGo(v, "the default of '"+p.Name+"'")
		p.Value = p.Default
		declared = append(declared, p)
		m.Set(values, name, v)
	}
	if len(in.params)+len(declared) > maxParams {
		m.Fail("a script can have at most %d parameters", maxParams)
	}
	in.params = append(in.params, declared...)
	for i := len(in.params) - len(declared); i < len(in.params); i++ {
		p := &in.params[i]
		if given := in.script.options.Params[p.Name]; given != nil {
			v := in.convert(*p, given)
			m.SetField(values, p.Name, v)
			if v.IsString() {
				p.Value = v.Str() // not copied, for it may be a whole map
			} else {
				p.Value = in.codec.ToGo(v, "'"+p.Name+"'")
			}
		}
	}
	slices.SortStableFunc(in.params, func(a, b Param) int { return cmp.Compare(a.Name, b.Name) })
	in.params = slices.CompactFunc(in.params, func(a, b Param) bool { return a.Name == b.Name })
	return values.Value()
}

const maxParams = 1000

// convert gives a parameter the value that the host passed.
func (in *instance) convert(p Param, given any) value.Value {
	if file, ok := given.(File); ok {
		given = file.Text
	}
	v := codec.FromGo(in.m, given)
	shown := aValue(v)
	if v.IsString() && p.Type != "string" {
		shown, v = tabular.Quote(v.Str()), in.parseParam(p, strings.TrimSpace(v.Str()))
	}
	if v.TypeName() != p.Type {
		want := map[string]string{"boolean": "true or false", "table": "a table, such as {1, 2, 3}"}[p.Type]
		panic(&syntax.Error{Message: fmt.Sprintf("%s must be %s, not %s; %s", p.Name, cmp.Or(want, "a "+p.Type), shown, in.listParams())})
	}
	return v
}

// parseParam returns nil for text that is not of the parameter's type.
func (in *instance) parseParam(p Param, text string) value.Value {
	switch word := strings.ToLower(text); {
	case p.Type == "number":
		if n, ok := in.m.ParseNumber(text); ok && !math.IsNaN(n.Number()) {
			return n
		}
	case p.Type == "table":
		return in.parseTable(p, text)
	case slices.Contains([]string{"true", "yes", "on", "1"}, word):
		return value.Bool(true)
	case slices.Contains([]string{"false", "no", "off", "0"}, word):
		return value.Bool(false)
	}
	return value.Value{}
}

// parseTable reads a table as Lua writes it, or a list of words like those of the default.
func (in *instance) parseTable(p Param, text string) value.Value {
	if strings.HasPrefix(text, "{") {
		file, err := syntax.Parse(syntax.Source{Text: "return " + text, Version: in.file().Version})
		if err != nil {
			return value.Value{}
		}
		if values := file.Main.Body[0].(*syntax.Return).Values; len(values) == 1 && syntax.Literal(values[0]) {
			in.checkNumerals(file)
			return in.m.Literal(values[0])
		}
		return value.Value{}
	}
	sample, _ := p.Default.([]any)
	if len(sample) == 0 {
		return value.Value{}
	}
	item := Param{Type: codec.FromGo(in.m, sample[0]).TypeName()}
	list := in.m.NewTable()
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		v := value.String(word)
		if item.Type != "string" {
			if v = in.parseParam(item, word); v.IsNil() {
				return v
			}
		}
		in.m.Append(list, v)
	}
	return list.Value()
}

// filename is sextant.filename: the file that a parameter was read from, or nil.
func (in *instance) filename(args value.Args) value.Value {
	if file, ok := in.script.options.Params[in.m.StringArg(args, 0)].(File); ok {
		return value.String(file.Name)
	}
	return value.Value{}
}

func (in *instance) listParams() string {
	if len(in.params) == 0 {
		return "the puzzle takes no parameters"
	}
	var list []string
	for _, p := range in.params {
		list = append(list, fmt.Sprintf("%s (%s)", p.Name, p.Type))
	}
	return "the parameters are " + strings.Join(list, ", ")
}

// unknownParam returns the error for a parameter that was given and never
// declared. That is likelier to be the cause than the script's own failure is.
func (in *instance) unknownParam(failure error) error {
	if _, faulty := failure.(*Error); failure != nil && (!faulty || len(in.params) == 0) { //nolint:errorlint // try wraps nothing
		return failure
	}
	var names []string
	for _, p := range in.params {
		names = append(names, p.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(in.script.options.Params)) {
		if slices.Contains(names, name) {
			continue
		}
		message := fmt.Sprintf("unknown parameter %s; %s%s", tabular.Quote(name), in.listParams(), suggest.Hint(name, names))
		return &Error{Message: message}
	}
	return failure
}
