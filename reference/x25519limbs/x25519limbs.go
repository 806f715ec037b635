// Package x25519limbs models the field arithmetic of "Efficient Elliptic-Curve
// Cryptography using Curve25519 on Reconfigurable Devices", as the slides
// "Public key cryptography on IoT devices" describe it.
//
// An element is 15 limbs of 17 bits. Each limb product must fit an FPGA's
// signed 25×18 multiplier and each column a 43-bit accumulator, or the run
// fails. The schedule over the design's 20 multipliers is not given, so the
// model counts limb products and not cycles.
//
// The model runs in variable time and is not for secrets.
package x25519limbs

import (
	"math/big"

	"github.com/ecc/ecc/reference"
	"github.com/ecc/ecc/reference/internal/curve"
	"github.com/ecc/ecc/reference/internal/design"
	"github.com/ecc/ecc/reference/internal/machine"
	"github.com/ecc/ecc/reference/internal/montladder"
)

// New returns the model.
func New() reference.Model {
	return &design.Design{
		Name:    "x25519-limbs",
		Summary: "Montgomery ladder on 15 limbs of 17 bits and 25x18 multipliers",
		Measure: "limb products",
		Curves:  []string{"X25519"},
		Build:   build,
	}
}

func build(*curve.Curve, int) design.Datapath {
	op := func(name string, f func(w *machine.Work, a, b *limbs) limbs, operands ...string) machine.Op {
		return machine.Op{Name: name, In: machine.Wide(255, operands...), Bits: 255, Run: func(w *machine.Work, in []*big.Int) *big.Int {
			columns := f(w, split(in[0]), split(in[len(in)-1]))
			columns.reduce(w)
			return columns.number()
		}}
	}
	return montladder.Datapath(255, 0,
		machine.Unit{Name: "multiplier", Ops: []machine.Op{op("mul", mul, "a", "b"), op("scale", scale, "a")}},
		machine.Unit{Name: "adder", Ops: []machine.Op{
			op("add", add, "a", "b"), op("sub", sub, "a", "b"), op("freeze", pass, "a"),
			{Name: "mov", In: machine.Wide(255, "a"), Bits: 255, Run: machine.Free(func(in []*big.Int) *big.Int { return in[0] })},
		}})
}
