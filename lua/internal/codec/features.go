package codec

import (
	"encoding/binary"

	"github.com/sextant/sextant/internal/core/feature"
)

// Features describes a state by its facts. A key that is a table is described in its
// place, since it leaves out what does not matter. Any other key has lost the state's
// structure. It needs no machine, so any goroutine may call it.
func Features(state, key []byte, out *feature.Set) {
	if tag := key[0]; tag >= tagShortList || tagList <= tag && tag < tagShortString {
		state = key
	}
	d := describer{rest: state, out: out}
	d.value()
}

// A describer reads the bytes of one state.
type describer struct {
	rest       []byte
	out        *feature.Set
	signatures [maxSignatures][]byte
	count      int
}

func (d *describer) take(n int) (taken []byte) {
	taken, d.rest = d.rest[:n], d.rest[n:]
	return taken
}

func (d *describer) uvarint() uint64 {
	n, size := binary.Uvarint(d.rest)
	d.take(size)
	return n
}

// scalar reads the bytes that follow the tag of a value that is no table.
func (d *describer) scalar(tag byte) []byte {
	switch {
	case tag >= tagShortString:
		return d.take(int(tag - tagShortString))
	case tag == tagString:
		return d.take(int(d.uvarint()))
	case tag == tagFloat:
		return d.take(8)
	case tag == tagWhole, tag == tagNegative:
		_, size := binary.Uvarint(d.rest)
		return d.take(size)
	}
	return nil
}

func (d *describer) hash(tag byte) uint64 {
	return feature.Mix(uint64(tag), feature.Hash(d.scalar(tag)))
}

func (d *describer) value() {
	switch tag := d.take(1)[0]; {
	case tag < tagFalse:
		d.out.Int(int64(tag))
	case tag >= tagShortList:
		d.table(int(tag-tagShortList), false)
	case tag >= tagShortString, tag == tagString:
		d.out.Text(d.scalar(tag))
	case tag >= tagRecordAgain:
		d.record(d.signatures[tag-tagRecordAgain])
	case tag == tagRecord:
		signature := d.take(int(d.uvarint()))
		if d.count < maxSignatures {
			d.signatures[d.count] = signature
			d.count++
		}
		d.record(signature)
	case tag == tagList, tag == tagTable:
		d.table(int(d.uvarint()), tag == tagTable)
	case tag == tagWhole:
		d.out.Int(int64(d.uvarint()))
	case tag == tagNegative:
		d.out.Int(-int64(d.uvarint()))
	default:
		d.out.Atom(d.hash(tag))
	}
}

func (d *describer) record(signature []byte) {
	d.out.Begin()
	for name := range keys(signature) {
		d.out.Field(feature.Hash(name))
		d.value()
	}
	d.out.End()
}

// table reads a list of n values, and then any other keys.
func (d *describer) table(n int, hasKeys bool) {
	d.out.Begin()
	for ; n > 0; n-- {
		d.value()
	}
	for hasKeys {
		tag := d.take(1)[0]
		if tag == tagEnd {
			break
		}
		d.out.Key(d.hash(tag))
		d.value()
	}
	d.out.End()
}
