package store

import "unsafe"

const (
	minSlab = 4 << 20 // bytes
	maxSlab = 16 << 20
)

// A slab hands out the pieces of a structure that only grows. Once that is
// large they are cut from allocations big enough for huge pages, without which
// a search spends much of its time on page faults and address translation.
type slab[T any] struct {
	spare []T
	given int64 // bytes
}

// take returns n zero items.
func (s *slab[T]) take(n int) []T {
	size := int64(n) * sizeOf[T]()
	s.given += size
	if len(s.spare) < n {
		if s.given < minSlab/2 || size == 0 {
			return make([]T, n)
		}
		pieces := max(min(max(s.given, minSlab), maxSlab)/size, 1)
		s.spare = make([]T, int(pieces)*n)
		preferHugePages(unsafe.Slice((*byte)(unsafe.Pointer(&s.spare[0])), pieces*size))
	}
	piece := s.spare[:n:n]
	s.spare = s.spare[n:]
	return piece
}
