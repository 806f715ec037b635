package asm

import "fmt"

// An Operand says how an instruction uses a value, and how to write it.
type Operand struct {
	in, out *Value
	memory  bool   // in may be read from memory
	fixed   string // in must be in this register
	hidden  bool
	pointer bool // the operand is memory at offset from in
	offset  int
	view    Kind
	format  string
}

// Reg reads v from a register.
func Reg(v *Value) Operand { return Operand{in: v} }

// RegOrMem reads v from wherever it is. It is for amd64, once in an instruction.
func RegOrMem(v *Value) Operand { return Operand{in: v, memory: true} }

// Implicit reads v from a named register that the instruction does not spell out.
func Implicit(v *Value, name string) Operand { return Operand{in: v, fixed: name, hidden: true} }

// Out writes v to a register, which may be that of an input.
func Out(v *Value) Operand { return Operand{out: v} }

// Update is a register that holds before on the way in and after on the way out.
func Update(before, after *Value) Operand { return Operand{in: before, out: after} }

// At is the memory at a byte offset from a pointer, read when the instruction runs.
func At(base *Value, offset int) Operand { return Operand{in: base, pointer: true, offset: offset} }

// Imm is an immediate.
func Imm(x int64) Operand { return Text(fmt.Sprintf("$%d", x)) }

// Text is an operand that involves no value, such as ZR or a condition.
func Text(s string) Operand { return Operand{format: s} }

// As names the register at another width, such as the X half of a Y register.
func (o Operand) As(k Kind) Operand {
	o.view = k
	return o
}

// Format decorates the register's name, as in "%s.B16" or "%s>>3".
func (o Operand) Format(format string) Operand {
	o.format = format
	return o
}
