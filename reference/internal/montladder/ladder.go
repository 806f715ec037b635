// Package montladder is the controller that the two X25519 designs share.
//
// It is variable time and not for secrets.
package montladder

import (
	"math/big"
	"slices"

	"github.com/ecc/ecc/reference"
	"github.com/ecc/ecc/reference/internal/curve"
	"github.com/ecc/ecc/reference/internal/design"
	"github.com/ecc/ecc/reference/internal/machine"
)

// A24 is (486662 − 2)/4, the constant of the operation scale.
const A24 = 121665

const start = `
	X2 = mov 1
	Z2 = mov 0
	X3 = mov u
	Z3 = mov 1`

// step doubles point d and adds it to point s: 5M + 4S + 8A and one constant product.
const step = `
	let A=T1 B=T2 DA=T3 CB=T4 E=T2
	A = add Xd Zd
	B = sub Xd Zd
	DA = sub Xs Zs
	CB = add Xs Zs
	DA = mul DA A
	CB = mul CB B
	Xs = add DA CB
	Xs = mul Xs Xs
	Zs = sub DA CB
	Zs = mul Zs Zs
	Zs = mul Zs u
	A = mul A A
	B = mul B B
	Xd = mul A B
	E = sub A B
	Zd = scale E
	Zd = add Zd A
	Zd = mul Zd E`

// invert raises Z2 to the power p − 2 = 2^255 − 21, in 254S + 11M. The comments
// give exponents, with e(n) = 2^n − 1.
const invert = `
	T1 = mul Z2 Z2      # 2
	T2 = mul T1 T1
	T2 = mul T2 T2
	T2 = mul T2 Z2      # 9
	T1 = mul T1 T2      # 11
	T3 = mul T1 T1
	T2 = mul T3 T2      # e(5)
	T3 = mul T2 T2
	4* T3 = mul T3 T3
	T2 = mul T3 T2      # e(10)
	T3 = mul T2 T2
	9* T3 = mul T3 T3
	T3 = mul T3 T2      # e(20)
	T4 = mul T3 T3
	19* T4 = mul T4 T4
	T3 = mul T4 T3      # e(40)
	10* T3 = mul T3 T3
	T2 = mul T3 T2      # e(50)
	T3 = mul T2 T2
	49* T3 = mul T3 T3
	T3 = mul T3 T2      # e(100)
	T4 = mul T3 T3
	99* T4 = mul T4 T4
	T3 = mul T4 T3      # e(200)
	50* T3 = mul T3 T3
	T2 = mul T3 T2      # e(250)
	5* T2 = mul T2 T2
	Z2 = mul T2 T1`

const affine = `
	X2 = mul X2 Z2
	X2 = freeze X2`

// Datapath returns the ladder on registers of the given width. The units must
// have mul, scale, add, sub, mov, and freeze, which reduces fully.
func Datapath(bits, published int, units ...machine.Unit) design.Datapath {
	return design.Datapath{
		Spec: machine.Spec{
			Registers: slices.Concat(
				machine.Bank(machine.File, bits, "X2", "Z2", "X3", "Z3", "T1", "T2", "T3", "T4"),
				machine.Bank(machine.Input, 255, "u", "k")),
			Units: units,
		},
		Phases:    []reference.Phase{{Name: "ladder"}, {Name: "inversion"}, {Name: "affine"}},
		Published: published,
		Control:   control,
	}
}

func control(m *machine.Machine, in design.Input) curve.Point {
	k := new(big.Int).AndNot(in.K, big.NewInt(7))
	m.Set("k", k.SetBit(k, 255, 0).SetBit(k, 254, 1))
	m.Set("u", new(big.Int).SetBit(in.P.X, 255, 0))

	m.Phase("ladder")
	m.Exec(start)
	steps := [2]*machine.Program{
		m.Assemble("ladder steps", "let Xd=X2 Zd=Z2 Xs=X3 Zs=Z3"+step),
		m.Assemble("ladder steps", "let Xd=X3 Zd=Z3 Xs=X2 Zs=Z2"+step),
	}
	for i := 254; i >= 0; i-- {
		m.Run(steps[m.Read("k").Bit(i)])
	}
	m.Phase("inversion")
	m.Run(m.Assemble("inversions", invert))
	m.Phase("affine")
	m.Exec(affine)
	return curve.Point{X: m.Read("X2")}
}
