package group

import (
	"github.com/ecc/ecc/internal/asm/kernel"
	"github.com/ecc/ecc/internal/asm/scan"
	"github.com/ecc/ecc/internal/nat"
	"github.com/ecc/ecc/internal/window"
	"github.com/ecc/ecc/wnaf"
)

// Multiples of a point that a primeGroup has no table for.

const (
	windowWidth = 5
	windowSize  = 1 << (windowWidth - 1)
	nafWidth    = 5
	nafSize     = 1 << (nafWidth - 2)
)

func (g *primeGroup) Mult(p Point, k, blind nat.Nat) Point {
	var acc kernel.Jacobian
	var table [windowSize * len(kernel.Entry{})]uint64
	var ratios [windowSize]nat.Nat
	g.lift(&acc, &p)
	g.oddMultiples(table[:], &acc, ratios[:])

	var buf [nat.Bytes]byte
	var entry kernel.Entry
	odd, flip := g.curve.oddScalar(&buf, &k)
	top := window.Count(g.curve.OrderBits, windowWidth) - 1
	window.Run(odd, g.curve.OrderBits, windowWidth, func() { g.double(&acc) }, func(w, index, negate int) {
		scan.Select(&entry, table[:], g.stride, windowSize, index)
		switch negate := uint64(negate) ^ flip; w {
		case top:
			g.begin(&acc, &entry, negate, &blind)
		case 0:
			g.addComplete(&acc, &entry, negate)
		default:
			g.addDistinct(&acc, &entry, negate) // window.Run shows why this is safe.
		}
	})
	return g.affine(&acc)
}

func (g *primeGroup) MultX(p Point, k, blind nat.Nat) nat.Nat { return g.Mult(p, k, blind).X }

// multVarTime sets acc, which is O, to k·p.
func (g *primeGroup) multVarTime(acc *kernel.Jacobian, p *Point, k *nat.Nat) {
	var base kernel.Jacobian
	var table [nafSize * len(kernel.Entry{})]uint64
	var ratios [nafSize]nat.Nat
	g.lift(&base, p)
	g.oddMultiples(table[:], &base, ratios[:])

	var buf [nat.Bytes]byte
	term := wnaf.Term{K: k.FillBytes(buf[:g.curve.ScalarSize()]), Width: nafWidth, Add: func(index int, negate bool) {
		g.addVarTime(acc, g.entry(table[:], index), toBit(negate))
	}}
	_ = wnaf.RunVarTime(func() { g.double(acc) }, term) // The term is within the limits.
}

func toBit(public bool) uint64 {
	if public {
		return 1
	}
	return 0
}

func (g *primeGroup) MultVarTime(p Point, k nat.Nat) Point {
	var acc kernel.Jacobian
	g.multVarTime(&acc, &p, &k)
	return g.affine(&acc)
}

func (g *primeGroup) HasXVarTime(q Point, u1, u2, r nat.Nat) bool {
	var acc kernel.Jacobian
	g.multVarTime(&acc, &q, &u2)
	g.baseTable().addMultipleVarTime(&acc, &u1)
	return g.hasXVarTime(&acc, r)
}

// hasXVarTime compares X with x·Z² for each x = r + i·n below p, which saves the inversion.
func (g *primeGroup) hasXVarTime(p *kernel.Jacobian, x nat.Nat) bool {
	var factor, scaled nat.Nat
	g.square(&factor, &p.Z)
	g.mul(&factor, &factor, &g.k.ToX)
	for ; !isZeroVarTime(&p.Z) && x.Less(&g.k.P) == 1; x.Add(&x, &g.curve.N, nat.Limbs) {
		if g.mul(&scaled, &x, &factor); scaled == p.X {
			return true
		}
	}
	return false
}
