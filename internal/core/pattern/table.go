package pattern

import (
	"encoding/binary"
	"math"
	"math/bits"
	"sort"
)

// A Table holds the cost to the goal of each abstract state, in a byte. It never
// changes.
type Table struct {
	costs [256]float64 // for each byte; 0 stands for +Inf
	cells []byte
	// tags, for an abstraction function, has 32 bits of the hash of the state in each
	// cell. States that share a cell get the least of their costs.
	tags []uint32
}

// A level counts the distinct costs in a table from 1, cheapest first.
type level = uint16

// quantize chooses the table's costs, and returns the byte for each level. Where
// there are too many, they are rounded down.
func (t *Table) quantize(costs []float64) []byte {
	t.costs[0] = math.Inf(1)
	chosen := t.costs[1:]
	if len(costs) <= len(chosen) {
		chosen = chosen[:copy(chosen, costs)]
	} else {
		for i := range chosen {
			chosen[i] = costs[i*len(costs)/len(chosen)]
		}
	}
	bytes := make([]byte, len(costs)+1)
	for i, cost := range costs {
		bytes[i+1] = byte(sort.Search(len(chosen), func(j int) bool { return chosen[j] > cost }))
	}
	return bytes
}

// Find returns the cost for what an abstraction function gave.
func (t *Table) Find(abstract []byte) float64 {
	cell, _ := t.probe(abstract)
	return t.costs[t.cells[cell]]
}

// probe returns the cell of a state, or else an empty one. The hash is FNV-1a with
// a last mixing step, and is part of the stored format.
func (t *Table) probe(abstract []byte) (cell int, tag uint32) {
	hash := uint64(0xcbf29ce484222325)
	for _, b := range abstract {
		hash = (hash ^ uint64(b)) * 0x100000001b3
	}
	hash = (hash ^ hash>>32) * 0x9e3779b97f4a7c15
	home, _ := bits.Mul64(hash, uint64(len(t.cells)))
	cell, tag = int(home), uint32(hash)
	for t.cells[cell] != 0 && t.tags[cell] != tag {
		if cell++; cell == len(t.cells) {
			cell = 0
		}
	}
	return cell, tag
}

// Size returns the bytes that the table takes.
func (t *Table) Size() int64 { return int64(8*len(t.costs) + len(t.cells) + 4*len(t.tags)) }

// Append appends the costs, any tags and the cells, all little-endian.
func (t *Table) Append(b []byte) []byte {
	b, _ = binary.Append(b, binary.LittleEndian, t.costs[:]) // these types cannot fail
	b, _ = binary.Append(b, binary.LittleEndian, t.tags)
	return append(b, t.cells...)
}

// Decode returns table i from what Append wrote, or nil if that has the wrong size.
func (p *Plan) Decode(i int, b []byte) *Table {
	t := new(Table)
	n, err := binary.Decode(b, binary.LittleEndian, t.costs[:])
	if b = b[n:]; err != nil {
		return nil
	}
	if p.layout == nil && len(b) > 0 && len(b)%5 == 0 {
		t.tags = make([]uint32, len(b)/5)
		n, _ = binary.Decode(b, binary.LittleEndian, t.tags)
		t.cells = append(t.cells, b[n:]...)
		return t
	}
	if p.layout == nil || len(b) != p.ranking[i].size {
		return nil
	}
	t.cells = b
	return t
}
