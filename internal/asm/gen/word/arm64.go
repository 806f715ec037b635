package word

import "github.com/ecc/ecc/internal/asm/gen/asm"

type arm64 struct{ assembler }

func (a *arm64) source(w Word) asm.Operand {
	if w.isZero() {
		return asm.Text("ZR")
	}
	return asm.Reg(a.value(w))
}

// binary emits z = x op y, which the assembler writes from right to left.
func (a *arm64) binary(z Word, op string, x, y Word) {
	a.values[z] = a.Op(asm.Word, op, a.source(y), a.source(x))
}

func (a *arm64) Do(z Word, op Op, x, y Word) {
	if name, ok := map[Op]string{ShiftLeft: "LSL", ShiftRight: "LSR", ShiftSigned: "ASR"}[op]; ok {
		a.values[z] = a.Op(asm.Word, name, asm.Imm(int64(y.value)), a.source(x))
		return
	}
	a.binary(z, map[Op]string{Plus: "ADD", Minus: "SUB", Times: "MUL", And: "AND", Or: "ORR", Xor: "EOR"}[op], x, y)
}

func (a *arm64) Add(z, x, y Word, chained bool) {
	a.binary(z, map[bool]string{false: "ADDS", true: "ADCS"}[chained], x, y)
}

func (a *arm64) Sub(z, x, y Word, chained bool) {
	a.binary(z, map[bool]string{false: "SUBS", true: "SBCS"}[chained], x, y)
}

func (a *arm64) Test(f Flag, x Word) {
	if f == Odd {
		a.Emit("TST", asm.Imm(1), a.source(x))
	} else {
		a.Emit("TST", a.source(x), a.source(x))
	}
}

func (a *arm64) Mul(hi, lo, x, y Word) {
	a.binary(lo, "MUL", x, y)
	a.binary(hi, "UMULH", x, y)
}

// condition names a flag. On arm64 a borrow is the absence of a carry.
func condition(f Flag) asm.Operand {
	return asm.Text(map[Flag]string{Carry: "HS", Borrow: "LO", Odd: "NE", Negative: "MI"}[f])
}

func (a *arm64) Mask(z Word, f Flag) { a.values[z] = a.Op(asm.Word, "CSETM", condition(f)) }

func (a *arm64) Select(z Word, f Flag, set, unset Word) {
	a.values[z] = a.Op(asm.Word, "CSEL", condition(f), a.source(set), a.source(unset))
}

func (a *arm64) Halve(z, x []Word) {
	carry := a.Op(asm.Word, "CSET", condition(Carry))
	for i := range z {
		above := asm.Reg(carry)
		if i+1 < len(x) {
			above = a.source(x[i+1])
		}
		a.values[z[i]] = a.Op(asm.Word, "EXTR", asm.Imm(1), a.source(x[i]), above)
	}
}
