package analysis

// A queue is a binary heap of numbered items, least key first.
type queue struct{ list[entry] }

type entry struct {
	key  float64
	tie  float32 // decides between equal keys, least first
	item int32
}

func newQueue(m *meter) queue { return queue{newList[entry](m)} }

func (e entry) before(other entry) bool {
	return e.key < other.key || e.key == other.key && e.tie < other.tie
}

func (q *queue) add(e entry) {
	i := q.len
	q.len++
	for ; i > 0 && e.before(q.get((i-1)/2)); i = (i - 1) / 2 {
		*q.at(i) = q.get((i - 1) / 2)
	}
	*q.at(i) = e
}

func (q *queue) least() entry { return q.get(0) }

func (q *queue) take() entry {
	least, last := q.least(), q.pop()
	i := int32(0)
	for i < q.len/2 {
		child := 2*i + 1
		if child+1 < q.len && q.get(child+1).before(q.get(child)) {
			child++
		}
		if !q.get(child).before(last) {
			break
		}
		*q.at(i), i = q.get(child), child
	}
	*q.at(i) = last
	return least
}
