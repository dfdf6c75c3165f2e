package vm

import "github.com/sextant/sextant/lua/internal/value"

func (vm *VM) index(in *instruction) *instruction {
	object, key := vm.get(in, 0), vm.get(in, 1)
	if !object.IsTable() || object.Table().Meta != nil {
		return vm.result(vm.Index(object, key))
	}
	if key.IsInt() {
		return in.set(vm.base, object.Table().GetInt(key.Int()))
	}
	return in.set(vm.base, object.Table().Get(key))
}

// field is index for a constant string. It notes where the field lies, in the
// table or else in its class.
func (vm *VM) field(in *instruction) *instruction {
	object, key := vm.get(in, 0), in.operands[1].Value
	if !object.IsTable() || object.Table().IsDictionary() {
		return vm.index(in)
	}
	t := object.Table()
	if t.Shape != in.shape {
		in.shape, in.place = t.Shape, int32(t.Shape.Slot(key))
	}
	if v := in.field(t); v != nil {
		return in.set(vm.base, *v)
	}
	if class := t.Class(); class != nil && in.place < 0 {
		if class.Shape != in.second {
			in.second, in.secondPlace = class.Shape, class.Shape.Slot(key)
		}
		if in.secondPlace >= 0 && class.Fields[in.secondPlace].Truthy() {
			return in.set(vm.base, class.Fields[in.secondPlace])
		}
	}
	return vm.result(vm.Index(object, key))
}

// entry is index for a constant string in a constant dictionary, such as a global.
func (vm *VM) entry(in *instruction) *instruction {
	h := in.k.Table().Hash
	if at := h.Find(in.operands[1].Value); at >= 0 {
		in.place, in.key = int32(at), h.Entries[at].Key
	}
	return vm.index(in)
}

func (vm *VM) store(in *instruction) *instruction {
	switch object, key, v := vm.get(in, 0), vm.get(in, 1), vm.get(in, 2); {
	case !object.IsTable() || object.Table().Meta != nil:
		vm.Store(object, key, v)
	case key.IsInt():
		vm.SetInt(object.Table(), key.Int(), v)
	default:
		vm.Set(object.Table(), key, v)
	}
	return vm.pc.next()
}

// storeField is store for a constant string. It notes where the field lies, or
// what adding it does to the shape.
func (vm *VM) storeField(in *instruction) *instruction {
	object, key, v := vm.get(in, 0), in.operands[1].Value, vm.get(in, 2)
	if !object.IsTable() || object.Table().IsDictionary() {
		return vm.store(in)
	}
	t := object.Table()
	if t.Shape != in.shape {
		in.shape, in.place, in.second = t.Shape, int32(t.Shape.Slot(key)), nil
	}
	if in.place >= 0 || v.IsNil() || !vm.Owns(t) || t.Meta != nil && t.Meta.MayHaveNewIndex() {
		return vm.store(in)
	}
	if in.second == nil {
		if in.second, in.secondPlace = vm.Transition(t.Shape, key); in.second == nil {
			return vm.store(in)
		}
	}
	vm.AddField(t, in.second, in.secondPlace, v)
	return in.next()
}

func (vm *VM) list(in *instruction) *instruction {
	if len(in.operands) == 0 {
		return vm.result(vm.NewTable().Value())
	}
	from := vm.gather(in.operands, in.OpenEnded)
	t := vm.List(vm.Arguments[from:])
	vm.drop(from)
	return vm.result(t.Value())
}

func (vm *VM) record(in *instruction) *instruction {
	t := vm.NewTable()
	for i, fields := 0, vm.Fields(t, in.Shape); i < len(fields); i++ {
		fields[i] = vm.get(in, i)
	}
	return in.set(vm.base, t.Value())
}

func (vm *VM) construct(in *instruction) *instruction {
	from := vm.gather(in.operands, in.OpenEnded)
	t := vm.Construct(in.Table, vm.Arguments[from:])
	vm.drop(from)
	return vm.result(t)
}

func (vm *VM) pack(in *instruction) *instruction {
	from := vm.gather(in.operands, in.OpenEnded)
	t := vm.Tuple(vm.Arguments[from:])
	vm.drop(from)
	return vm.result(t.Value())
}

func (vm *VM) unpack(in *instruction) *instruction {
	return vm.deliver(vm.Return(vm.get(in, 0).Table().Items()...))
}

func (vm *VM) values(in *instruction) *instruction { return vm.deliver(vm.collect(in)) }

// collect returns the operands of a step as one value or many.
func (vm *VM) collect(in *instruction) value.Value {
	if len(in.operands) == 1 {
		return vm.get(in, 0)
	}
	from := vm.gather(in.operands, in.OpenEnded)
	v := vm.Return(vm.Arguments[from:]...)
	vm.drop(from)
	return v
}
