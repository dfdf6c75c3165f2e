package codec

import (
	"encoding/binary"
	"math"
)

// A plainReader gives what ToGo would make of Decode's value. It needs no machine,
// which would cost more to make than a small state does to read. Its strings are
// parts of the state.
type plainReader struct {
	rest       string
	lua54      bool
	signatures [maxSignatures]string
	count      int
}

func (r *plainReader) take(n int) (s string) {
	s, r.rest = r.rest[:n], r.rest[n:]
	return s
}

func (r *plainReader) value() any {
	tag := r.take(1)[0]
	switch {
	case tag < tagFalse:
		return r.whole(int64(tag))
	case tag >= tagShortList:
		return r.list(int(tag - tagShortList))
	case tag >= tagShortString:
		return r.take(int(tag - tagShortString))
	case tag >= tagRecordAgain:
		return r.record(r.signatures[tag-tagRecordAgain])
	case tag <= tagTrue:
		return tag == tagTrue
	case tag == tagFloat:
		return math.Float64frombits(binary.LittleEndian.Uint64([]byte(r.take(8))))
	}
	n, size := binary.Uvarint([]byte(r.rest[:min(len(r.rest), binary.MaxVarintLen64)]))
	switch r.take(size); tag {
	case tagWhole:
		return r.whole(int64(n))
	case tagNegative:
		return r.whole(-int64(n))
	case tagString:
		return r.take(int(n))
	case tagList:
		return r.list(int(n))
	case tagRecord:
		signature := r.take(int(n))
		if r.count < maxSignatures {
			r.signatures[r.count] = signature
			r.count++
		}
		return r.record(signature)
	}
	return r.table(int(n))
}

func (r *plainReader) whole(n int64) any {
	if r.lua54 {
		return n
	}
	return float64(n)
}

func (r *plainReader) list(n int) []any {
	list := make([]any, n)
	for i := range list {
		list[i] = r.value()
	}
	return list
}

func (r *plainReader) record(signature string) map[string]any {
	record := map[string]any{}
	for rest := signature; rest != ""; rest = rest[1+rest[0]:] {
		record[rest[1:1+rest[0]]] = r.value()
	}
	return record
}

func (r *plainReader) table(items int) any {
	mixed := map[any]any{}
	for i := range items {
		mixed[r.whole(int64(i+1))] = r.value()
	}
	for r.rest[0] != tagEnd {
		key := r.value()
		mixed[key] = r.value()
	}
	r.take(1)
	record := map[string]any{}
	for key, item := range mixed {
		name, ok := key.(string)
		if !ok {
			return mixed
		}
		record[name] = item
	}
	return record
}
