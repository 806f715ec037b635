// Package gfp holds the units that the designs over 256-bit primes share.
//
// It is variable time and not for secrets.
package gfp

import (
	"math/big"

	"github.com/ecc/ecc/reference/internal/machine"
)

// Timing makes an operation's Run: [machine.OneCycle] or [machine.Free].
type Timing func(func(in []*big.Int) *big.Int) func(*machine.Work, []*big.Int) *big.Int

// AddSub returns the operations of a modular add/subtract unit. The operation
// sign a s gives −a if s is 1, and otherwise a.
func AddSub(p *big.Int, timing Timing) []machine.Op {
	op := func(name string, in []machine.Operand, f func(z *big.Int, in []*big.Int)) machine.Op {
		return machine.Op{Name: name, In: in, Bits: p.BitLen(), Run: timing(func(in []*big.Int) *big.Int {
			z := new(big.Int)
			f(z, in)
			return normalise(z, p)
		})}
	}
	one, two := machine.Below(p, "a"), machine.Below(p, "a", "b")
	return []machine.Op{
		op("add", two, func(z *big.Int, in []*big.Int) { z.Add(in[0], in[1]) }),
		op("sub", two, func(z *big.Int, in []*big.Int) { z.Sub(in[0], in[1]) }),
		op("triple", one, func(z *big.Int, in []*big.Int) { z.Lsh(in[0], 1).Add(z, in[0]) }),
		op("half", one, func(z *big.Int, in []*big.Int) { halve(z.Set(in[0]), p) }),
		op("mov", one, func(z *big.Int, in []*big.Int) { z.Set(in[0]) }),
		op("sign", append(machine.Below(p, "a"), machine.Wide(1, "s")...), func(z *big.Int, in []*big.Int) {
			if z.Set(in[0]); in[1].Sign() != 0 {
				z.Neg(z)
			}
		}),
	}
}

// normalise brings z from (−p, 3p) into [0, p).
func normalise(z, p *big.Int) *big.Int {
	if z.Sign() < 0 {
		return z.Add(z, p)
	}
	for z.Cmp(p) >= 0 {
		z.Sub(z, p)
	}
	return z
}

func halve(z, p *big.Int) {
	if z.Bit(0) == 1 {
		z.Add(z, p)
	}
	z.Rsh(z, 1)
}

// Inverter returns the binary inverter, which does one halving or one
// subtraction a cycle. It would never end on 0, so it refuses that.
func Inverter(p *big.Int) machine.Unit {
	return machine.Unit{Name: "inverter", Ops: []machine.Op{{
		Name: "inv", In: []machine.Operand{{Name: "a", Limit: p, NonZero: true}}, Bits: p.BitLen(),
		Run: func(w *machine.Work, in []*big.Int) *big.Int { return invert(w, in[0], p) },
	}}}
}

func invert(w *machine.Work, a, p *big.Int) *big.Int {
	// Throughout, a·x = u and a·y = v modulo p. The pairs swap so that the work falls on u.
	u, x := new(big.Int).Set(a), big.NewInt(1)
	v, y := new(big.Int).Set(p), new(big.Int)
	state := func() *big.Int { return u }
	for u.BitLen() > 1 {
		if u.Bit(0) == 0 {
			u.Rsh(u, 1)
			halve(x, p)
			w.Tick("halve", state)
			continue
		}
		if u.Cmp(v) < 0 {
			u, x, v, y = v, y, u, x
		}
		u.Sub(u, v)
		normalise(x.Sub(x, y), p)
		w.Tick("subtract", state)
	}
	return x
}
