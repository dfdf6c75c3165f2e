package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/solver"
)

func guardBenchmarks() []benchmark {
	return []benchmark{
		{name: "guards", about: "The worst of the bad scripts, under --timeout 1s --max-memory 256MiB and ulimit -v.", instead: measureGuards},
		{name: "cancel", about: "The longest that any of the bad scripts takes to stop, through the Go API.", instead: measureCancel},
	}
}

// eachBadScript gives the scripts of the lua package's own test: at load, compiled
// and interpreted.
func eachBadScript(visit func(name, source string, interpret bool) error) error {
	text, err := os.ReadFile(filepath.Join("..", "lua", "testdata", "hostile.txt"))
	if err != nil {
		return err
	}
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		name, code, _ := strings.Cut(line, ": ")
		for i, place := range []string{"at load", "compiled", "interpreted"} {
			source := "local function bad(_, emit) " + code + " end\n"
			if i == 0 {
				source += "bad(1, function() end)\n"
			}
			if err := visit(name+", "+place, source+"return { start = 1, goal = -1, successors = bad }", i == 2); err != nil {
				return err
			}
		}
	}
	return nil
}

// A worst is the largest figure seen, and where.
type worst struct {
	figure float64
	name   string
}

func (w *worst) note(figure float64, name string) {
	if figure > w.figure {
		*w = worst{figure, name}
	}
}

func measureGuards(w *builder) error {
	program, err := w.sextant()
	if err != nil {
		return err
	}
	var seconds, memory worst
	path := filepath.Join(w.dir, "bad.lua")
	err = eachBadScript(func(name, source string, interpret bool) error {
		if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
			return err
		}
		child := exec.Command("sh", "-c", `ulimit -v 4000000; exec "$0" "$@"`, program, "solve", path,
			"--json", "--timeout", "1s", "--max-memory", "256MiB", fmt.Sprint("--interpret=", interpret))
		began := time.Now()
		out, _ := child.Output() // the status is in the JSON, which a crash would not print
		if !strings.HasPrefix(string(out), `{"status":"limit"`) && !strings.HasPrefix(string(out), `{"status":"error"`) {
			return fmt.Errorf("%s: %v: %.200s", name, child.ProcessState, out)
		}
		used := usage(child.ProcessState, began)
		seconds.note(used[wallTime], name)
		memory.note(used[peakMemory], name)
		return nil
	})
	if err == nil {
		fmt.Printf("%s\n%s\n\n", target{atMost: 3}.verdict(seconds.name, seconds.figure, " s"), target{atMost: 640}.verdict(memory.name, memory.figure, " MiB"))
	}
	return err
}

func measureCancel(*builder) error {
	const memory, after = 256 << 20, 200 * time.Millisecond
	var delay worst
	err := eachBadScript(func(name, source string, interpret bool) error {
		runtime.GC() // so that no script pays for the garbage of the one before
		ctx, cancel := context.WithCancel(context.Background())
		defer cancel()
		began := time.Now()
		time.AfterFunc(after, cancel)
		if script, err := lua.Load(ctx, name, source, lua.Options{Interpret: interpret, MaxMemory: memory}); err == nil {
			_, _ = solver.Solve(ctx, script, solver.Options{MaxMemory: memory}) // all that matters is when it returns
		}
		late := float64((time.Since(began) - after).Milliseconds())
		if delay.note(late, name); late > 100 {
			fmt.Printf("- %s: %.0f ms\n", name, late)
		}
		return nil
	})
	if err == nil {
		fmt.Printf("%s\n\n", target{atMost: 100}.verdict(delay.name, delay.figure, " ms"))
	}
	return err
}
