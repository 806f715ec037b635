// Package coprocessor models the B-163 and B-233 datapath of "A Coprocessor
// Architecture for 80/112-bit Security Related Applications".
//
// A Montgomery ladder runs on six registers with two read ports and one write
// port, an adder, a squarer, and a multiplier that takes 24 bits of one operand
// a cycle. Inversion is Itoh-Tsujii on the same units. The trace shows the
// controller's state: 1 to 4 start, 7 tests a key bit, 8 to 21 and 22 to 35 are
// the steps for a one and a zero, and the recovery of y begins at 36.
//
// The model runs in variable time and is not for secrets.
package coprocessor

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

const (
	digitBits = 24
	indexBits = 8
	bitTests  = "bit tests"
)

// New returns the model.
func New() reference.Model {
	return &design.Design{
		Name:    "coprocessor",
		Summary: "Montgomery ladder on six registers and a 24-bit digit multiplier",
		Measure: "cycles",
		Curves:  []string{"B-163", "B-233"},
		Build:   build,
	}
}

type figures struct{ loop, inversions, recovery, total int }

func published(m int) figures {
	if m == 163 {
		return figures{loop: 9128, inversions: 468, recovery: 360, total: 10125}
	}
	return figures{loop: 17242, inversions: 682, recovery: 450, total: 18613}
}

func build(c *curve.Curve, _ int) design.Datapath {
	f, paper := c.Field, published(c.Bits)
	return design.Datapath{
		Spec: machine.Spec{
			Registers: slices.Concat(gf2m.LadderRegisters(f.M),
				machine.Bank(machine.Input, indexBits, "i"), machine.Bank(machine.Latch, 1, "bit")),
			Units:     []machine.Unit{multiplier(f), gf2m.Squarer(f), gf2m.Adder(f), bitTester(f.M)},
			ReadPorts: 2, WritePorts: 1,
		},
		Phases: []reference.Phase{
			{Name: gf2m.Start, Published: 6},
			{Name: bitTests},
			{Name: gf2m.Steps, Published: paper.loop},
			{Name: gf2m.Inversion, Published: paper.inversions},
			{Name: gf2m.Recovery, Published: paper.recovery},
		},
		Published: paper.total,
		Control: gf2m.Ladder{
			Curve:   c,
			States:  gf2m.States{Start: 1, Step: [2]int{22, 8}, Recovery: 36},
			TestBit: testBit,
		}.Control,
	}
}

func testBit(m *machine.Machine, i int) uint {
	m.Phase(bitTests)
	m.SetInt("i", i)
	m.Exec("7: bit = test k i")
	return m.Read("bit").Bit(0)
}

func bitTester(m int) machine.Unit {
	return machine.Unit{Name: "bit-tester", Ops: []machine.Op{{
		Name: "test", In: append(machine.Wide(m, "k"), machine.Below(big.NewInt(int64(m)), "i")...), Bits: 1,
		Run: machine.OneCycle(func(in []*big.Int) *big.Int { return big.NewInt(int64(in[0].Bit(int(in[1].Int64())))) }),
	}}}
}

// multiplier latches b, then takes one digit of it a cycle, lowest first, into
// an accumulator of 2m − 1 bits. The reducer behind that is combinational.
func multiplier(f gf2.Field) machine.Unit {
	run := func(w *machine.Work, in []*big.Int) *big.Int {
		a, b := gf2.FromInt(in[0], f.M), gf2.FromInt(in[1], f.M)
		acc, digit := gf2.New(2*f.M-1), gf2.New(digitBits)
		w.Tick("latch", acc.Int)
		for at := 0; at < f.M; at += digitBits {
			digit.Slice(b, at, digitBits)
			acc.AddProduct(a, digit, at)
			w.Tick("digit", acc.Int)
		}
		f.Reduce(acc)
		return acc.Int()
	}
	return machine.Unit{Name: "multiplier", Ops: []machine.Op{{Name: "mul", In: machine.Wide(f.M, "a", "b"), Bits: f.M, Run: run}}}
}
