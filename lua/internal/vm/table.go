package vm

import "github.com/sextant/sextant/lua/internal/value"

func (vm *VM) index(in *instruction) *instruction {
	object, key := vm.get(in, 0), vm.get(in, 1)
	if object.IsTable() && object.Table().Meta == nil && key.IsString() {
		return in.set(vm.base, object.Table().GetString(key))
	}
	v, handler := vm.ResolveIndex(object, key)
	if handler.IsNil() {
		return in.set(vm.base, v)
	}
	return vm.callHandler(handler, v, key)
}

// entry is index for a constant string in a constant dictionary, such as a global.
func (vm *VM) entry(in *instruction) *instruction {
	h := in.k.Table().Hash
	if at := h.Find(in.operands[1].constant); at >= 0 {
		in.place, in.key = int32(at), h.Entries[at].Key
	}
	return vm.index(in)
}

// storeItem is store for a key that is no constant string, which most often adds to a set.
func (vm *VM) storeItem(in *instruction) *instruction {
	object, key, v := in.operand(vm.base, in.a), in.operand(vm.base, in.b), in.operand(vm.base, in.c)
	switch {
	case !vm.ownsPlain(object):
		return vm.store(in)
	case key.IsString() && !object.Table().IsDictionary():
		vm.SetString(object.Table(), *key, *v)
	case v.IsNil() || !vm.TrySet(object.Table(), *key, *v):
		vm.Set(object.Table(), *key, *v)
	}
	return in.next()
}

func (vm *VM) store(in *instruction) *instruction {
	object, key, v := vm.get(in, 0), vm.get(in, 1), vm.get(in, 2)
	if !object.IsTable() || object.Table().Meta != nil && object.Table().Meta.MayHaveNewIndex() {
		if object, handler := vm.ResolveStore(object, key, v); !handler.IsNil() {
			vm.push(goFrameSize)
			vm.pc = &storing[0]
			return vm.callHandler(handler, object, key, v)
		}
		return vm.pc.next()
	}
	switch t := object.Table(); {
	case key.IsString():
		vm.SetString(t, key, v)
	case key.IsInt():
		vm.SetInt(t, key.Int(), v)
	default:
		vm.Set(t, key, v)
	}
	return vm.pc.next()
}

// stored ends a store whose metamethod has returned.
func (vm *VM) stored(*instruction) *instruction {
	vm.pop()
	return vm.pc.next()
}

// storeField is store for a constant string. It notes where the field lies, or
// what adding it does to the shape.
func (vm *VM) storeField(in *instruction) *instruction {
	object, key, v := vm.get(in, 0), in.operands[1].constant, vm.get(in, 2)
	if !object.IsTable() || object.Table().IsDictionary() {
		return vm.store(in)
	}
	t := object.Table()
	if t.Shape != in.shape {
		in.shape, in.place, in.grown = t.Shape, int32(t.Shape.Slot(key)), nil
	}
	if in.place >= 0 || v.IsNil() || !vm.Owns(t) || t.Meta != nil && t.Meta.MayHaveNewIndex() {
		return vm.store(in)
	}
	if in.grown == nil {
		if in.grown, in.grownPlace = vm.Transition(t.Shape, key); in.grown == nil {
			return vm.store(in)
		}
	}
	vm.AddField(t, in.grown, in.grownPlace, v)
	return in.next()
}

// remove is table.remove, for an item that is there. Taking the first of a queue is common.
func (vm *VM) remove(in *instruction) *instruction {
	t, at := in.operand(vm.base, in.b), in.operand(vm.base, in.c)
	if vm.ownsPlain(t) && at.IsInt() && uint64(at.Int()-1) < uint64(t.Table().Length) {
		return in.set(vm.base, vm.Remove(t.Table(), int(at.Int())))
	}
	return vm.call(in)
}

func (vm *VM) list(in *instruction) *instruction {
	operands, base := in.operands, vm.base
	if len(operands) == 0 {
		return in.set(base, vm.NewTable().Value())
	}
	t, items := vm.NewList(len(operands))
	for i := range items {
		if items[i] = *operands[i].in(base); items[i].IsNil() || items[i].IsMany() {
			from := vm.gather(operands, in.OpenEnded)
			t = vm.List(vm.Arguments[from:])
			vm.drop(from)
			break
		}
	}
	return in.set(base, t.Value())
}

func (vm *VM) record(in *instruction) *instruction {
	t, operands, base := vm.NewTable(), in.operands, vm.base
	for i, fields := 0, vm.Fields(t, in.Shape); i < len(fields); i++ {
		fields[i] = *operands[i].in(base)
	}
	return in.set(base, t.Value())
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
