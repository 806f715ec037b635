package primes

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecc/ecc/internal/asm/brainpoolp256r1"
	"github.com/ecc/ecc/internal/asm/curve25519"
	"github.com/ecc/ecc/internal/asm/interleaved"
	"github.com/ecc/ecc/internal/asm/kernel"
	"github.com/ecc/ecc/internal/asm/scan"
	"github.com/ecc/ecc/internal/asm/sm2ladder"
	"github.com/ecc/ecc/internal/asm/sm2p256"
	"github.com/ecc/ecc/internal/asm/twostage"
	"github.com/ecc/ecc/internal/base/cpu"
	"github.com/ecc/ecc/internal/base/nat"
	"github.com/ecc/ecc/internal/checks/oracle"
	"github.com/ecc/ecc/internal/gfp"
	"github.com/ecc/ecc/internal/group/jacobian/unfused"
)

// A model is a field on math/big, in the kernels' representation.
type model struct {
	p, unscale *big.Int
	limit      *big.Int // elements in memory are below it
	limbs      int
}

func (m model) mod(x *big.Int) *big.Int    { return x.Mod(x, m.p) }
func (m model) add(x, y *big.Int) *big.Int { return m.mod(new(big.Int).Add(x, y)) }
func (m model) sub(x, y *big.Int) *big.Int { return m.mod(new(big.Int).Sub(x, y)) }
func (m model) mul(x, y *big.Int) *big.Int {
	z := new(big.Int).Mul(x, y)
	return m.mod(z.Mul(z, m.unscale))
}

func (m model) scale(x *big.Int, k int64) *big.Int { return m.mod(new(big.Int).Mul(x, big.NewInt(k))) }

func (m model) half(x *big.Int) *big.Int {
	return m.mod(new(big.Int).Mul(x, new(big.Int).Rsh(oracle.Offset(m.p, 1), 1)))
}

func (m model) entry(values ...*big.Int) (e kernel.Entry) {
	for i, x := range values {
		limbs := oracle.Nat(x)
		copy(e[i*m.limbs:], limbs[:m.limbs])
	}
	return e
}

func (m model) coordinate(e *kernel.Entry, i int) (x nat.Nat) {
	copy(x[:m.limbs], e[i*m.limbs:])
	return x
}

// A check runs kernels on six elements, and returns their results beside the model's.
type check func(v [6]*big.Int, bit uint64) (got []nat.Nat, want []*big.Int)

func (m model) verify(t testing.TB, c check, v [6]*big.Int, bit uint64) {
	t.Helper()
	got, want := c(v, bit)
	for i := range want {
		if x := oracle.Int(got[i]); x.Cmp(m.limit) >= 0 || m.mod(x).Cmp(want[i]) != 0 {
			t.Fatalf("result %d for %x and bit %d is %x, want %x", i, v, bit, oracle.Int(got[i]), want[i])
		}
	}
}

func (m model) fieldCheck(mul, add, sub func(z, x, y *nat.Nat), square func(z, x *nat.Nat)) check {
	return func(v [6]*big.Int, _ uint64) (got []nat.Nat, want []*big.Int) {
		x, y := oracle.Nat(v[0]), oracle.Nat(v[1])
		for _, op := range []struct {
			kernel func(z, x, y *nat.Nat)
			model  func(x, y *big.Int) *big.Int
		}{{mul, m.mul}, {add, m.add}, {sub, m.sub}} {
			apart, first, second, all := nat.Nat{}, x, y, x
			op.kernel(&apart, &x, &y)
			op.kernel(&first, &first, &y)
			op.kernel(&second, &x, &second)
			op.kernel(&all, &all, &all)
			z := op.model(v[0], v[1])
			got, want = append(got, apart, first, second, all), append(want, z, z, z, op.model(v[0], v[0]))
		}
		square(&x, &x)
		return append(got, x), append(want, m.mul(v[0], v[0]))
	}
}

// The formulas are polynomials, so they can be checked off the curve, on any
// elements. These are the textbook forms, not the generator's.
func (m model) formulaCheck(k *kernel.Weierstrass) check {
	a := oracle.Int(k.A)
	chord := func(x1, y1, x2, y2 *big.Int) (x3, y3, h *big.Int) {
		h, r := m.sub(x2, x1), m.sub(y2, y1)
		hh := m.mul(h, h)
		x3 = m.sub(m.mul(r, r), m.mul(m.add(x1, x2), hh))
		return x3, m.sub(m.mul(r, m.sub(m.mul(x1, hh), x3)), m.mul(y1, m.mul(h, hh))), h
	}
	return func(v [6]*big.Int, negate uint64) (got []nat.Nat, want []*big.Int) {
		x, y, z, qx, qy, s := v[0], v[1], v[2], v[3], v[4], v[5]
		start := kernel.Jacobian{X: oracle.Nat(x), Y: oracle.Nat(y), Z: oracle.Nat(z)}
		q, zz, yy := m.entry(qx, qy), m.mul(z, z), m.mul(y, y)

		p := start
		k.Double(&p)
		slope := m.half(m.add(m.scale(m.mul(x, x), 3), m.mul(a, m.mul(zz, zz))))
		x3 := m.sub(m.mul(slope, slope), m.scale(m.mul(x, yy), 2))
		got = append(got, p.X, p.Y, p.Z)
		want = append(want, x3, m.sub(m.mul(slope, m.sub(m.mul(x, yy), x3)), m.mul(yy, yy)), m.mul(y, z))

		p = start
		k.AddAffine(&p, &q, negate)
		x3, y3, h := chord(x, y, m.mul(qx, zz), m.scale(m.mul(qy, m.mul(z, zz)), 1-2*int64(negate)))
		got, want = append(got, p.X, p.Y, p.Z), append(want, x3, y3, m.mul(z, h))

		wide := kernel.XYZZ{Jacobian: start, ZZZ: oracle.Nat(s)}
		k.AddXYZZ(&wide, &q, negate)
		x3, y3, h = chord(x, y, m.mul(qx, z), m.scale(m.mul(qy, s), 1-2*int64(negate)))
		got = append(got, wide.X, wide.Y, wide.Z, wide.ZZZ)
		want = append(want, x3, y3, m.mul(z, m.mul(h, h)), m.mul(m.mul(s, h), m.mul(h, h)))
		if k.AddAndScan != nil && cpu.AVX2() {
			index := int(oracle.Nat(x)[0] % kernel.ScanEntries)
			table, next, fused := make([]uint64, 8*kernel.ScanEntries), q, kernel.XYZZ{Jacobian: start, ZZZ: oracle.Nat(s)}
			for i := range table {
				table[i] = ^uint64(i)
			}
			wanted := m.entry(s, y)
			copy(table[8*index:], wanted[:8])
			k.AddAndScan(&fused, &next, negate, &table[0], index)
			got = append(got, fused.X, fused.Y, fused.Z, fused.ZZZ, m.coordinate(&next, 0), m.coordinate(&next, 1))
			want = append(append(want, want[len(want)-4:]...), s, y)
		}

		var sum kernel.Entry
		var ratio nat.Nat
		p = start
		k.AddCoZ(&sum, &p, &q, &ratio)
		x3, y3, h = chord(x, y, qx, qy)
		got = append(got, m.coordinate(&sum, 0), m.coordinate(&sum, 1), ratio, p.X, p.Y, p.Z)
		want = append(want, x3, y3, h, m.mul(x, m.mul(h, h)), m.mul(m.mul(y, h), m.mul(h, h)), m.mul(z, h))

		sumGot, sumWant := m.sharedSumCheck(k, v, negate)
		got, want = append(got, sumGot...), append(want, sumWant...)

		if k.LadderStep != nil {
			lineGot, lineWant := m.lineCheck(k, v, negate)
			got, want = append(got, lineGot...), append(want, lineWant...)
		}

		factor := oracle.Nat(s)
		k.Scale(&q, &factor)
		return append(got, m.coordinate(&q, 0), m.coordinate(&q, 1)),
			append(want, m.mul(qx, m.mul(s, s)), m.mul(m.mul(qy, s), m.mul(s, s)))
	}
}

func (m model) sharedSumCheck(k *kernel.Weierstrass, v [6]*big.Int, negate uint64) (got []nat.Nat, want []*big.Int) {
	var scaled kernel.Entry
	p, q, z, product := m.entry(v[0], v[1]), m.entry(v[3], v[4]), m.entry(v[2], v[5]), oracle.Nat(v[2])
	k.GiveZ(&scaled, &q, &z, negate)
	k.BeginSum(&p, &q, &product)
	got, product = []nat.Nat{m.coordinate(&scaled, 0), m.coordinate(&scaled, 1), product}, oracle.Nat(v[5])
	k.EndSum(&p, &q, &product)

	run, slope := m.sub(v[3], v[0]), m.mul(m.mul(m.sub(v[4], v[1]), v[2]), v[5])
	x3 := m.sub(m.mul(slope, slope), m.add(v[0], v[3]))
	return append(got, product, m.coordinate(&p, 0), m.coordinate(&p, 1)), []*big.Int{
		m.mul(v[3], v[2]), m.scale(m.mul(v[4], v[5]), 1-2*int64(negate)), m.mul(v[2], run),
		m.mul(v[5], run), x3, m.sub(m.mul(slope, m.sub(v[0], x3)), v[1]),
	}
}

func (m model) lineCheck(k *kernel.Weierstrass, v [6]*big.Int, swap uint64) (got []nat.Nat, want []*big.Int) {
	l := kernel.Line{R: oracle.Nat(v[0]), Q: oracle.Nat(v[1]), M: oracle.Nat(v[2]), Y: oracle.Nat(v[3]), Z: oracle.Nat(v[4])}
	start, restarted := l, kernel.Line{R: l.Z, Q: l.Y, M: l.R, Y: l.M, Z: l.Q}
	k.LadderStep(&l, &start, swap, 0)
	k.LadderStep(&restarted, &start, swap, 1)

	r, q := v[swap], v[1-swap]
	e, yR := m.sub(q, r), m.add(m.scale(m.mul(v[2], r), 2), v[3])
	scale, yy := m.mul(e, yR), m.mul(yR, yR)
	r, slope, y := m.mul(r, m.mul(e, e)), m.mul(v[2], scale), m.mul(m.mul(v[3], scale), m.mul(e, e))
	want = []*big.Int{
		m.add(m.mul(r, r), y), m.mul(yy, m.add(m.scale(slope, 2), yy)), m.sub(m.sub(r, slope), yy), m.mul(y, yy), m.mul(v[4], scale),
	}
	return []nat.Nat{l.R, l.Q, l.M, l.Y, l.Z, restarted.R, restarted.Q, restarted.M, restarted.Y, restarted.Z}, append(want, v[:5]...)
}

func (m model) curve25519Check(k *kernel.Curve25519) check {
	return func(v [6]*big.Int, bit uint64) ([]nat.Nat, []*big.Int) {
		u, x2, z2, x3, z3 := v[0], v[1], v[2], v[3], v[4]
		r := kernel.Ladder{U: oracle.Nat(u), X2: oracle.Nat(x2), Z2: oracle.Nat(z2), X3: oracle.Nat(x3), Z3: oracle.Nat(z3)}
		twice := r
		k.Step(&r, bit)
		k.Double(&twice, bit)
		if bit == 1 {
			x2, z2, x3, z3 = x3, z3, x2, z2
		}
		square := func(x *big.Int) *big.Int { return m.mul(x, x) }
		xz := m.mul(x2, z2)
		want := []*big.Int{
			square(m.sub(square(x2), square(z2))),
			m.mul(m.scale(xz, 4), m.add(m.add(square(x2), square(z2)), m.scale(xz, 486662))),
			m.scale(square(m.sub(m.mul(x2, x3), m.mul(z2, z3))), 4),
			m.mul(m.scale(u, 4), square(m.sub(m.mul(x2, z3), m.mul(z2, x3)))),
		}

		p := kernel.Extended{X: oracle.Nat(v[0]), Y: oracle.Nat(v[1]), Z: oracle.Nat(v[2]), T: oracle.Nat(v[3])}
		q := m.entry(v[4], v[5], v[0])
		k.AddNiels(&p, &q, bit)
		a, b := m.mul(m.sub(v[1], v[0]), v[5-bit]), m.mul(m.add(v[1], v[0]), v[4+bit])
		c := m.scale(m.mul(v[3], v[0]), 1-2*int64(bit))
		e, f, g, h := m.sub(b, a), m.sub(v[2], c), m.add(v[2], c), m.add(b, a)
		return []nat.Nat{r.X2, r.Z2, r.X3, r.Z3, p.X, p.Y, p.Z, p.T, twice.X2, twice.Z2},
			append(want, m.mul(e, f), m.mul(g, h), m.mul(f, g), m.mul(e, h), want[0], want[1])
	}
}

type subject struct {
	model
	name            string
	field, formulas check
}

// chosen returns the tables that only Curve.With and NewPrime reach. Interleaved's
// primes are the largest and the smallest of four limbs, one with no pattern under
// both doublings, and two that have no kernels.
func chosen() [][]*kernel.Weierstrass {
	var tables []*kernel.Weierstrass
	dense := oracle.Int(brainpoolp256r1.Paths()[0].P)
	for _, c := range []struct {
		prime *big.Int
		a     int64
	}{
		{oracle.Power(256, -189), -7}, {oracle.Power(192, 133), -3}, {dense, -3}, {dense, -7},
		{oracle.Power(127, -1), -3}, {oracle.Power(320, -197), -5},
	} {
		p := oracle.Nat(c.prime)
		k, m := kernel.Weierstrass{Prime: *gfp.Interleaved(&p)}, gfp.NewInterleaving(&p)
		m.A = oracle.Nat(oracle.Offset(c.prime, c.a))
		if k.Limbs == kernel.InterleavedLimbs {
			k = interleaved.Paths()[0].Curve(m)
		}
		k.Model = &kernel.Model{A: m.A}
		tables = append(tables, unfused.Complete(k))
	}
	withLadder := *sm2p256.Paths()[0]
	withLadder.LadderStep = sm2ladder.Paths()[0].LadderStep
	return [][]*kernel.Weierstrass{twostage.Paths(), tables, {unfused.Complete(withLadder)}}
}

func subjects() (all []subject) {
	for _, paths := range append(Paths(), chosen()...) {
		for _, k := range paths {
			p := oracle.Int(k.P)
			m := model{p, new(big.Int).ModInverse(oracle.Int(k.R), p), p, k.Limbs}
			name := fmt.Sprintf("%d-%x/%s", p.BitLen(), k.P[1], k.Path)
			all = append(all, subject{m, name, m.fieldCheck(k.Mul, k.Add, k.Sub, k.Square), m.formulaCheck(k)})
		}
	}
	for _, k := range curve25519.Paths() {
		m := model{oracle.Power(255, -19), big.NewInt(1), new(big.Int).Add(oracle.Power(255, 0), oracle.Power(64, -1)), 4}
		all = append(all, subject{m, "25519/" + k.Path, m.fieldCheck(k.Mul, k.Add, k.Sub, k.Square), m.curve25519Check(k)})
	}
	return all
}

// Package proofs covers every input of the source. This samples what the compiler and
// the assembler make of it.
func TestKernelsAgreeWithBigIntegers(t *testing.T) {
	rounds, stride := 120, 3
	if testing.Short() {
		rounds, stride = 30, 13
	}
	for _, s := range subjects() {
		t.Run(s.name, func(t *testing.T) {
			r := rand.New(rand.NewPCG(1, 2))
			extremes := append(oracle.Extremes(s.p), oracle.Offset(s.limit, -1), oracle.Offset(s.limit, -2))
			if s.limit.Cmp(s.p) > 0 { // The other forms of 0 and 1, and both sides of the fold.
				extremes = append(extremes, s.p, oracle.Offset(s.p, 1), oracle.Power(s.p.BitLen(), -1), oracle.Power(s.p.BitLen(), 0))
			}
			for i := 0; i < len(extremes)*len(extremes); i += stride {
				s.verify(t, s.field, [6]*big.Int{extremes[i/len(extremes)], extremes[i%len(extremes)]}, 0)
			}
			for bit := 0; bit < s.p.BitLen(); bit += stride {
				s.verify(t, s.field, [6]*big.Int{oracle.Power(bit, 0), oracle.Carrying(r, s.limit)}, 0)
			}
			for round := range rounds {
				var v [6]*big.Int
				for i := range v {
					if v[i] = oracle.Carrying(r, s.limit); r.IntN(3) == 0 {
						v[i] = extremes[r.IntN(len(extremes))]
					}
				}
				s.verify(t, s.formulas, v, uint64(round&1))
				s.verify(t, s.field, v, 0)

				// Only a product that is tiny or huge once reduced takes the rare side of a final subtraction.
				if inverse := new(big.Int).ModInverse(s.mul(v[0], big.NewInt(1)), s.p); inverse != nil {
					v[1] = s.mod(inverse.Mul(inverse, extremes[round%len(extremes)]))
					s.verify(t, s.field, v, 0)
				}
			}
		})
	}
}

func TestAllListsTheFastestPaths(t *testing.T) {
	require.Len(t, All(), len(Paths()))
	for i, paths := range Paths() {
		require.Same(t, &paths[0].Prime, All()[i])
		require.Equal(t, "generic", paths[len(paths)-1].Path)
	}
}

func FuzzKernels(f *testing.F) {
	all := subjects()
	for i := range all {
		f.Add(uint8(i), []byte{0xff}, []byte{1, 0, 0, 0, 0}, []byte{0x80, 0xff}, i%3 == 0)
	}
	f.Fuzz(func(t *testing.T, which uint8, a, b, c []byte, bit bool) {
		s := all[int(which)%len(all)]
		var v [6]*big.Int
		for i, data := range [][]byte{a, b, c} {
			v[i] = new(big.Int).SetBytes(data)
			v[i].Mod(v[i], s.limit)
			v[i+3] = new(big.Int).Sub(oracle.Offset(s.limit, -1), v[i])
		}
		if bit {
			v[0], v[3] = v[3], v[0]
		}
		s.verify(t, s.field, v, 0)
		s.verify(t, s.formulas, v, uint64(len(a)&1))
	})
}

// FuzzScan holds the table scan, in assembly or in Go, to plain indexing.
func FuzzScan(f *testing.F) {
	for limbs := range uint8(nat.Limbs) {
		f.Add(limbs, uint8(15), uint8(63), uint64(1))
		f.Add(limbs, limbs, 5*limbs, uint64(2))
	}
	f.Fuzz(func(t *testing.T, limbs, quads, at uint8, seed uint64) {
		stride, count := scan.Stride(2*(int(limbs)%nat.Limbs+1)), 4*(int(quads)%16+1)
		r, table, index := rand.New(rand.NewPCG(seed, 0)), make([]uint64, stride*count), int(at)%count
		var got kernel.Entry
		for i := range table {
			table[i], got[i%stride] = r.Uint64(), r.Uint64()
		}
		scan.Select(&got, table, stride, count, index)
		require.Equal(t, table[index*stride:][:stride], got[:stride])
	})
}

func BenchmarkKernels(b *testing.B) {
	for _, paths := range append(Paths(), chosen()...) {
		k := paths[0]
		p, q := &kernel.Jacobian{X: k.RR, Y: k.B, Z: k.R}, &kernel.Entry{1, 2, 3}
		for _, op := range []struct {
			name string
			run  func()
		}{
			{"Mul", func() { k.Mul(&p.X, &p.X, &p.Y) }},
			{"Square", func() { k.Square(&p.X, &p.X) }},
			{"Double", func() { k.Double(p) }},
			{"AddAffine", func() { k.AddAffine(p, q, 1) }},
		} {
			b.Run(fmt.Sprintf("%d-%x/%s", k.P.BitLenVarTime(), k.P[1], op.name), func(b *testing.B) {
				for b.Loop() {
					op.run()
				}
			})
		}
	}
}
