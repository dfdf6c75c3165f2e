package conform

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sextant/sextant/internal/space"
	"github.com/sextant/sextant/lua/internal/interp"
	"github.com/sextant/sextant/lua/internal/lib"
	"github.com/sextant/sextant/lua/internal/rt"
	"github.com/sextant/sextant/lua/internal/syntax"
)

// engines are the ways in which Sextant can run a program.
var engines = []struct {
	name string
	run  func(*testing.T, program) string
}{
	{"loading", whileLoading},
}

func whileLoading(_ *testing.T, p program) string {
	var printed strings.Builder
	if err := interpret(p.script(true), &printed); err != nil {
		fmt.Fprintln(&printed, "error:", err)
	}
	return answerIn(printed.String())
}

func interpret(source string, printed *strings.Builder) (err error) {
	env := &space.Env{Interrupted: func() error { return nil }, Memory: &space.Budget{Limit: 1 << 30}}
	file, err := syntax.Parse(syntax.Source{Name: "case", Text: source})
	if err != nil {
		return err
	}
	code, err := interp.Prepare(file, env.Interrupted)
	if err != nil {
		return err
	}
	m := rt.New()
	if err := m.Attach(env); err != nil {
		return err
	}
	defer func() {
		if r := recover(); r != nil {
			err = rt.Recovered(r)
		}
	}()
	lib.Open(m, printed)
	engine := interp.New(m)
	m.Engine = engine
	m.Call(engine.Load(code))
	return nil
}
