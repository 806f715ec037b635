// Package lambda is the group of a binary curve, in the λ coordinates of Oliveira,
// López, Aranha and Rodríguez-Henríquez, "Lambda coordinates for binary elliptic
// curves", section 3.
package lambda

import (
	"github.com/ecc/ecc/internal/asm/kernel"
	"github.com/ecc/ecc/internal/base/nat"
	"github.com/ecc/ecc/internal/gf2m"
	"github.com/ecc/ecc/internal/group"
)

// A binaryGroup is the Group of y² + xy = x³ + ax² + b over GF(2^m), for an odd m.
type binaryGroup struct {
	curve *group.Curve
	field *formulas
	a, b  Element
	root  Element // of b, the fourth

	koblitz *koblitz // nil unless the Frobenius map serves for doubling
	base    group.Lazy[*binaryTable]
	sliced  group.Lazy[*slicedTable]
}

// New returns the group of c on the kernels of its field.
func New(c *group.Curve, kernels *kernel.Binary) group.Group { return newBinary(c, kernels) }

func newBinary(c *group.Curve, kernels *kernel.Binary) *binaryGroup {
	g := newPlain(c, kernels)
	g.chooseMultiplier()
	return g
}

// newPlain returns a group on the ladder. It relies on nothing about c's order.
func newPlain(c *group.Curve, kernels *kernel.Binary) *binaryGroup {
	g := &binaryGroup{curve: c, field: newFormulas(kernels), a: gf2m.FromNat(&c.A), b: gf2m.FromNat(&c.B)}
	g.field.Frobenius(&g.root, &g.b, c.FieldBits-2)
	return g
}

func (g *binaryGroup) Path() string { return g.field.kernels.Path }

func (g *binaryGroup) chooseMultiplier() {
	// In the smallest fields a fused ladder ends before a τ-adic table has paid off in one lane.
	if k := &g.field.kernels.Binary; g.curve.FieldBits > 192 || k.LadderStep == nil || k.AddAffinePair != nil {
		g.koblitz = newKoblitz(g)
	}
}

// multiply sets q = k·p by the fastest method for a point without a table.
func (g *binaryGroup) multiply(q *Projective, p *group.Point, k, blind *nat.Nat) {
	if g.koblitz != nil {
		g.koblitz.multiply(q, p, k, blind)
	} else {
		g.ladderMultiply(q, p, k, blind, g.curve.OrderBits)
	}
}

func (g *binaryGroup) Mult(p group.Point, k, blind nat.Nat) group.Point {
	var q Projective
	g.multiply(&q, &p, &k, &blind)
	return g.affine(&q)
}

func (g *binaryGroup) MultX(p group.Point, k, blind nat.Nat) nat.Nat {
	x, z := g.multiplyX(&p, &k, &blind)
	return g.quotient(&x, &z)
}

// multiplyX returns the x of k·p as a fraction, for a nonzero k.
func (g *binaryGroup) multiplyX(p *group.Point, k, blind *nat.Nat) (x, z Element) {
	if g.koblitz == nil {
		return g.ladderX(p, k, blind)
	}
	var q Projective
	g.koblitz.multiply(&q, p, k, blind)
	return q.X, q.Z
}

// unblinded is the blind of a multiplication with nothing to hide. The regular
// multipliers serve for those too: they keep two lanes busy, which wNAF cannot.
var unblinded = nat.Nat{1}

// multiplyVarTime sets q = k·p. A short scalar shortens the ladder, but not its
// expansion in base τ, so at half the order's length the ladder has caught up.
func (g *binaryGroup) multiplyVarTime(q *Projective, p *group.Point, k *nat.Nat) {
	if bits := k.BitLenVarTime(); g.koblitz == nil || bits <= g.curve.OrderBits/2+2 {
		g.ladderMultiply(q, p, k, &unblinded, bits)
	} else {
		g.koblitz.multiply(q, p, k, &unblinded)
	}
}

func (g *binaryGroup) MultAddVarTime(p group.Point, k nat.Nat, q group.Point) group.Point {
	sum := g.multiplyAddVarTime(&p, &k, &q)
	return g.affine(&sum)
}

func (g *binaryGroup) multiplyAddVarTime(p *group.Point, k *nat.Nat, q *group.Point) (sum Projective) {
	term := g.lift(q)
	g.multiplyVarTime(&sum, p, k)
	g.addVarTime(&sum, &term)
	return sum
}

func (g *binaryGroup) TakesSums() bool { return g.koblitz != nil }

func (g *binaryGroup) MultXOfSum(p group.Point, k nat.Nat, q group.Point, d, blind nat.Nat) (x nat.Nat, finite bool) {
	sum := g.multiplyAddVarTime(&p, &k, &q)
	if g.field.IsZero(&sum.Z) == 1 {
		return x, false
	}
	g.koblitz.multiplyProjective(&sum, &sum, &d, &blind)
	return g.quotient(&sum.X, &sum.Z), true
}

func (g *binaryGroup) SumVarTime(u1 nat.Nat, q group.Point, u2 nat.Nat) group.Point {
	var sum Projective
	g.multiplyVarTime(&sum, &q, &u2)
	g.addBaseVarTime(&sum, &u1)
	return g.affine(&sum)
}

func (g *binaryGroup) HasXVarTime(q group.Point, u1, u2, r nat.Nat) bool {
	var sum Projective
	g.multiplyVarTime(&sum, &q, &u2)
	g.addBaseVarTime(&sum, &u1)
	return g.hasXVarTime(&sum, r)
}

// addBaseVarTime adds k·G to sum.
func (g *binaryGroup) addBaseVarTime(sum *Projective, k *nat.Nat) {
	var term Projective
	g.baseTable().multiply(&term, k, &unblinded)
	g.addVarTime(sum, &term)
}

func (g *binaryGroup) Add(p, q group.Point) group.Point {
	sum, term := g.lift(&p), g.lift(&q)
	g.addComplete(&sum, &term)
	return g.affine(&sum)
}
