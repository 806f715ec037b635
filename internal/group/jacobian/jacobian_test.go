package jacobian

import (
	"flag"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/ecc/ecc/internal/asm/primes"
	"github.com/ecc/ecc/internal/base/errs"
	"github.com/ecc/ecc/internal/base/nat"
	"github.com/ecc/ecc/internal/checks/curvetest/property"
	"github.com/ecc/ecc/internal/checks/oracle"
	"github.com/ecc/ecc/internal/group"
)

var exhaustive = flag.Bool("exhaustive", false, "take every edge scalar and power of two, where tests would take a sample")

type primeSubject struct {
	*primeGroup
	slow oracle.Curve
	g    oracle.Point
	n    *big.Int
}

// Curves holds the named curves. TestMain fills it, since their package imports this one.
var Curves []*group.Curve

func curveNamed(name string) *group.Curve {
	return Curves[slices.IndexFunc(Curves, func(c *group.Curve) bool { return c.Name == name })]
}

func eachPrimeGroup(t *testing.T, test func(*testing.T, primeSubject)) {
	t.Helper()
	for _, c := range Curves {
		if g, ok := c.Arithmetic().(*primeGroup); ok {
			s := primeSubject{
				g, oracle.Curve{P: oracle.Int(c.P), A: oracle.Int(c.A)},
				oracle.Point{X: oracle.Int(c.Gx), Y: oracle.Int(c.Gy)}, oracle.Int(c.N),
			}
			t.Run(c.Name, func(t *testing.T) { test(t, s) })
		}
	}
}

func fromOracle(p oracle.Point) group.Point {
	if p.X == nil {
		return group.Point{Inf: 1}
	}
	return group.Point{X: oracle.Nat(p.X), Y: oracle.Nat(p.Y)}
}

// agree checks every multiplier, on the generator.
func (s primeSubject) agree(t *testing.T, k *big.Int, want oracle.Point) {
	t.Helper()
	scalar, g, expected := oracle.Nat(k), s.curve.Generator(), fromOracle(want)
	require.Equal(t, expected, s.curve.BaseMult(&scalar), "comb, k = %x", k)
	require.Equal(t, expected, s.curve.Mult(&g, &scalar), "window, k = %x", k)
	require.Equal(t, expected, s.curve.MultVarTime(&g, &scalar), "wNAF, k = %x", k)
}

func TestScalarsAtTheEnds(t *testing.T) {
	last := int64(64)
	if testing.Short() {
		last = 2
	}
	eachPrimeGroup(t, func(t *testing.T, s primeSubject) {
		s.agree(t, new(big.Int), oracle.Point{})
		p := s.g
		for k := int64(1); k <= last; k, p = k+1, s.slow.Add(p, s.g) {
			s.agree(t, big.NewInt(k), p)
			s.agree(t, oracle.Offset(s.n, -k), oracle.Point{X: p.X, Y: new(big.Int).Sub(s.slow.P, p.Y)})
		}
	})
}

func TestPowersOfTwo(t *testing.T) {
	stride := 9 // Meets every position in a window. The comb is fast enough for every bit.
	if testing.Short() {
		stride = 127
	}
	eachPrimeGroup(t, func(t *testing.T, s primeSubject) {
		p := s.g
		for bit := range s.n.BitLen() {
			if *exhaustive || bit%stride == 0 || bit == s.n.BitLen()-1 {
				s.agree(t, oracle.Power(bit, 0), p)
				s.agree(t, oracle.Power(bit, 1), s.slow.Add(p, s.g))
			} else if k := oracle.Nat(oracle.Power(bit, 0)); !testing.Short() {
				require.Equal(t, fromOracle(p), s.curve.BaseMult(&k), "comb, k = 2^%d", bit)
			}
			p = s.slow.Add(p, p)
		}
	})
}

// collisions returns the k for which the comb's last addition doubles: k = 2·d·2^j − n,
// where d·2^j is its entry.
func (s primeSubject) collisions() (all []*big.Int) {
	shape := s.baseTable().shape
	j := uint((shape.Blocks - 1) * shape.Teeth)
	for d := int64(1); d < 1<<shape.Teeth; d += 2 {
		k := new(big.Int).Lsh(big.NewInt(d), j+1)
		k.Sub(k, s.n)
		if k.Sign() > 0 && k.Cmp(s.n) < 0 && new(big.Int).Rsh(k, j).Int64()|1 == d {
			all = append(all, k)
		}
	}
	return all
}

func TestCombCollisions(t *testing.T) {
	collisions := 0
	eachPrimeGroup(t, func(t *testing.T, s primeSubject) {
		for _, k := range s.collisions() {
			collisions++
			s.agree(t, k, s.slow.Mult(s.g, k))
		}
	})
	require.Positive(t, collisions)
}

// With two halves, the last window collides for scalars a + bλ with small a and b.
func TestEndomorphism(t *testing.T) {
	g, ok := curveNamed("secp256k1").Arithmetic().(*primeGroup)
	require.True(t, ok)
	c, e, n, r := g.curve, g.k.Endomorphism, oracle.Int(g.curve.N), rand.New(rand.NewPCG(7, 8))
	signed := func(x nat.Nat) *big.Int {
		if x[3]>>63 == 1 {
			return new(big.Int).Sub(oracle.Int(x), oracle.Power(256, 0))
		}
		return oracle.Int(x)
	}
	lambda := new(big.Int).ModInverse(new(big.Int).Mod(signed(e.Basis[0][1]), n), n)
	lambda.Mul(lambda, signed(e.Basis[0][0])).Neg(lambda).Mod(lambda, n)

	scalars := oracle.Extremes(n)
	for range 2000 {
		scalars = append(scalars, oracle.Carrying(r, n), oracle.Random(r, n))
	}
	for _, k := range scalars {
		scalar := oracle.Nat(k)
		halves := split(e, &scalar, 4)
		a, b := signed(halves[0]), signed(halves[1])
		require.True(t, a.Bit(0) == 1 && b.Bit(0) == 1 && a.BitLen() <= e.Bits && b.BitLen() <= e.Bits, "k = %x", k)
		require.Zero(t, b.Mul(b, lambda).Add(b, a).Mod(b, n).Cmp(k), "k = %x", k)
	}

	step, generator := int64(3), c.Generator()
	if testing.Short() {
		step = 31
	}
	for a := int64(-62); a <= 62; a += step {
		for b := int64(-62); b <= 62; b += step {
			k := new(big.Int).Mul(lambda, big.NewInt(b))
			for _, k := range []*big.Int{k, oracle.Offset(k, a)} {
				scalar := oracle.Nat(new(big.Int).Mod(k, n))
				require.Equal(t, c.BaseMult(&scalar), c.Mult(&generator, &scalar), "%d + %dλ", a, b)
			}
		}
	}
}

func TestPathsAgree(t *testing.T) {
	var all [][]*primeGroup
	for _, paths := range primes.Paths() {
		c := Curves[slices.IndexFunc(Curves, func(c *group.Curve) bool { return c.P == paths[0].P })]
		if len(paths) > 1 && (!testing.Short() || c.IsSM2()) {
			all = append(all, []*primeGroup{newPrime(c, paths[0]), newPrime(c, paths[len(paths)-1])})
		}
	}
	if all == nil {
		t.Skip("there is only pure Go")
	}
	property.Check(t, func(t *rapid.T) {
		pair := property.Pick(t, "curve", all)
		c := pair[0].curve
		number := property.Below(oracle.Int(c.N))
		a := oracle.Nat(number.Filter(func(a *big.Int) bool { return a.Sign() > 0 }).Draw(t, "a"))
		b, p := oracle.Nat(number.Draw(t, "b")), c.BaseMult(&a)
		results := func(g *primeGroup) []group.Point {
			q := g.Mult(p, b, a)
			return []group.Point{q, g.Add(p, q)}
		}
		require.Equal(t, results(pair[0]), results(pair[1]), c.Name)
	})
}

func TestAdd(t *testing.T) {
	eachPrimeGroup(t, func(t *testing.T, s primeSubject) {
		minus := oracle.Point{X: s.g.X, Y: new(big.Int).Sub(s.slow.P, s.g.Y)}
		points := []oracle.Point{{}, s.g, minus, s.slow.Add(s.g, s.g)}
		for _, p := range points {
			for _, q := range points {
				require.Equal(t, fromOracle(s.slow.Add(p, q)), s.Add(fromOracle(p), fromOracle(q)))
			}
		}
	})
}

func TestVerification(t *testing.T) {
	eachPrimeGroup(t, func(t *testing.T, s primeSubject) {
		c, r := s.curve, rand.New(rand.NewPCG(5, 6))
		d, u2 := oracle.Nat(oracle.Random(r, s.n)), oracle.Nat(oracle.Random(r, s.n))
		q := fromOracle(s.slow.Mult(s.g, oracle.Int(d)))
		require.Equal(t, q, c.BaseMult(&d))
		table := s.Precompute(q)
		var product, opposite, nearly nat.Nat
		c.Order().Mul(&product, &d, &u2)
		c.Order().Negate(&opposite, &product)
		require.Equal(t, c.BaseMult(&product), c.Mult(&q, &u2))
		require.Equal(t, c.BaseMult(&product), table.Mult(u2, nat.Nat{3}))

		// With u1 = d·u2 the halves are equal, and with its negative the sum is O.
		c.Order().Add(&nearly, &opposite, &nat.Nat{1})
		for _, u1 := range []nat.Nat{{}, d, product, opposite, nearly} {
			var k, x nat.Nat
			c.Order().Add(&k, &u1, &product)
			sum := c.BaseMult(&k)
			c.Order().Reduce(&x, &sum.X, c.FieldSize())
			require.Equal(t, sum.Inf == 0, s.HasXVarTime(q, u1, u2, x))
			require.Equal(t, sum.Inf == 0, table.HasXVarTime(u1, u2, x))
			x[0] ^= 1
			require.False(t, s.HasXVarTime(q, u1, u2, x))
			require.False(t, table.HasXVarTime(u1, u2, x))
		}

		// u1 = 1 starts the comb at −(2^Teeth − 1)·G, which meets its equal, then its opposite.
		first := nat.Nat{1<<s.baseTable().shape.Teeth - 1}
		c.Order().Negate(&opposite, &first)
		for _, u := range []nat.Nat{opposite, first} {
			var k, x nat.Nat
			c.Order().Add(&k, &u, &nat.Nat{1})
			sum := c.BaseMult(&k)
			c.Order().Reduce(&x, &sum.X, c.FieldSize())
			require.True(t, s.HasXVarTime(c.Generator(), nat.Nat{1}, u, x))
		}
	})
}

// An x from n to p − 1 stands for r = x − n. A small x does not stand for x + p − n.
func TestVerificationWrapsAtTheOrder(t *testing.T) {
	eachPrimeGroup(t, func(t *testing.T, s primeSubject) {
		for _, from := range []*big.Int{s.n, big.NewInt(1)} {
			x := oracle.Nat(from)
			y, err := s.Decompress(x, 0)
			for ; err != nil; y, err = s.Decompress(x, 0) {
				require.ErrorIs(t, err, errs.ErrNotOnCurve)
				require.ErrorIs(t, s.Check(x, nat.Nat{1}), errs.ErrNotOnCurve)
				x[0]++
			}
			require.NoError(t, s.Check(x, y))
			require.Zero(t, y[0]&1)
			q, r := group.Point{X: x, Y: y}, new(big.Int).Mod(oracle.Int(x), s.n)
			require.True(t, s.HasXVarTime(q, nat.Nat{}, nat.Nat{1}, oracle.Nat(r)))
			require.False(t, s.HasXVarTime(q, nat.Nat{}, nat.Nat{1}, oracle.Nat(r.Add(r, s.slow.P).Mod(r, s.n))))
		}
	})
}

// A blind of zero wipes out the point only if the blind reaches the coordinates.
func TestBlindIsUsed(t *testing.T) {
	eachPrimeGroup(t, func(t *testing.T, s primeSubject) {
		k := nat.Nat{12345}
		want := s.curve.BaseMult(&k)
		require.NotEqual(t, want, s.BaseMult(k, nat.Nat{}))
		require.NotEqual(t, want, s.Mult(s.curve.Generator(), k, nat.Nat{}))
	})
}

func TestArithmeticDoesNotAllocate(t *testing.T) {
	eachPrimeGroup(t, func(t *testing.T, s primeSubject) {
		require.Zero(t, testing.AllocsPerRun(10, func() {
			k := nat.Nat{7}
			p := s.BaseMult(k, k)
			q := s.Mult(p, k, k)
			s.HasXVarTime(s.Add(p, q), k, k, k)
		}))
	})
}
