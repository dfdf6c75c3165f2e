package store

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"reflect"
	"unsafe"
)

// No result depends on a hash's value, only the time taken.
const (
	oddA = 0x9e3779b97f4a7c15
	oddB = 0xd1b54a32d192ed03
	oddC = 0x8cb92ba72f3d8dd7
)

func fold(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	return hi ^ lo
}

func hashWord(w uint64) uint64 { return fold(w^oddA, oddB) * oddC }

func hashBytes(b []byte) uint64 {
	le, n := binary.LittleEndian, len(b)
	switch {
	case n >= 8:
		h, last := uint64(n)*oddC, le.Uint64(b[n-8:])
		for ; len(b) > 16; b = b[16:] {
			h = fold(le.Uint64(b)^h^oddA, oddB) ^ fold(le.Uint64(b[8:])^oddB, oddC)
		}
		if len(b) > 8 {
			h = fold(le.Uint64(b)^h^oddA, oddC)
		}
		return hashWord(h ^ last)
	case n >= 4:
		return hashWord(uint64(le.Uint32(b))<<32 | uint64(le.Uint32(b[n-4:])))
	case n > 0:
		return hashWord(uint64(b[0])<<24 | uint64(b[n/2])<<16 | uint64(b[n-1])<<8 | uint64(n))
	}
	return 0
}

// A hasher hashes comparable values: as memory where that is all they are,
// which is several times faster than the runtime's way.
type hasher[K comparable] struct {
	plain bool
	seed  maphash.Seed
}

func newHasher[K comparable]() hasher[K] {
	return hasher[K]{plain: isPlain(reflect.TypeFor[K]()), seed: maphash.MakeSeed()}
}

func (h *hasher[K]) hash(k *K) uint64 {
	if !h.plain {
		return maphash.Comparable(h.seed, *k)
	}
	memory := unsafe.Slice((*byte)(unsafe.Pointer(k)), unsafe.Sizeof(*k))
	if len(memory) == 8 {
		return hashWord(binary.LittleEndian.Uint64(memory))
	}
	return hashBytes(memory)
}

// isPlain reports whether values of a type are equal exactly when their bytes are.
func isPlain(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return isPlain(t.Elem())
	case reflect.Struct:
		var size uintptr
		for field := range t.Fields() {
			if field.Name == "_" || !isPlain(field.Type) {
				return false
			}
			size += field.Type.Size()
		}
		return size == t.Size() // no padding
	}
	return reflect.Bool <= t.Kind() && t.Kind() <= reflect.Uintptr
}
