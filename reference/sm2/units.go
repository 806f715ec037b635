package sm2

import (
	"encoding/binary"
	"math/big"

	"github.com/ecc/ecc/reference/internal/machine"
)

// multiplier is one 129-bit multiplier used three times, then two stages of additions.
func multiplier() machine.Unit {
	run := func(w *machine.Work, in []*big.Int) *big.Int {
		stage := func(name string, v *big.Int) *big.Int {
			w.Tick(name, func() *big.Int { return v })
			return v
		}
		a0, a1 := split(in[0], 128)
		b0, b1 := split(in[1], 128)
		l := stage("L", new(big.Int).Mul(a0, b0))
		h := stage("H", new(big.Int).Mul(a1, b1))
		k := stage("K", new(big.Int).Mul(a0.Add(a0, a1), b0.Add(b0, b1)))
		stage("K-L-H", k.Sub(k, l).Sub(k, h))
		return stage("assemble", h.Lsh(h, 128).Add(h, k).Lsh(h, 128).Add(h, l))
	}
	return machine.Unit{Name: "multiplier", Ops: []machine.Op{{Name: "mul", In: machine.Wide(256, "a", "b"), Bits: 512, Run: run}}}
}

func split(v *big.Int, at uint) (low, high *big.Int) {
	high = new(big.Int).Rsh(v, at)
	low = new(big.Int).Lsh(high, at)
	return low.Sub(v, low), high
}

// reducer gives c, c + z or c − z modulo p in one cycle.
func reducer(p *big.Int) machine.Unit {
	zero, one := new(big.Int), big.NewInt(1)
	top := new(big.Int).Sub(p, one)
	square := new(big.Int).Mul(top, top)
	fused := append(machine.Wide(512, "c"), machine.Below(p, "z")...)
	// The corners are inputs that need the final subtraction.
	return machine.Unit{Name: "reducer", Ops: []machine.Op{
		{Name: "red", In: fused[:1], Bits: 256, Corners: [][]*big.Int{{p}},
			Run: machine.OneCycle(func(in []*big.Int) *big.Int { return reduce(in[0], zero, p) })},
		{Name: "redadd", In: fused, Bits: 256, Corners: [][]*big.Int{{p, zero}, {square, top}},
			Run: machine.OneCycle(func(in []*big.Int) *big.Int { return reduce(in[0], in[1], p) })},
		{Name: "redsub", In: fused, Bits: 256, Corners: [][]*big.Int{{zero, zero}, {square, one}},
			Run: machine.OneCycle(func(in []*big.Int) *big.Int { return reduce(in[0], new(big.Int).Sub(p, in[1]), p) })},
	}}
}

// reduce returns (c + t) mod p, for c below 2^512 and t from 0 to p.
func reduce(c, t, p *big.Int) *big.Int {
	// Stage 2 folds the at most 14 multiples of 2^256 that stage 1 leaves, which gives less than 2p.
	z, r := split(firstStage(c, t), 256)
	e := machine.Pow2(256)
	z.Add(z, r.Mul(r, e.Sub(e, p)))
	if z.Cmp(p) >= 0 {
		z.Sub(z, p)
	}
	return z
}

// firstStage sums the columns of 32-bit words into a number congruent to c + t,
// from 0 to below 15·2^256.
func firstStage(product, t *big.Int) *big.Int {
	var buf [64]byte
	var c [16]int64
	product.FillBytes(buf[:])
	for i := range c {
		c[i] = int64(binary.BigEndian.Uint32(buf[60-4*i:]))
	}
	columns := [8]int64{
		c[0] + c[8] + c[9] + c[10] + c[11] + c[12] + 2*(c[13]+c[14]+c[15]),
		c[1] + c[9] + c[10] + c[11] + c[12] + c[13] + 2*(c[14]+c[15]),
		c[2] - c[8] - c[9] - c[13] - c[14],
		c[3] + c[8] + c[11] + c[12] + 2*c[13] + c[14] + c[15],
		c[4] + c[9] + c[12] + c[13] + 2*c[14] + c[15],
		c[5] + c[10] + c[13] + c[14] + 2*c[15],
		c[6] + c[11] + c[14] + c[15],
		c[7] + c[8] + c[9] + c[10] + c[11] + 2*(c[12]+c[13]+c[14]) + 3*c[15],
	}
	z, column := new(big.Int), new(big.Int)
	for i := 7; i >= 0; i-- {
		z.Lsh(z, 32).Add(z, column.SetInt64(columns[i]))
	}
	return z.Add(z, t)
}
