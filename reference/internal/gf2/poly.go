// Package gf2 is plain polynomial arithmetic over GF(2), for the binary models.
//
// It is variable time and not for secrets.
package gf2

import (
	"math/big"
	"math/bits"
)

// A Poly is a polynomial of fixed capacity: bit i of word j is the coefficient of t^(64j+i).
type Poly []uint64

// Words is the length of a Poly of n coefficients.
func Words(n int) int { return (n + 63) / 64 }

// New returns zero, with room for n coefficients.
func New(n int) Poly { return make(Poly, Words(n)) }

// FromInt returns the polynomial with v's bits. It has room for n, and v must fit.
func FromInt(v *big.Int, n int) Poly {
	p := New(n)
	for i, w := range v.Bits() {
		at := i * bits.UintSize
		p[at/64] |= uint64(w) << (at % 64)
	}
	return p
}

// Int returns the number with p's bits.
func (p Poly) Int() *big.Int {
	words := make([]big.Word, len(p)*64/bits.UintSize)
	for i := range words {
		at := i * bits.UintSize
		words[i] = big.Word(p[at/64] >> (at % 64))
	}
	return new(big.Int).SetBits(words)
}

// Add adds q·t^shift to p, and drops what p has no room for.
func (p Poly) Add(q Poly, shift int) {
	p = p[min(shift/64, len(p)):]
	q = q[:min(len(q), len(p))]
	s := uint(shift) % 64
	var carry uint64
	for i, w := range q {
		p[i] ^= w<<s | carry
		carry = w >> 1 >> (63 - s)
	}
	if len(q) < len(p) {
		p[len(q)] ^= carry
	}
}

// AddProduct adds a·b·t^shift to p.
func (p Poly) AddProduct(a, b Poly, shift int) {
	for i, w := range b {
		for ; w != 0; w &= w - 1 {
			p.Add(a, shift+64*i+bits.TrailingZeros64(w))
		}
	}
}

// Slice sets p to n coefficients of q, starting with that of t^from.
func (p Poly) Slice(q Poly, from, n int) {
	q = q[min(from/64, len(q)):]
	s := uint(from) % 64
	for i := range p {
		p[i] = 0
		if i < len(q) {
			p[i] = q[i] >> s
		}
		if i+1 < len(q) {
			p[i] |= q[i+1] << 1 << (63 - s)
		}
	}
	p.Truncate(n)
}

// Truncate keeps the lowest n coefficients.
func (p Poly) Truncate(n int) {
	if i := n / 64; i < len(p) {
		p[i] &= 1<<(uint(n)%64) - 1
		clear(p[i+1:])
	}
}
