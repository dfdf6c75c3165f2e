package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

func noveltyBenchmarks() []benchmark {
	const birds = "workloads/games/birds.lua"
	levels := batch("novelty", snakebirdCases, birds, "--algo", "novelty", "--shorten", "--max-nodes", "300000")
	levels.inexact, levels.fallible = true, true
	water := batch("novelty", func() (string, error) { return "level,expect\n1,solvable\n2,solvable\n3,solvable\n4,solvable\n", nil },
		"workloads/games/water.lua", "levels=@workloads/games/water.txt", "--algo", "novelty", "--max-nodes", "100000")
	water.inexact, water.fallible = true, true
	// Neither solves this level within the limit, so both make as many expansions.
	hardest := func(algorithm string) contender {
		c := batch(algorithm, func() (string, error) {
			return "level,expect\n@" + snakebirdFile("levels/star6.txt") + ",solvable\n", nil
		},
			birds, "--algo", algorithm, "--max-nodes", "50000", "--workers", "1")
		c.fallible = true
		return c
	}
	return []benchmark{{
		name: "novelty-birds", about: "Snakebird's 53 levels with no heuristic, shortened, and 300,000 expansions for each.", runs: 1,
		contenders: []contender{levels},
		targets: []target{
			{measure: passes, of: "novelty", atLeast: 46},
			{measure: costOverOptimum, of: "novelty", atMost: 1.15},
		},
	}, {
		name: "novelty-water", about: "The four levels of water sort with no heuristic, and 100,000 expansions for each.", runs: 1,
		contenders: []contender{water},
		targets:    []target{{measure: passes, of: "novelty", atLeast: 4}},
	}, {
		name: "novelty-expansion", about: "50,000 expansions of Snakebird's last level.", runs: 3,
		contenders: []contender{hardest("novelty"), hardest("astar")},
		targets:    []target{{measure: cpuTime, of: "novelty", to: "astar", atMost: 1.5}},
	}}
}

// snakebirdFile returns an absolute path, since one in a cases file is relative to that file.
func snakebirdFile(name string) string {
	path, _ := filepath.Abs(sharedFile("data/snakebird/" + name)) // a failure shows when it is read
	return path
}

// snakebirdCases asks for any solution of each level, and notes its published length.
func snakebirdCases() (string, error) {
	text, err := os.ReadFile(snakebirdFile("cases.csv"))
	cases := "level,expect,#optimum\n"
	for row := range strings.FieldsSeq(string(text)) {
		if level, optimum, _ := strings.Cut(row, ","); level != "level" {
			cases += fmt.Sprintf("@%s,>=%[2]s,%[2]s\n", snakebirdFile(level[1:]), optimum)
		}
	}
	return cases, err
}

// optimum returns the least cost that a case notes for itself, or 0.
func (r result) optimum() float64 {
	n, _ := strconv.ParseFloat(r.Notes["optimum"], 64)
	return n
}
