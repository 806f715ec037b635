package asm

import (
	"fmt"
	"slices"
)

// bind records that r now holds v, and nothing else does.
func (a *allocator) bind(v *Value, r register) {
	a.unbind(a.holder[r])
	a.unbind(v)
	a.holder[r], a.where[v] = v, r
	a.locked[r] = true
}

func (a *allocator) unbind(v *Value) {
	if r, ok := a.where[v]; ok {
		delete(a.holder, r)
		delete(a.where, v)
	}
}

// neededAt returns the next instruction that reads what r holds.
func (a *allocator) neededAt(r register) int {
	if v := a.holder[r]; v != nil {
		return a.nextUse(v)
	}
	return never
}

// victim returns the unlocked register that is cheapest to give up.
func (a *allocator) victim(k Kind) register {
	best, furthest := register{}, -1
	for _, r := range a.registers(k) {
		distance := a.neededAt(r)
		if distance != never {
			distance -= a.now
			if a.holder[r].home != nil {
				distance *= 8 // It needs no store, and can often be a memory operand.
			}
		}
		if !a.locked[r] && distance > furthest {
			best, furthest = r, distance
		}
	}
	if furthest < 0 {
		panic("asm: out of registers in " + a.name)
	}
	return best
}

// take empties and locks a register.
func (a *allocator) take(k Kind) register {
	r := a.victim(k)
	a.evict(r)
	a.locked[r] = true
	return r
}

// evict empties r, saving its value if a later instruction needs it.
func (a *allocator) evict(r register) {
	if v := a.holder[r]; v != nil {
		if a.nextUse(v) != never {
			a.spill(v)
		}
		a.unbind(v)
	}
}

// spill gives v, which is in a register, a home in the frame.
func (a *allocator) spill(v *Value) {
	if v.home != nil {
		return
	}
	size := int(v.Kind)
	if len(a.freeSlots[v.Kind]) == 0 {
		a.frame = (a.frame+size-1)/size*size + size
		a.freeSlots[v.Kind] = []int{a.frame - size}
	}
	offset := a.freeSlots[v.Kind][0]
	a.freeSlots[v.Kind] = a.freeSlots[v.Kind][1:]
	v.home = &address{text: a.slotAddress(offset), offset: offset}
	a.spilled = append(a.spilled, v)
	op, name := a.transfer(a.where[v], v.Kind)
	a.print("%s %s, %s", op, name, v.home.text)
}

// releaseDead frees the registers and slots of values that are needed no more.
func (a *allocator) releaseDead() {
	for v := range a.where {
		if a.nextUse(v) == never {
			a.unbind(v)
		}
	}
	a.spilled = slices.DeleteFunc(a.spilled, func(v *Value) bool {
		dead := a.nextUse(v) == never
		if dead {
			a.freeSlots[v.Kind] = append(a.freeSlots[v.Kind], v.home.offset)
		}
		return dead
	})
}

// address returns v's home as an operand.
func (a *allocator) address(v *Value) string {
	switch {
	case v.home == nil:
		panic("asm: " + a.name + " reads a value that nothing wrote")
	case v.home.base != nil:
		return fmt.Sprintf("%d(%s)", v.home.offset, a.fetch(v.home.base).name)
	}
	return v.home.text
}

// source returns where to load v from.
func (a *allocator) source(v *Value) string {
	if v.literal != "" {
		return v.literal
	}
	return a.address(v)
}

// fetch puts v in a register, and locks it.
func (a *allocator) fetch(v *Value) register {
	r, held := a.where[v]
	if !held {
		from := a.source(v)
		r = a.take(v.Kind)
		a.load(v, from, r)
	}
	a.bind(v, r)
	return r
}

// vacate empties and locks r. What it held moves to a free register or the frame.
func (a *allocator) vacate(r register) {
	a.locked[r] = true
	v := a.holder[r]
	if v == nil {
		return
	}
	for _, other := range a.registers(v.Kind) {
		if v.home == nil && a.holder[other] == nil && !a.locked[other] {
			a.print("%s", a.copyRegister(r, other, v.Kind))
			a.bind(v, other)
			delete(a.locked, other)
			return
		}
	}
	a.spill(v)
	a.unbind(v)
}

// copyInto copies v to r, which it locks, and leaves v where it was.
func (a *allocator) copyInto(v *Value, r register) {
	a.vacate(r)
	if from, held := a.where[v]; held {
		a.print("%s", a.copyRegister(from, r, v.Kind))
		return
	}
	a.load(v, a.source(v), r)
}

// load reads v from its source.
func (a *allocator) load(v *Value, from string, r register) {
	op, name := a.transfer(r, v.Kind)
	if v.literal != "" && v.Kind != Word {
		op, name = "VMOVQ", a.spell(r, v.Kind)
	}
	a.print("%s %s, %s", op, from, name)
}

// moveInto puts v in r, and locks it.
func (a *allocator) moveInto(v *Value, r register) {
	if a.holder[r] != v {
		a.copyInto(v, r)
	}
	a.bind(v, r)
}

// destructible returns a locked register with a copy of v that may be overwritten.
func (a *allocator) destructible(v *Value) register {
	r := a.where[v]
	if a.nextUse(v) == never {
		return r
	}
	// Keep v in r only if some other register is needed later than v is. A word
	// that is in memory too is as cheap to read from there.
	other := a.victim(v.Kind)
	if a.neededAt(other) < a.nextUse(v) || (v.home != nil && (v.Kind == Word || a.holder[other] != nil)) {
		a.spill(v)
		return r
	}
	other = a.take(v.Kind)
	a.print("%s", a.copyRegister(r, other, v.Kind))
	return other
}
