package puzzles_test

import "testing"

func TestEight(t *testing.T) {
	for board, cost := range map[string]int{"867254301": 31, "6 4 7  8 5 0  3 2 1": 31, "1,2,3/4,5,6/7,8,0": 0, "724506831": 20} {
		wantCost(t, "eight", params{"board": board}, cost)
	}
}
