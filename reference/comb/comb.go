// Package comb models the 256-bit prime-field datapath of "Area-Time-Efficient
// Secure Comb Scalar Multiplication Architecture Based on Recoding".
//
// Three bit-serial interleaved multipliers work side by side in rounds of 258
// cycles, with a combinational add/subtract unit, a binary inverter and eight
// registers. A recoder turns the scalar into 64 signed columns, none of them
// zero, and each column costs one double-and-add: seven rounds where a = −3,
// and eight on secp256k1 and brainpoolP256r1. [reference.Result.Cycles] is with
// the table ready, and [reference.Result.TableCycles] is the cost of building it.
//
// The model runs in variable time and is not for secrets.
package comb

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/ecc/ecc/reference"
	"github.com/ecc/ecc/reference/internal/curve"
	"github.com/ecc/ecc/reference/internal/design"
	"github.com/ecc/ecc/reference/internal/gfp"
	"github.com/ecc/ecc/reference/internal/machine"
)

const (
	teeth   = 4
	columns = 64

	publishedRound     = 258
	publishedInversion = 600
)

// New returns the model.
func New() reference.Model {
	return &design.Design{
		Name:    "comb",
		Summary: "recoded four-tooth comb on three bit-serial multipliers",
		Measure: "cycles",
		Curves:  []string{"P-256", "SM2", "secp256k1", "brainpoolP256r1"},
		Build:   build,
	}
}

func build(c *curve.Curve, _ int) design.Datapath {
	return design.Datapath{
		Spec: machine.Spec{
			Registers: slices.Concat(
				machine.Bank(machine.File, 256, "X", "Y", "Z", "T1", "T2", "T3", "T4", "T5"),
				machine.Bank(machine.Latch, recodedBits, "K"),
				machine.Bank(machine.Input, 256, "x", "y", "a", "k", "r"),
				machine.Bank(machine.Input, 1, "s")),
			Units: []machine.Unit{
				multipliers(c.P),
				{Name: "adder", Ops: gfp.AddSub(c.P, machine.Free)},
				gfp.Inverter(c.P),
				recoder(c.N),
			},
		},
		Phases: []reference.Phase{
			{Name: design.TablePhase, Published: 875*publishedRound + publishedInversion, Apart: true},
			{Name: "recoding", Apart: true},
			{Name: "randomising"},
			{Name: "comb", Published: 441 * publishedRound},
			{Name: "correction"},
			{Name: "inversion", Published: publishedInversion},
			{Name: "affine", Published: 4 * publishedRound},
		},
		Published: 116010,
		Control: func(m *machine.Machine, in design.Input) curve.Point {
			return newController(m, c).multiply(in)
		},
	}
}

type controller struct {
	design.Accumulator
	curve                         *curve.Curve
	add, doubleAdd, invert, scale *machine.Program

	// table[K] is the sum of 2^(64i)·P over the bits i of K. No column is zero,
	// so entry 0 holds 2P for the correction.
	table [1 << teeth]curve.Point
}

func newController(m *machine.Machine, c *curve.Curve) *controller {
	m.Set("a", c.A)
	head := headAnyA
	if new(big.Int).Sub(c.P, c.A).Cmp(big.NewInt(3)) == 0 {
		head = headMinus3
	}
	return &controller{
		Accumulator: design.Accumulator{M: m, Load: m.Assemble("", load), Double: m.Assemble("doublings", alone(head+doubleTail))},
		curve:       c,
		add:         m.Assemble("additions", addition),
		doubleAdd:   m.Assemble("double-and-adds", fused(head+doubleTail+addTail)),
		invert:      m.Assemble("inversions", "T1 = inv Z"),
		scale:       m.Assemble("", scale),
	}
}

// drive puts a point on the inputs, negated if sign is 1.
func (c *controller) drive(p curve.Point, sign int) {
	c.M.Set("x", p.X)
	c.M.Set("y", p.Y)
	c.M.SetInt("s", sign)
}

func (c *controller) point() curve.Point { return curve.Point{X: c.M.Read("X"), Y: c.M.Read("Y")} }

func (c *controller) buildTable(p curve.Point) {
	m := c.M
	store := func(entry uint) {
		m.Run(c.invert)
		m.Run(c.scale)
		c.table[entry] = c.point()
	}
	c.table[1] = p
	c.drive(p, 0)
	m.Run(c.Load)
	for i := 1; i <= (teeth-1)*columns; i++ {
		m.Run(c.Double)
		if i == 1 {
			store(0)
		} else if i%columns == 0 {
			store(1 << (i / columns))
		}
	}
	// These sums are of different multiples of P far below n, so none is exceptional.
	for entry := range uint(len(c.table)) {
		if bits.OnesCount(entry) < 2 {
			continue
		}
		rest := entry & (entry - 1)
		c.drive(c.table[rest], 0)
		m.Run(c.Load)
		c.drive(c.table[entry-rest], 0)
		m.Run(c.add)
		store(entry)
	}
}

func (c *controller) multiply(in design.Input) curve.Point {
	m := c.M
	m.Phase(design.TablePhase)
	c.buildTable(in.P)

	m.Phase("recoding")
	m.Set("k", in.K)
	m.Exec("K = recode k")
	present := func(i int) {
		entry, sign := column(m.Read("K"), i)
		c.drive(c.table[entry], sign)
	}

	m.Phase("randomising")
	m.Set("r", in.Random.NonZero(c.curve.P))
	present(columns - 1)
	m.Exec(randomise)

	m.Phase("comb")
	for i := columns - 2; i >= 0; i-- {
		present(i)
		c.Add(c.doubleAdd)
	}

	m.Phase("correction")
	c.drive(c.table[1-m.Read("K").Bit(parityBit)], 1)
	c.Add(c.add)
	if m.IsZero("Z") {
		return curve.Point{}
	}

	m.Phase("inversion")
	m.Run(c.invert)
	m.Phase("affine")
	m.Run(c.scale)
	return c.point()
}
