package kernel

import (
	"math/bits"
	"runtime"
)

// narrow is set where no one instruction gives a product of 128 bits.
const narrow = bits.UintSize == 32 || runtime.GOARCH == "wasm"

// Clmul returns the carry-less product of x and y, in constant time.
//
// It multiplies as integers, with only every fourth bit of each factor kept. Up
// to 15 terms then add up in one place without a carry into the next. There
// would be 16, so the low four bits of x are multiplied apart.
func Clmul(x, y uint64) (lo, hi uint64) {
	if narrow {
		return clmulByHalves(x, y)
	}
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

// clmulByHalves is Karatsuba's method. It takes 48 products of 32-bit words, where
// the 20 wide ones of Clmul would take 80 and their carries.
func clmulByHalves(x, y uint64) (lo, hi uint64) {
	x0, x1, y0, y1 := uint32(x), uint32(x>>32), uint32(y), uint32(y>>32)
	lo, hi = clmul32(x0, y0), clmul32(x1, y1)
	middle := clmul32(x0^x1, y0^y1) ^ lo ^ hi
	return lo ^ middle<<32, hi ^ middle>>32
}

// clmul32 has at most eight terms in one place, so no bits are multiplied apart.
func clmul32(x, y uint32) uint64 {
	const m = 0x11111111
	const wide = m<<32 | m
	x0, x1, x2, x3 := uint64(x&m), uint64(x&(m<<1)), uint64(x&(m<<2)), uint64(x&(m<<3))
	y0, y1, y2, y3 := uint64(y&m), uint64(y&(m<<1)), uint64(y&(m<<2)), uint64(y&(m<<3))
	z := (x0*y0 ^ x1*y3 ^ x2*y2 ^ x3*y1) & wide
	z ^= (x0*y1 ^ x1*y0 ^ x2*y3 ^ x3*y2) & (wide << 1)
	z ^= (x0*y2 ^ x1*y1 ^ x2*y0 ^ x3*y3) & (wide << 2)
	z ^= (x0*y3 ^ x1*y2 ^ x2*y1 ^ x3*y0) & (wide << 3)
	return z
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
