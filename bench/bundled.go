package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

func bundledBenchmarks() []benchmark {
	const korf, felner = "data/tiles/korf100.txt", "data/tiles/korf_felner_24.txt"
	const optimum24 = 1026 // of the first ten boards
	beam := batch("beam", boards(felner, 10), "tiles", "goal="+inOrder(25), "--algo", "beam", "--width", "10000", "--workers", "1")
	microban := batch("Sextant", pushes, "sokoban", "levels=@"+sharedFile("data/sokoban/Microban.txt"), "--timeout", "10s")
	beam.inexact, beam.fallible, microban.inexact, microban.fallible = true, true, true, true
	return []benchmark{{
		name: "korf100", about: "All of Korf's 100 boards: the bundled tiles from a cold cache, and IDA* in C.", cost: 5305, runs: 1,
		contenders: []contender{
			{name: "C", slow: true, command: func(w *builder) ([]string, error) {
				path, err := w.tilesBaseline()
				return []string{"sh", "-c", `cut -d' ' -f2-17 "$1" | xargs -L1 "$0" idastar`, path, sharedFile(korf)}, err
			}},
			batch("Sextant", boards(korf, 100), "tiles", "goal="+inOrder(16)),
		},
		targets: []target{
			{measure: cpuTime, of: "Sextant", to: "C", atMost: 1.0 / 3},
			{measure: peakMemory, of: "Sextant", atMost: 4096},
		},
	}, {
		name: "tiles24", about: "A beam of 10,000 on the first ten 24-puzzles of Korf and Felner, from a cold cache.", cost: optimum24, runs: 1,
		contenders: []contender{beam},
		targets:    []target{{measure: pathCost, of: "beam", atMost: 1.25 * optimum24}, {measure: wallTime, of: "beam", atMost: 110}},
	}, {
		name: "microban", about: "The 155 levels of Microban in the fewest pushes, with ten seconds for each.", runs: 1,
		contenders: []contender{microban},
		targets:    []target{{measure: passes, of: "Sextant", atLeast: 150}},
	}, {
		name: "cube2", about: "One of the hardest positions of the 2x2x2 cube.", cost: 11,
		contenders: []contender{sextant("Sextant", "solve", "cube2", "scramble=R U' R2 U R' U2 F R F R' F")},
		targets:    []target{{measure: wallTime, of: "Sextant", atMost: 5}},
	}}
}

func inOrder(n int) (board string) {
	for tile := range n {
		board += fmt.Sprint(tile, " ")
	}
	return board
}

// batch runs the command on a cases file.
func batch(name string, cases func() (string, error), args ...string) contender {
	return contender{name: name, command: func(w *builder) ([]string, error) {
		path := filepath.Join(w.dir, "cases.csv")
		text, err := cases()
		if err == nil {
			err = os.WriteFile(path, []byte(text), 0o600)
		}
		if err != nil {
			return nil, err
		}
		return sextant(name, append([]string{"batch", "--cases", path}, args...)...).command(w)
	}}
}

// boards returns the cases for the first rows of a file of "id, tiles, length".
func boards(file string, n int) func() (string, error) {
	return func() (string, error) {
		text, err := os.ReadFile(sharedFile(file))
		cases, n := "board,expect\n", n
		for line := range strings.Lines(string(text)) {
			if fields := strings.Fields(line); n > 0 {
				cases, n = cases+strings.Join(fields[1:len(fields)-1], " ")+","+fields[len(fields)-1]+"\n", n-1
			}
		}
		return cases, err
	}
}

func pushes() (string, error) {
	text, err := os.ReadFile(sharedFile("data/sokoban/microban_answers.csv"))
	cases := ""
	for line := range strings.Lines(string(text)) {
		cases += line[:strings.LastIndexByte(line, ',')] + "\n"
	}
	return strings.Replace(cases, "pushes", "expect", 1), err
}
