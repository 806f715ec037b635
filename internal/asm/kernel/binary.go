package kernel

import "math/bits"

// An Element is a polynomial over GF(2), the lowest word first, that stands for
// its residue in a binary field. It may fill the ⌈Degree/64⌉ words of its field.
// The words above those mean nothing, and kernels may overwrite the first.
type Element [10]uint64

// Affine is a finite point of a binary curve as x and λ = x + y/x.
type Affine struct{ X, L Element }

// Projective is the Affine point (X/Z, L/Z), or O if Z is zero.
type Projective struct{ X, L, Z Element }

// BinaryLadder is the state of a Montgomery ladder on a binary curve.
type BinaryLadder struct {
	X1, Z1, X2, Z2 Element // the x of the two registers, as fractions
	X, Y           Element // the point by which they differ
	C              Element // the fourth root of the curve's b
}

// LookupBatch is the number of entries that Binary.Lookup reads in one round.
const LookupBatch = 4

// Binary is the arithmetic of one binary field on one CPU path. Arguments of the
// same type may alias. In a table, elements follow each other directly, each in
// an even number of words.
type Binary struct {
	Path   string
	Degree int
	Tail   []int // the other exponents of the field polynomial, the highest first

	Mul func(z, x, y *Element)
	// Square squares x count times, and at least once.
	Square func(z, x *Element, count int)

	// A path may leave the rest nil. Package gf2m then does the same in Go.

	Add func(z, x, y *Element)
	// Transform adds up row i for each bit i that is set in the words of x.
	Transform func(z, x *Element, rows *uint64)
	// Lookup reads count·LookupBatch points, and keeps the one at index, negated
	// if negate is 1. Only count is public.
	Lookup func(z *Affine, table *uint64, count, index, negate int)

	LadderStep    func(r *BinaryLadder, swap int)
	AddAffine     func(p *Projective, q *Affine)
	AddAffinePair func(p *[2]Projective, q *[2]Affine)
	FrobeniusPair func(p *[2]Projective)
}

// Clmul returns the carry-less product of x and y, in constant time.
//
// It multiplies as integers, with only every fourth bit of each factor kept. Up
// to 15 terms then add up in one place without a carry into the next. There
// would be 16, so the low four bits of x are multiplied apart.
func Clmul(x, y uint64) (lo, hi uint64) {
	const m = 0x1111111111111111
	const n = m &^ 1
	x0, x1, x2, x3 := x&n, x&(n<<1), x&(n<<2), x&(n<<3)
	y0, y1, y2, y3 := y&m, y&(m<<1), y&(m<<2), y&(m<<3)

	lo, hi = dot(x&15, y0, x&15, y1)
	l, h := dot(x&15, y2, x&15, y3)
	lo, hi = lo^l, hi^h

	l, h = dot(x0, y0, x1, y3)
	l2, h2 := dot(x2, y2, x3, y1)
	lo, hi = lo^(l^l2)&m, hi^(h^h2)&m
	l, h = dot(x0, y1, x1, y0)
	l2, h2 = dot(x2, y3, x3, y2)
	lo, hi = lo^(l^l2)&(m<<1), hi^(h^h2)&(m<<1)
	l, h = dot(x0, y2, x1, y1)
	l2, h2 = dot(x2, y0, x3, y3)
	lo, hi = lo^(l^l2)&(m<<2), hi^(h^h2)&(m<<2)
	l, h = dot(x0, y3, x1, y2)
	l2, h2 = dot(x2, y1, x3, y0)
	return lo ^ (l^l2)&(m<<3), hi ^ (h^h2)&(m<<3)
}

// dot returns the exclusive or of the integers a·b and c·d.
func dot(a, b, c, d uint64) (lo, hi uint64) {
	h1, l1 := bits.Mul64(a, b)
	h2, l2 := bits.Mul64(c, d)
	return l1 ^ l2, h1 ^ h2
}

// Spread returns the carry-less square of x.
func Spread(x uint32) uint64 {
	w := uint64(x)
	w = (w | w<<16) & 0x0000ffff0000ffff
	w = (w | w<<8) & 0x00ff00ff00ff00ff
	w = (w | w<<4) & 0x0f0f0f0f0f0f0f0f
	w = (w | w<<2) & 0x3333333333333333
	return (w | w<<1) & 0x5555555555555555
}
