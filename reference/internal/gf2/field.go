package gf2

import "math/big"

// MaxWords is the length of an element of the largest field, GF(2^571).
const MaxWords = 9

// Field is GF(2^M), with t^M equal to the sum of t^e for e in Tail.
type Field struct {
	M    int
	Tail []int
}

// Reduce reduces p, of degree below 2M, in place. Two folds suffice because no
// exponent of the tail exceeds M/2.
func (f Field) Reduce(p Poly) {
	var buf [MaxWords]uint64
	high := Poly(buf[:Words(f.M)])
	for range 2 {
		high.Slice(p, f.M, f.M)
		p.Truncate(f.M)
		for _, e := range f.Tail {
			p.Add(high, e)
		}
	}
}

// Add returns a + b.
func Add(a, b *big.Int) *big.Int { return new(big.Int).Xor(a, b) }

// Mul returns a·b.
func (f Field) Mul(a, b *big.Int) *big.Int {
	p := New(2 * f.M)
	p.AddProduct(FromInt(a, f.M), FromInt(b, f.M), 0)
	f.Reduce(p)
	return p.Int()
}

// Sqr returns a², by putting a zero between each two bits and reducing.
func (f Field) Sqr(a *big.Int) *big.Int {
	p := make(Poly, 2*Words(f.M))
	for i, w := range FromInt(a, f.M) {
		p[2*i], p[2*i+1] = spread(w&0xffffffff), spread(w>>32)
	}
	f.Reduce(p)
	return p.Int()
}

func spread(w uint64) uint64 {
	w = (w | w<<16) & 0x0000ffff0000ffff
	w = (w | w<<8) & 0x00ff00ff00ff00ff
	w = (w | w<<4) & 0x0f0f0f0f0f0f0f0f
	w = (w | w<<2) & 0x3333333333333333
	return (w | w<<1) & 0x5555555555555555
}

// Inv returns 1/a as a^(2^M − 2), which is 0 for 0.
func (f Field) Inv(a *big.Int) *big.Int {
	r := big.NewInt(1)
	for range f.M - 1 {
		a = f.Sqr(a)
		r = f.Mul(r, a)
	}
	return r
}

// Solve returns a z with z² + z = c, and whether there is one, which is whether
// the trace of c is 0. M must be odd: z is the half-trace of c.
func (f Field) Solve(c *big.Int) (z *big.Int, ok bool) {
	z = c
	for range f.M / 2 {
		z = Add(f.Sqr(f.Sqr(z)), c)
	}
	return z, Add(f.Sqr(z), z).Cmp(c) == 0
}
