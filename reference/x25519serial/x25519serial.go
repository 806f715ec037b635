// Package x25519serial models the X25519 arithmetic of "NaCl's crypto_box in
// hardware", as the slides "Public key cryptography on IoT devices" describe it.
//
// Elements are eight 32-bit words, multiplied by product scanning into a 67-bit
// accumulator. The word multiplier takes one digit a cycle:
// [reference.Options.Digit] sets its width to 2, 4, 8, 12 or 16 bits, and 16 is
// the default. The memory map and the schedule are not given, so the model
// counts the multiplier's cycles only.
//
// The model runs in variable time and is not for secrets.
package x25519serial

import (
	"errors"
	"math/big"
	"slices"

	"github.com/ecc/ecc/reference"
	"github.com/ecc/ecc/reference/internal/curve"
	"github.com/ecc/ecc/reference/internal/design"
	"github.com/ecc/ecc/reference/internal/machine"
	"github.com/ecc/ecc/reference/internal/montladder"
)

// New returns the model.
func New() reference.Model {
	return &design.Design{
		Name:    "x25519-serial",
		Summary: "Montgomery ladder by 32-bit product scanning on a digit-serial multiplier",
		Measure: "multiplier cycles",
		Curves:  []string{"X25519"},
		Digit:   16,
		CheckDigit: func(digit int) error {
			if !slices.Contains([]int{2, 4, 8, 12, 16}, digit) {
				return errors.New("choose 2, 4, 8, 12 or 16")
			}
			return nil
		},
		Build: build,
	}
}

func build(_ *curve.Curve, digit int) design.Datapath {
	op := func(name string, f func(u *alu, a, b element) element, operands ...string) machine.Op {
		return machine.Op{Name: name, In: machine.Wide(256, operands...), Bits: 256, Run: func(w *machine.Work, in []*big.Int) *big.Int {
			u := alu{work: w, digit: uint(digit)}
			result := f(&u, split(in[0]), split(in[len(in)-1]))
			w.Count("word products", u.products)
			return result.number()
		}}
	}
	// The slides give the counts of the smallest and of the fastest configuration.
	published := map[int]int{2: 3455394, 16: 811170}[digit]
	return montladder.Datapath(256, published,
		machine.Unit{Name: "multiplier", Ops: []machine.Op{op("mul", (*alu).mul, "a", "b"), op("scale", (*alu).scale, "a")}},
		machine.Unit{Name: "adder", Ops: []machine.Op{
			op("add", (*alu).add, "a", "b"), op("sub", (*alu).sub, "a", "b"), op("freeze", (*alu).freeze, "a"),
			op("mov", func(_ *alu, a, _ element) element { return a }, "a"),
		}})
}
