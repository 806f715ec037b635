// Package gf2m holds the units and programs that the designs over GF(2^m) share.
//
// It is variable time and not for secrets.
package gf2m

import (
	"math/big"

	"github.com/ecc/ecc/reference/internal/gf2"
	"github.com/ecc/ecc/reference/internal/machine"
)

// Adder returns the one-cycle unit with the operations add and mov.
func Adder(f gf2.Field) machine.Unit {
	return machine.Unit{Name: "adder", Ops: []machine.Op{
		{Name: "add", In: machine.Wide(f.M, "a", "b"), Bits: f.M,
			Run: machine.OneCycle(func(in []*big.Int) *big.Int { return gf2.Add(in[0], in[1]) })},
		{Name: "mov", In: machine.Wide(f.M, "a"), Bits: f.M,
			Run: machine.OneCycle(func(in []*big.Int) *big.Int { return in[0] })},
	}}
}

// Squarer returns the one-cycle unit with the operation sqr.
func Squarer(f gf2.Field) machine.Unit {
	return machine.Unit{Name: "squarer", Ops: []machine.Op{
		{Name: "sqr", In: machine.Wide(f.M, "a"), Bits: f.M,
			Run: machine.OneCycle(func(in []*big.Int) *big.Int { return f.Sqr(in[0]) })},
	}}
}
