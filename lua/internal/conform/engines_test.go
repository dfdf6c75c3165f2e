package conform

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/lua"
)

// An engine is one of the ways in which Sextant can run a program.
type engine struct {
	name               string
	loading, interpret bool
}

var engines = []engine{{name: "loading", loading: true}, {name: "interpreted", interpret: true}, {name: "compiled"}}

// run returns the answer of a program.
func (e engine) run(t *testing.T, p program) string {
	answer, _ := e.load(t, p)
	return answer
}

// load also returns the script, unless that failed to load.
func (e engine) load(t *testing.T, p program) (string, *lua.Script) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var printed strings.Builder
	script, err := lua.Load(ctx, "case", p.script(e.loading), lua.Options{Output: &printed, Interpret: e.interpret, Version: p.version})
	if err == nil && !e.loading {
		err = callBack(ctx, script.Model().Model, &printed)
	}
	if fault, ok := errors.AsType[*lua.Error](err); ok {
		// An error without a place is given that of its callback.
		if fault.Line > 0 && !strings.HasPrefix(fault.Source, "successors =") {
			fault.Message = fmt.Sprint(fault.Line, ": ", fault.Message)
		}
		err = errors.New(strings.ReplaceAll(fault.Message, "\n", " "))
	}
	if err != nil {
		fmt.Fprintln(&printed, "error:", err)
	}
	return transcribe(printed.String()).String(), script
}

// callBack does through a model what drive.lua does.
func callBack(ctx context.Context, model core.Model, printed *strings.Builder) error {
	env := &limit.Env{Interrupted: ctx.Err, Memory: &limit.Budget{Limit: limit.DefaultMemory}}
	rules, err := model.Bytes(env)
	if err != nil {
		return err
	}
	defer rules.Close()
	start := model.Starts[0].(string)
	made := func() int { return len(transcribe(printed.String())) }
	for more := true; more; more = made() < calls-1 {
		var batch core.Batch
		if err := rules.Successors([]byte(start), &batch); err != nil {
			return err
		}
		for i, move := range batch.Moves {
			if _, err := rules.Heuristic(batch.State(i)); err != nil {
				return err
			}
			fmt.Fprintln(printed, "at", move.Cost)
		}
	}
	names, err := model.MoveNames(env, start)
	for _, name := range names {
		fmt.Fprintf(printed, "named <%s>\n", name)
	}
	return err
}
