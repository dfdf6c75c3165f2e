package draw

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// A point is a place in a picture, in pixels from the top left.
type point struct{ x, y float64 }

func (p point) add(q point) point     { return point{p.x + q.x, p.y + q.y} }
func (p point) sub(q point) point     { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point { return point{p.x * k, p.y * k} }
func (p point) dot(q point) float64   { return p.x*q.x + p.y*q.y }
func (p point) length() float64       { return math.Sqrt(p.dot(p)) }

// A box is the room that a node takes.
type box struct{ centre, size point }

// moveToOrigin moves boxes to the top left, and returns the size that they then fill.
func moveToOrigin(boxes []box) point {
	low, high := point{math.Inf(1), math.Inf(1)}, point{math.Inf(-1), math.Inf(-1)}
	for _, b := range boxes {
		low = point{min(low.x, b.centre.x-b.size.x/2), min(low.y, b.centre.y-b.size.y/2)}
		high = point{max(high.x, b.centre.x+b.size.x/2), max(high.y, b.centre.y+b.size.y/2)}
	}
	for i := range boxes {
		boxes[i].centre = boxes[i].centre.sub(low)
	}
	return high.sub(low)
}

// layTree sets each node above the middle of its children, and packs subtrees
// as closely as their outlines allow. A root's parent is none.
func layTree(boxes []box, parents []int32) {
	const gap, drop = 14, 46
	children := map[int32][]int32{}
	rowHeight := 0.0
	for n, parent := range parents {
		children[parent] = append(children[parent], int32(n))
		rowHeight = max(rowHeight, boxes[n].size.y)
	}
	type span struct{ left, right float64 }
	// pack places the children of a node relative to it, and returns what the
	// rows below it span.
	var pack func(parent int32) []span
	pack = func(parent int32) (outline []span) {
		shift := 0.0
		for _, n := range children[parent] {
			half := boxes[n].size.x / 2
			rows := append([]span{{-half, half}}, pack(n)...)
			for row := range min(len(rows), len(outline)) {
				shift = max(shift, outline[row].right+gap-rows[row].left)
			}
			for row, s := range rows {
				if row == len(outline) {
					outline = append(outline, span{left: s.left + shift})
				}
				outline[row].right = s.right + shift
			}
			boxes[n].centre.x = shift
		}
		for _, n := range children[parent] {
			boxes[n].centre.x -= shift / 2
		}
		for row, s := range outline {
			outline[row] = span{s.left - shift/2, s.right - shift/2}
		}
		return outline
	}
	var place func(parent int32, at point)
	place = func(parent int32, at point) {
		for _, n := range children[parent] {
			boxes[n].centre = at.add(point{boxes[n].centre.x, rowHeight + drop})
			place(n, boxes[n].centre)
		}
	}
	pack(none)
	place(none, point{})
}

// layGraph places nodes so that their distances in the picture follow those in
// the graph. It lowers the stress by stochastic gradient descent (Zheng, Pawar
// and Goodman, 2018), from a fixed seed.
func layGraph(ctx context.Context, boxes []box, edges []edge) error {
	pairs, farthest := distances(len(boxes), edges)
	random := rand.New(rand.NewPCG(1, 1))
	best := math.Inf(1)
	// A small graph can afford several tries at avoiding a folded layout.
	for range min(1+20_000/(len(pairs)+1), 20) {
		at := make([]point, len(boxes))
		for i := range at {
			at[i] = point{random.Float64(), random.Float64()}
		}
		const rounds, lastStep = 40, 0.02
		for round := range rounds {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			step := farthest * farthest * math.Pow(lastStep/(farthest*farthest), float64(round)/(rounds-1))
			random.Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
			for _, p := range pairs {
				apart := at[p.a].sub(at[p.b])
				now := max(apart.length(), 1e-9)
				move := apart.times(min(step/(p.distance*p.distance), 1) * (now - p.distance) / (2 * now))
				at[p.a], at[p.b] = at[p.a].sub(move), at[p.b].add(move)
			}
		}
		stress := 0.0
		for _, p := range pairs {
			off := at[p.a].sub(at[p.b]).length()/p.distance - 1
			stress += off * off
		}
		if stress < best {
			best = stress
			for i := range boxes {
				boxes[i].centre = at[i]
			}
		}
	}
	alignLongAxis(boxes)
	return nil
}

type pair struct {
	a, b     int32
	distance float64
}

// distances returns how many edges lie between every two nodes, whatever their
// direction, and the most that do.
func distances(nodes int, edges []edge) (pairs []pair, farthest float64) {
	near := make([][]int32, nodes)
	for _, e := range edges {
		near[e.from], near[e.to] = append(near[e.from], e.to), append(near[e.to], e.from)
	}
	farthest = 1
	for a := range int32(nodes) {
		hops := slices.Repeat([]float64{-1}, nodes)
		hops[a] = 0
		for queue := []int32{a}; len(queue) > 0; queue = queue[1:] {
			for _, next := range near[queue[0]] {
				if hops[next] < 0 {
					hops[next] = hops[queue[0]] + 1
					farthest, queue = max(farthest, hops[next]), append(queue, next)
				}
			}
		}
		for b := range a {
			pairs = append(pairs, pair{a, b, hops[b]})
		}
	}
	for i := range pairs {
		if pairs[i].distance < 0 {
			pairs[i].distance = farthest*0.8 + 1 // parts that no edge joins lie side by side
		}
	}
	return pairs, farthest
}

// alignLongAxis turns a layout so that its long axis lies flat, with node 0 on the left.
func alignLongAxis(boxes []box) {
	var middle point
	for _, b := range boxes {
		middle = middle.add(b.centre.times(1 / float64(len(boxes))))
	}
	var wide, skew float64
	for _, b := range boxes {
		p := b.centre.sub(middle)
		wide, skew = wide+p.x*p.x-p.y*p.y, skew+2*p.x*p.y
	}
	sin, cos := math.Sincos(math.Atan2(skew, wide) / 2)
	axis := point{cos, sin}
	if boxes[0].centre.sub(middle).dot(axis) > 0 {
		axis = axis.times(-1)
	}
	for i, b := range boxes {
		boxes[i].centre = point{b.centre.dot(axis), b.centre.dot(point{-axis.y, axis.x})}
	}
}

// spread scales a layout to pixels, and pushes apart any boxes that overlap.
func spread(ctx context.Context, boxes []box, edges []edge) error {
	var lengths, widths []float64
	extent := 0.0
	for _, b := range boxes {
		widths = append(widths, b.size.x)
		extent = max(extent, math.Abs(b.centre.x-boxes[0].centre.x), math.Abs(b.centre.y-boxes[0].centre.y))
	}
	for _, e := range edges {
		if length := boxes[e.from].centre.sub(boxes[e.to].centre).length(); length > 0 {
			lengths = append(lengths, length)
		}
	}
	if extent > 0 {
		edgeLength := median(widths) + 55
		// One far-off node must not make the picture enormous.
		scale := min(edgeLength/median(append(lengths, extent)), edgeLength*float64(len(boxes))/extent)
		origin := boxes[0].centre
		for i, b := range boxes {
			boxes[i].centre = b.centre.sub(origin).times(scale)
		}
	}
	for round := 1; separate(boxes); round++ {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if round%4 == 0 { // a crowd needs more room, not more pushing
			for i, b := range boxes {
				boxes[i].centre = b.centre.times(1.04)
			}
		}
	}
	return nil
}

// separate pushes overlapping boxes apart, and reports whether there were any.
func separate(boxes []box) (moved bool) {
	clearance := point{24, 24}
	for i := range boxes {
		for j := range i {
			a, b := &boxes[i], &boxes[j]
			apart, need := a.centre.sub(b.centre), a.size.add(b.size).times(0.5).add(clearance)
			short := need.sub(point{math.Abs(apart.x), math.Abs(apart.y)})
			if short.x <= 0 || short.y <= 0 {
				continue
			}
			push := point{0, math.Copysign(short.y/2+1, apart.y)}
			if short.x/need.x < short.y/need.y || short == need && (i+j)%2 == 0 {
				push = point{math.Copysign(short.x/2+1, apart.x), 0}
			}
			a.centre, b.centre, moved = a.centre.add(push), b.centre.sub(push), true
		}
	}
	return moved
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[(len(values)-1)/2]
}
