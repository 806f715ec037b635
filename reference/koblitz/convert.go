package koblitz

import (
	"math/big"

	"github.com/ecc/ecc/reference/internal/machine"
)

const (
	fieldBits = 283
	valueBits = 288 // integers are two's complement at this width
	indexBits = 9

	// digitCount steps always bring ρ to ±1 or ±(1 + τ). It starts below
	// 3.92·2^141.5, a step takes |ρ| to at most (|ρ| + 1)/√2, so 283 steps leave
	// it below 6.4, and every odd element that small needs at most 6 more.
	// It is never ±1: setting τ = 1 maps the expansion to the odd k modulo 4,
	// and 290 odd digits would have an even sum.
	digitCount = 289
)

// integers names the conversion's values. With τ² = −τ − 2, the pair (d0, d1) is d0 + d1·τ.
const integers = "let a0=X a1=Y b0=T1 b1=T2 d0=T4 d1=T5\n"

const setUp = integers + `
	a0 = iadd 1 0
	a1 = iadd 0 0
	b0 = iadd 0 0
	b1 = iadd 0 0
	d0 = iadd k 0
	d1 = iadd 0 0
	digits = clear`

// down removes the digit u = ±1 that keeps d odd, and divides d by −τ. The
// wrong sign spares the negations.
const down = integers + `
	u = psi d0 d1
	d0 = usub d0 1 u
	d0 = halve d0
	d0 = isub d0 d1
	d1 = iadd d0 d1`

// reductionStep keeps k = b + a·d, and multiplies a by −τ.
const reductionStep = down + `
	b0 = uadd b0 a0 u
	b1 = uadd b1 a1 u
	T3 = iadd a1 a1
	a1 = isub a1 a0
	a0 = iadd T3 0`

// combine runs when a = −τ^283. Then b − d is congruent to k, but is even, so it
// adds the odd τ^283 − 1, which leaves ρ = b − d − a − 1 in d.
const combine = integers + `
	d0 = isub b0 d0
	d0 = isub d0 a0
	d0 = isub d0 1
	d1 = isub b1 d1
	d1 = isub d1 a1`

const expansionStep = down + `
	digits = store digits i u`

// convert turns k into the register digits, and leaves minus the top digit in d.
func convert(m *machine.Machine) {
	m.Phase("reduction")
	m.Exec(setUp)
	if m.Read("k").Bit(0) == 0 {
		m.Exec(integers + "d0 = iadd d0 n")
	}
	step := m.Assemble("reduction steps", reductionStep)
	for range fieldBits {
		m.Run(step)
	}
	m.Exec(combine)

	m.Phase("expansion")
	step = m.Assemble("expansion steps", expansionStep)
	for i := range digitCount {
		m.SetInt("i", i)
		m.Run(step)
	}
}

// integerUnit works on signed values. The flag u stands for −1 if it is 1, and
// for +1 if it is 0: uadd gives a + u·b, and usub gives a − u·b.
func integerUnit() machine.Unit {
	modulus := machine.Pow2(valueBits)
	op := func(name string, bits int, in []machine.Operand, f func(z *big.Int, in []*big.Int) *big.Int) machine.Op {
		return machine.Op{Name: name, In: in, Bits: bits, Run: machine.OneCycle(func(in []*big.Int) *big.Int {
			z := f(new(big.Int), in)
			return z.Mod(z, modulus)
		})}
	}
	sum := func(z *big.Int, in []*big.Int, subtract bool) *big.Int {
		if subtract {
			return z.Sub(in[0], in[1])
		}
		return z.Add(in[0], in[1])
	}
	one, two := machine.Wide(valueBits, "a"), machine.Wide(valueBits, "a", "b")
	signed := append(machine.Wide(valueBits, "a", "b"), machine.Wide(1, "u")...)
	return machine.Unit{Name: "integer", Ops: []machine.Op{
		op("iadd", valueBits, two, func(z *big.Int, in []*big.Int) *big.Int { return sum(z, in, false) }),
		op("isub", valueBits, two, func(z *big.Int, in []*big.Int) *big.Int { return sum(z, in, true) }),
		op("uadd", valueBits, signed, func(z *big.Int, in []*big.Int) *big.Int { return sum(z, in, in[2].Sign() != 0) }),
		op("usub", valueBits, signed, func(z *big.Int, in []*big.Int) *big.Int { return sum(z, in, in[2].Sign() == 0) }),
		op("halve", valueBits, one, func(z *big.Int, in []*big.Int) *big.Int {
			return z.Rsh(in[0], 1).SetBit(z, valueBits-1, in[0].Bit(valueBits-1))
		}),
		// For odd a, Ψ = ((a + 2b) mod 4) − 2 is −1 when bit 1 of a + 2b is clear.
		op("psi", 1, two, func(z *big.Int, in []*big.Int) *big.Int { return z.SetBit(z, 0, 1^in[0].Bit(1)^in[1].Bit(0)) }),
		op("positive", 1, one, func(z *big.Int, in []*big.Int) *big.Int { return z.SetBit(z, 0, 1^in[0].Bit(valueBits-1)) }),
	}}
}

// digitStore keeps one sign bit a digit. Storing digit i flips it if i is odd,
// which undoes the i divisions by −τ in place of τ.
func digitStore() machine.Unit {
	at := append(machine.Wide(digitCount, "digits"), machine.Below(big.NewInt(digitCount), "i")...)
	return machine.Unit{Name: "digit-store", Ops: []machine.Op{
		{Name: "clear", Bits: digitCount, Run: machine.OneCycle(func([]*big.Int) *big.Int { return new(big.Int) })},
		{Name: "store", In: append(at[:2:2], machine.Wide(1, "u")...), Bits: digitCount, Run: machine.OneCycle(func(in []*big.Int) *big.Int {
			return new(big.Int).SetBit(in[0], int(in[1].Int64()), in[2].Bit(0)^in[1].Bit(0))
		})},
		{Name: "digit", In: at, Bits: 1, Run: machine.OneCycle(func(in []*big.Int) *big.Int {
			return big.NewInt(int64(in[0].Bit(int(in[1].Int64()))))
		})},
	}}
}
