// Package unfused runs the point formulas on any prime field, of any width, with a
// call for each field operation. It stands in where no formula was written out.
package unfused

import (
	"math/bits"

	"github.com/ecc/ecc/internal/asm/kernel"
	"github.com/ecc/ecc/internal/base/ct"
	"github.com/ecc/ecc/internal/base/nat"
)

// Complete returns k with every formula that it lacks, other than AddAndScan.
func Complete(k kernel.Weierstrass) *kernel.Weierstrass {
	f := &field{kernel.PrimeCalls{Prime: &k.Prime}, k.A}
	if k.Double == nil {
		k.Double = f.double
		if k.IsMinus3(&k.A) {
			k.Double = f.doubleMinus3
		}
	}
	if k.AddAffine == nil {
		k.AddAffine = f.addAffine
	}
	if k.AddXYZZ == nil {
		k.AddXYZZ = f.addXYZZ
	}
	if k.AddCoZ == nil {
		k.AddCoZ = f.addCoZ
	}
	if k.Scale == nil {
		k.Scale = f.scale
	}
	if k.GiveZ == nil {
		k.GiveZ, k.BeginSum, k.EndSum = f.giveZ, f.beginSum, f.endSum
	}
	if k.LadderStep == nil {
		k.LadderStep = f.ladderStep
	}
	return &k
}

type element = nat.Nat

// A field has a method for each kind of line in a formula.
type field struct {
	k kernel.PrimeCalls
	A element
}

// coordinate returns a view of which only the field's limbs may be touched.
func (f *field) coordinate(q *kernel.Entry, i int) *element { return (*element)(q[i*f.k.Limbs:]) }

func (f *field) set(z, x *element)      { copy(z[:f.k.Limbs], x[:]) }
func (f *field) mul(z, x, y *element)   { f.k.Mul(z, x, y) }
func (f *field) square(z, x *element)   { f.k.Square(z, x) }
func (f *field) add(z, x, y *element)   { f.k.Add(z, x, y) }
func (f *field) sub(z, x, y *element)   { f.k.Sub(z, x, y) }
func (f *field) negative(z, x *element) { f.k.Sub(z, &element{}, x) }

func (f *field) choose(z *element, bit uint64, set, unset *element) {
	z.Select(bit, set, unset, f.k.Limbs)
}

func (f *field) mulSub(z, a, b, c, d *element) {
	var t element
	f.k.Mul(&t, c, d)
	f.k.Mul(z, a, b)
	f.k.Sub(z, z, &t)
}

func (f *field) halve(z, x *element) {
	n, odd := f.k.Limbs, ct.Mask(x[0]&1)
	var carry uint64
	for i := range z[:n] {
		z[i], carry = bits.Add64(x[i], f.k.P[i]&odd, carry)
	}
	for i := n - 1; i >= 0; i-- {
		z[i], carry = z[i]>>1|carry<<63, z[i]
	}
}
