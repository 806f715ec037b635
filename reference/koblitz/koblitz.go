// Package koblitz models the K-283 datapath of "Lightweight coprocessor for
// Koblitz curves: 283-bit ECC including scalar conversion with only 4300
// gates", as the slides "Public key cryptography on IoT devices" describe it.
//
// The scalar is reduced lazily modulo τ^283 − 1 and expanded into 289 digits,
// each ±1. Each digit costs a Frobenius map and one addition to a randomised
// accumulator. Everything fits the chip's 4,032 bits of RAM. Its schedule is
// not given, so the model counts operations on whole values and not cycles.
//
// The model runs in variable time and is not for secrets.
package koblitz

import (
	"math/big"
	"slices"

	"github.com/ecc/ecc/reference"
	"github.com/ecc/ecc/reference/internal/curve"
	"github.com/ecc/ecc/reference/internal/design"
	"github.com/ecc/ecc/reference/internal/gf2"
	"github.com/ecc/ecc/reference/internal/gf2m"
	"github.com/ecc/ecc/reference/internal/machine"
)

// The programs below use López-Dahab coordinates, x = X/Z and y = Y/Z², with a = 0 and b = 1.
// The flag u is 1 for a negative digit, and −(x, y) = (x, x + y).

const load = `
	X = mov x
	Y = addif y x u
	Z = mov 1`

const randomise = `
	X = mul X r
	Z = mov r
	T1 = sqr r
	Y = mul Y T1`

const frobenius = `
	X = sqr X
	Y = sqr Y
	Z = sqr Z`

// add takes 8M + 5S.
const add = `
	let A=Y B=X C=T1 v=T2
	v = addif y x u
	T3 = sqr Z
	T3 = mul v T3
	A = add Y T3       # Y + v·Z²
	T3 = mul x Z
	B = add X T3       # X + x·Z
	C = mul B Z
	Z = sqr C
	B = sqr B
	B = add A B
	B = mul C B
	T3 = sqr A
	X = add T3 B       # A² + C·(A + B²)
	A = mul A C
	A = add A Z
	T3 = mul x Z
	T3 = add T3 X
	Y = mul T3 A
	v = add x v
	T3 = sqr Z
	T3 = mul v T3
	Y = add Y T3       # (x·Z + X)(A·C + Z) + (x + v)·Z²`

// doubleAffine doubles a point with Z = 1. The design has no doubling: only
// an addition that met equal points runs this.
const doubleAffine = `
	Z = sqr X
	X = sqr Z
	X = add X 1
	Y = sqr Y
	Y = add Y 1
	Y = mul X Y
	Y = add Y Z`

// scale finishes the conversion to affine, given 1/Z in T1.
const scale = `
	X = mul X T1
	T1 = sqr T1
	Y = mul Y T1`

// New returns the model.
func New() reference.Model {
	return &design.Design{
		Name:    "koblitz",
		Summary: "zero-free tau-adic digits, with the scalar conversion on the chip",
		Measure: "operations",
		Curves:  []string{"K-283"},
		Build:   build,
	}
}

func build(c *curve.Curve, _ int) design.Datapath {
	f := c.Field
	adder := gf2m.Adder(f)
	adder.Ops = append(adder.Ops, machine.Op{
		Name: "addif", In: append(machine.Wide(f.M, "a", "b"), machine.Wide(1, "u")...), Bits: f.M,
		Run: machine.OneCycle(func(in []*big.Int) *big.Int { return gf2.Add(in[0], new(big.Int).Mul(in[1], in[2])) }),
	})
	multiplier := machine.Unit{Name: "multiplier", Ops: []machine.Op{{
		Name: "mul", In: machine.Wide(f.M, "a", "b"), Bits: f.M,
		Run: machine.OneCycle(func(in []*big.Int) *big.Int { return f.Mul(in[0], in[1]) }),
	}}}
	return design.Datapath{
		Spec: machine.Spec{
			Registers: slices.Concat(ram(),
				machine.Bank(machine.Latch, 1, "u"),
				machine.Bank(machine.Input, f.M, "n", "r"),
				machine.Bank(machine.Input, indexBits, "i")),
			Units: []machine.Unit{multiplier, gf2m.Squarer(f), adder, integerUnit(), digitStore()},
		},
		Phases: []reference.Phase{
			{Name: "reduction"}, {Name: "expansion"}, {Name: "start"}, {Name: "digits"}, {Name: "inversion"}, {Name: "affine"},
		},
		Published: 1566000,
		Control: func(m *machine.Machine, in design.Input) curve.Point {
			m.Set("x", in.P.X)
			m.Set("y", in.P.Y)
			m.Set("k", in.K)
			m.Set("n", c.N)
			m.Set("r", in.Random.NonZero(machine.Pow2(f.M)))
			convert(m)
			return multiply(m)
		},
	}
}

// ram is fourteen values of eighteen 16-bit words. The digits take two of them.
func ram() []machine.Register {
	return slices.Concat(
		machine.Bank(machine.Input, valueBits, "x", "y", "k"),
		machine.Bank(machine.File, valueBits, "X", "Y", "Z", "T1", "T2", "T3", "T4", "T5", "T6"),
		machine.Bank(machine.File, 2*valueBits, "digits"))
}

func multiply(m *machine.Machine) curve.Point {
	acc := design.Accumulator{M: m, Load: m.Assemble("", load), Double: m.Assemble("", doubleAffine)}
	tau := m.Assemble("Frobenius maps", frobenius)
	addition := m.Assemble("additions", add)

	// The top digit is −ρ, which is ±(1 + τ).
	m.Phase("start")
	m.Exec(integers + "u = positive d0")
	m.Run(acc.Load)
	m.Exec(randomise)
	m.Run(tau)
	m.Run(addition)

	m.Phase("digits")
	next := m.Assemble("", "u = digit digits i")
	for i := digitCount - 1; i >= 0; i-- {
		m.SetInt("i", i)
		m.Run(next)
		m.Run(tau)
		acc.Add(addition)
	}
	if m.IsZero("Z") {
		return curve.Point{}
	}

	m.Phase("inversion")
	m.Run(m.Assemble("inversions", gf2m.Invert(fieldBits, "T1", "Z")))
	m.Phase("affine")
	m.Exec(scale)
	return curve.Point{X: m.Read("X"), Y: m.Read("Y")}
}
