package main

import (
	"math"
	"math/bits"
	"strconv"
	"strings"

	"github.com/sextant/sextant/solver"
)

const solvedBoard = 0xfedcba9876543210

// fifteen returns the 15-puzzle as a uint64 whose nibble i is the tile in cell i.
// The heuristic is Manhattan distance, with each tile's share times its cost.
func fifteen(board string, costOf func(tile float64) float64) solver.Problem[uint64] {
	var start uint64
	for cell, field := range strings.Fields(board) {
		tile, err := strconv.ParseUint(field, 10, 4)
		if err != nil {
			panic(err)
		}
		start |= tile << (4 * cell)
	}

	var (
		cost     [16]float64
		adjacent [16][]uint8     // as shifts
		pairs    [8][256]float64 // the estimate for each byte of a state
	)
	steps := func(a, b int) float64 { return math.Abs(float64(a/4-b/4)) + math.Abs(float64(a%4-b%4)) }
	for a := range 16 {
		if a > 0 {
			cost[a] = costOf(float64(a))
		}
		for b := range 16 {
			if steps(a, b) == 1 {
				adjacent[a] = append(adjacent[a], uint8(4*b))
			}
		}
	}
	for i := range pairs {
		for b := range pairs[i] {
			pairs[i][b] = cost[b%16]*steps(b%16, 2*i) + cost[b/16]*steps(b/16, 2*i+1)
		}
	}

	return solver.Problem[uint64]{
		Start: start,
		Goal:  func(s uint64) bool { return s == solvedBoard },
		Successors: func(s uint64, emit func(uint64, float64)) {
			blank := bits.TrailingZeros64((s-0x1111111111111111)&^s&0x8888888888888888) / 4 & 15
			for _, shift := range adjacent[blank] {
				tile := s >> (shift & 63) & 15
				emit(s^tile<<(shift&63)^tile<<(4*blank), cost[tile])
			}
		},
		Heuristic: func(s uint64) float64 {
			return (pairs[0][byte(s)] + pairs[1][byte(s>>8)]) + (pairs[2][byte(s>>16)] + pairs[3][byte(s>>24)]) +
				((pairs[4][byte(s>>32)] + pairs[5][byte(s>>40)]) + (pairs[6][byte(s>>48)] + pairs[7][s>>56]))
		},
	}
}
