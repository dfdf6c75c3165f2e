package analysis

import "unsafe"

const (
	pageBits = 10
	pageSize = 1 << pageBits
)

// A vec is an endless array of zeros that takes memory only for the pages that
// are written, and copies nothing as it grows. Its first index is root.
type vec[T any] struct {
	meter *meter
	pages []*[pageSize]T
}

func newVec[T any](m *meter) vec[T] { return vec[T]{meter: m} }

func (v *vec[T]) get(i int32) (item T) {
	i -= root
	if p := int(i >> pageBits); p < len(v.pages) && v.pages[p] != nil {
		return v.pages[p][i&(pageSize-1)]
	}
	return item
}

// at returns an item to write to. The pointer stays valid.
func (v *vec[T]) at(i int32) *T {
	i -= root
	p := int(i >> pageBits)
	if p >= len(v.pages) || v.pages[p] == nil {
		v.addPage(p)
	}
	return &v.pages[p][i&(pageSize-1)]
}

func (v *vec[T]) addPage(p int) {
	if p >= len(v.pages) {
		v.pages = append(v.pages, make([]*[pageSize]T, p+1-len(v.pages))...)
	}
	v.pages[p] = new([pageSize]T)
	v.meter.take(int64(unsafe.Sizeof(*v.pages[p])))
}

// free empties the vec and returns its memory to the budget.
func (v *vec[T]) free() {
	for _, page := range v.pages {
		if page != nil {
			v.meter.give(int64(unsafe.Sizeof(*page)))
		}
	}
	v.pages = nil
}

// A list is a vec that is filled from the front.
type list[T any] struct {
	vec[T]
	len int32
}

func newList[T any](m *meter) list[T] { return list[T]{vec: newVec[T](m)} }

func (l *list[T]) push(item T) {
	*l.at(l.len) = item
	l.len++
}

func (l *list[T]) pop() T {
	l.len--
	return l.get(l.len)
}

func (l *list[T]) top() *T { return l.at(l.len - 1) }

func (l *list[T]) free() {
	l.vec.free()
	l.len = 0
}
