package karatsuba

import (
	"math/big"
	"math/bits"

	"github.com/ecc/ecc/reference/internal/gf2"
)

const levels = 4

// A leaf multiplies two polynomials of the given width, at most 36 bits.
type leaf func(a, b uint64, width int) (lo, hi uint64)

func schoolbook(a, b uint64, _ int) (lo, hi uint64) {
	for ; b != 0; b &= b - 1 {
		row := uint(bits.TrailingZeros64(b)) % 64
		lo ^= a << row
		hi ^= a >> 1 >> (63 - row)
	}
	return lo, hi
}

// multiply sets product, which starts as zero, to a·b. With the operands split
// at h, L = a0·b0, H = a1·b1 and K = (a0 + a1)(b0 + b1), that is
// L + (K + L + H)·t^h + H·t^(2h).
func multiply(product, a, b gf2.Poly, width, level int, base leaf) {
	if level == 0 {
		lo, hi := base(a[0], b[0], width)
		product.Add(gf2.Poly{lo, hi}, 0)
		return
	}
	h := (width + 1) / 2
	var halves [4][(gf2.MaxWords + 1) / 2]uint64
	var products [3][gf2.MaxWords]uint64
	n, nn := gf2.Words(h), gf2.Words(2*h)
	a0, a1, b0, b1 := gf2.Poly(halves[0][:n]), gf2.Poly(halves[1][:n]), gf2.Poly(halves[2][:n]), gf2.Poly(halves[3][:n])
	low, high, middle := gf2.Poly(products[0][:nn]), gf2.Poly(products[1][:nn]), gf2.Poly(products[2][:nn])

	a0.Slice(a, 0, h)
	a1.Slice(a, h, width-h)
	b0.Slice(b, 0, h)
	b1.Slice(b, h, width-h)
	multiply(low, a0, b0, h, level-1, base)
	multiply(high, a1, b1, width-h, level-1, base)
	for i := range n {
		a0[i] ^= a1[i]
		b0[i] ^= b1[i]
	}
	multiply(middle, a0, b0, h, level-1, base)
	for i := range nn {
		middle[i] ^= low[i] ^ high[i]
	}
	copy(product, low)
	product.Add(middle, h)
	product.Add(high, 2*h)
}

// reduce passes a product through the word reducer of GF(2^m).
func reduce(product gf2.Poly, m int) *big.Int {
	var d words
	for i, w := range product {
		d[2*i], d[2*i+1] = uint32(w), uint32(w>>32)
	}
	if m == 409 {
		d.reduce409()
	} else {
		d.reduce571()
	}
	result := gf2.New(m)
	for i := range (m + 31) / 32 {
		result[i/2] |= uint64(d[i]) << (i % 2 * 32)
	}
	return result.Int()
}

type words [36]uint32

// reduce409 reduces modulo t^409 + t^87 + 1 into the lowest 13 words.
func (d *words) reduce409() {
	for i := 25; i >= 13; i-- {
		t := d[i]
		d[i-13] ^= t << 7
		d[i-12] ^= t >> 25
		d[i-11] ^= t << 30
		d[i-10] ^= t >> 2
	}
	t := d[12] >> 25
	d[0] ^= t
	d[2] ^= t << 23
	d[12] &= 1<<25 - 1
}

// reduce571 reduces modulo t^571 + t^10 + t^5 + t^2 + 1 into the lowest 18 words.
func (d *words) reduce571() {
	for i := 35; i >= 18; i-- {
		t := d[i]
		d[i-18] ^= t<<5 ^ t<<7 ^ t<<10 ^ t<<15
		d[i-17] ^= t>>27 ^ t>>25 ^ t>>22 ^ t>>17
	}
	t := d[17] >> 27
	d[0] ^= t ^ t<<2 ^ t<<5 ^ t<<10
	d[17] &= 1<<27 - 1
}
