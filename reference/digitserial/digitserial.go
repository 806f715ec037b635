// Package digitserial models the B-163 datapath of "A 5.1 µJ per
// point-multiplication elliptic curve cryptographic processor", as the slides
// "Public key cryptography on IoT devices" describe it.
//
// A Montgomery ladder computes x only, on one unit that adds in a cycle and
// multiplies or squares one digit a cycle. [reference.Options.Digit] sets the
// digit size, from 1 to 163 bits. The chip's digit size is not given; the
// default, 4, is the only one that comes near its cycle count. Its register
// file is not described either, so the model has the ladder's six registers and
// leaves moves out of its count.
//
// The model runs in variable time and is not for secrets.
package digitserial

import (
	"fmt"
	"math/big"

	"github.com/ecc/ecc/reference"
	"github.com/ecc/ecc/reference/internal/curve"
	"github.com/ecc/ecc/reference/internal/design"
	"github.com/ecc/ecc/reference/internal/gf2"
	"github.com/ecc/ecc/reference/internal/gf2m"
	"github.com/ecc/ecc/reference/internal/machine"
)

const fieldBits = 163

// New returns the model.
func New() reference.Model {
	return &design.Design{
		Name:    "digit-serial",
		Summary: "x-only Montgomery ladder on one digit-serial unit",
		Measure: "cycles",
		Curves:  []string{"B-163"},
		Digit:   4,
		CheckDigit: func(digit int) error {
			if digit < 1 || digit > fieldBits {
				return fmt.Errorf("choose from 1 to %d", fieldBits)
			}
			return nil
		},
		Build: build,
	}
}

func build(c *curve.Curve, digit int) design.Datapath {
	f := c.Field
	mul := func(w *machine.Work, in []*big.Int) *big.Int { return multiply(w, f, digit, in[0], in[len(in)-1]) }
	ops := append([]machine.Op{
		{Name: "mul", In: machine.Wide(f.M, "a", "b"), Bits: f.M, Run: mul},
		{Name: "sqr", In: machine.Wide(f.M, "a"), Bits: f.M, Run: mul},
	}, gf2m.Adder(f).Ops...)
	return design.Datapath{
		Spec: machine.Spec{
			Registers: gf2m.LadderRegisters(f.M),
			Units:     []machine.Unit{{Name: "alu", Ops: ops}},
			ReadPorts: 2, WritePorts: 1,
		},
		Phases:    []reference.Phase{{Name: gf2m.Start, Apart: true}, {Name: gf2m.Steps}, {Name: gf2m.Inversion}, {Name: gf2m.Recovery}},
		Published: 86000,
		Control:   gf2m.Ladder{Curve: c, XOnly: true}.Control,
	}
}

// multiply takes one d-bit digit of y a cycle, top first: acc ← (acc·t^d + x·digit) mod f.
func multiply(w *machine.Work, f gf2.Field, d int, x, y *big.Int) *big.Int {
	a, b := gf2.FromInt(x, f.M), gf2.FromInt(y, f.M)
	acc, next, digit := gf2.New(f.M+d), gf2.New(f.M+d), gf2.New(d)
	for at := (f.M - 1) / d * d; at >= 0; at -= d {
		digit.Slice(b, at, d)
		clear(next)
		next.Add(acc, d)
		next.AddProduct(a, digit, 0)
		f.Reduce(next)
		acc, next = next, acc
		w.Tick("digit", acc.Int)
	}
	return acc.Int()
}
