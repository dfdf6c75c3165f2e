package value

import "unsafe"

// Fresh memory costs a page fault for every few kilobytes, and Go may first make the
// caller clear it and help the collector. So work on a large block is done by the
// functions here, which poll as they go.
const (
	// paceBytes is how much is written between polls.
	paceBytes = 512 << 10
	// From largeBlock bytes up, allocating can itself take tens of milliseconds.
	largeBlock = 8 << 20
)

// itemsIn returns how many items of a type fit in some bytes.
func itemsIn[T any](bytes int) int {
	var item T
	return bytes / int(unsafe.Sizeof(item))
}

// allocate is make([]T, n).
func allocate[T any](m *Machine, n int) []T {
	if n < itemsIn[T](largeBlock) {
		return make([]T, n)
	}
	// Nothing can interrupt make, but the machine can stop waiting for it.
	var block []T
	made := make(chan struct{})
	go func() {
		defer close(made)
		block = make([]T, n)
	}()
	if err := m.env.Wait(made); err != nil {
		panic(Stop{err})
	}
	return block
}

// Enlarge returns a copy of items with room for some number in all. It charges nothing.
func Enlarge[T any](m *Machine, items []T, room int) []T {
	return appendPaced(m, allocate[T](m, room)[:0], items)
}

// appendPaced is append into room that is already there.
func appendPaced[T any](m *Machine, to, from []T) []T {
	for step := itemsIn[T](paceBytes); len(from) > step; from = from[step:] {
		to = append(to, from[:step]...)
		m.Poll()
	}
	return append(to, from...)
}

// AppendString is append for a string that may be long. It charges nothing.
func (m *Machine) AppendString(to []byte, s string) []byte {
	if len(s) <= paceBytes {
		return append(to, s...)
	}
	if len(s) > cap(to)-len(to) {
		to = Enlarge(m, to, len(to)+len(to)/4+len(s))
	}
	return appendPaced(m, to, unsafe.Slice(unsafe.StringData(s), len(s)))
}

// clearPaced is clear.
func clearPaced[T any](m *Machine, items []T) {
	for step := itemsIn[T](paceBytes); len(items) > step; items = items[step:] {
		clear(items[:step])
		m.Poll()
	}
	clear(items)
}
