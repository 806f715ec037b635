package lambda

import (
	"github.com/ecc/ecc/internal/base/aligned"
	"github.com/ecc/ecc/internal/base/nat"
	"github.com/ecc/ecc/internal/gf2m"
	"github.com/ecc/ecc/internal/group"
	"github.com/ecc/ecc/ladder"
)

// startLadder puts O and p in r's registers, in randomised coordinates.
func (g *binaryGroup) startLadder(r *BinaryLadder, p *group.Point, blind *nat.Nat) {
	z := gf2m.FromNat(blind)
	*r = BinaryLadder{X1: z, Z2: z, X: gf2m.FromNat(&p.X), Y: gf2m.FromNat(&p.Y), C: g.root}
	g.field.Mul(&r.X2, &r.X, &z)
}

// climb leaves the x of k·p in r's first register, and that of (k+1)·p in the second,
// for a k below 2^bits.
func (g *binaryGroup) climb(r *BinaryLadder, p *group.Point, k, blind *nat.Nat, bits int) {
	g.startLadder(r, p, blind)
	f := g.field
	var buf [nat.Bytes]byte
	swap := ladder.Run(k.FillBytes(buf[:g.curve.ScalarSize()]), bits, func(swap int) { f.LadderStep(r, swap) })
	f.Swap(uint64(swap), &r.X1, &r.X2)
	f.Swap(uint64(swap), &r.Z1, &r.Z2)
}

// ladderX returns the x of k·p as a fraction, for a nonzero k.
func (g *binaryGroup) ladderX(p *group.Point, k, blind *nat.Nat) (x, z Element) {
	r := new(aligned.Room[BinaryLadder]).Value()
	g.climb(r, p, k, blind, g.curve.OrderBits)
	return r.X1, r.Z1
}

// ladderMultiply sets q = k·p, for a k below 2^bits.
func (g *binaryGroup) ladderMultiply(q *Projective, p *group.Point, k, blind *nat.Nat, bits int) {
	r := new(aligned.Room[BinaryLadder]).Value()
	g.climb(r, p, k, blind, bits)
	g.finishLadder(q, r, p)
}

// finishLadder sets q to the multiple of p that a ladder has reached.
func (g *binaryGroup) finishLadder(q *Projective, r *BinaryLadder, p *group.Point) {
	g.field.LadderResult(q, r)

	// The second register is O just if k = n − 1.
	opposite := g.lift(p)
	g.field.Add(&opposite.L, &opposite.L, &opposite.Z)
	g.field.SelectPoint(q, g.field.IsZero(&r.Z2), &opposite)
}
