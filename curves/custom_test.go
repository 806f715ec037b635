package curves_test

import (
	"bytes"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecc/ecc/curves"
	"github.com/ecc/ecc/internal/base/nat"
	"github.com/ecc/ecc/internal/checks/curvetest"
	"github.com/ecc/ecc/internal/checks/oracle"
	"github.com/ecc/ecc/internal/group"
	"github.com/ecc/ecc/internal/group/jacobian"
	"github.com/ecc/ecc/internal/protocol/bridge"
)

func number(text string) *big.Int {
	x, _ := new(big.Int).SetString(text, 0)
	return x
}

// withPoint gives c the generator h·(x, y), for the first x > 1 on the curve.
func withPoint(c curvetest.Prime, h int64) curvetest.Prime {
	for x := big.NewInt(2); ; x.Add(x, big.NewInt(1)) {
		y := new(big.Int).Mul(x, x)
		if y.ModSqrt(y.Add(y, c.A).Mul(y, x).Add(y, c.B).Mod(y, c.P), c.P) != nil {
			c.G = c.Mult(oracle.Point{X: x, Y: y}, big.NewInt(h))
			return c
		}
	}
}

// withOrder finds the curve y² = x³ + b modulo p that has h·n points.
func withOrder(p, n *big.Int, h int64) curvetest.Prime {
	for b := int64(2); ; b++ {
		// If b is a cube, the curve has a point of order 2.
		if third := new(big.Int).Div(p, big.NewInt(3)); h == 1 && third.Exp(big.NewInt(b), third, p).BitLen() == 1 {
			continue
		}
		c := withPoint(curvetest.Prime{P: p, A: new(big.Int), B: big.NewInt(b), N: n}, h)
		if c.G.X != nil && c.Mult(c.G, n).X == nil {
			return c
		}
	}
}

// polynomial evaluates coefficients, the highest first, at u.
func polynomial(u *big.Int, coefficients ...int64) *big.Int {
	sum := new(big.Int)
	for _, c := range coefficients {
		sum.Mul(sum, u).Add(sum, big.NewInt(c))
	}
	return sum
}

func TestNewPrimeKeepsANamedCurvesIdentity(t *testing.T) {
	for _, named := range []*curves.Curve{curves.P224(), curves.Secp256k1(), curves.SM2()} {
		params := curvetest.PrimeOf(named).Params()
		params.P = append(make([]byte, 200), params.P...)
		c, err := curves.NewPrime(params)
		require.NoError(t, err)
		clear(params.N)

		require.True(t, c.Equal(named))
		require.Equal(t, "custom", c.Name())
		require.Nil(t, c.OID())
		require.Equal(t, named.SecurityLevel(), c.SecurityLevel())
		k := bytes.Repeat([]byte{0x5a}, c.ScalarSize())
		p := curvetest.Must(named.ScalarBaseMult(k))
		require.True(t, p.Equal(curvetest.Must(c.ScalarBaseMult(k))))
		require.True(t, p.Equal(curvetest.Must(c.NewPoint(p.BytesCompressed()))))
	}

	slow := curvetest.PrimeOf(curves.P192())
	slow.G = slow.Add(slow.G, slow.G)
	params := slow.Params()
	params.Name = "P-192"
	require.False(t, curvetest.Must(curves.NewPrime(params)).Equal(curves.P192()))
}

func TestNewPrimeAtTheLimit(t *testing.T) {
	if testing.Short() {
		t.Skip("the primality tests are slow")
	}
	// With 4p = t² + 3v², some curve y² = x³ + b has p + 1 − t points.
	trace, v := number("0x1000000000004a391"), oracle.Power(512, 1)
	p := new(big.Int).Add(polynomial(trace, 1, 0, 0), polynomial(v, 3, 0, 0))
	p.Rsh(p, 2)
	n := new(big.Int).Sub(p, polynomial(trace, 1, -1))
	require.Equal(t, []int{1024, 1024}, []int{p.BitLen(), n.BitLen()})
	slow := withOrder(p, n, 1)

	c, err := curves.NewPrime(slow.Params())
	require.NoError(t, err)
	k := new(big.Int).Sub(n, big.NewInt(2))
	twice := slow.Add(slow.G, slow.G)
	twice.Y.Sub(p, twice.Y)
	for _, v := range curvetest.Variants(c) {
		checkProducts(t, v, curvetest.Scalar(c, k), slow.Bytes(twice))
	}
	checkBatch(t, c, slices.Repeat([]nat.Nat{oracle.Nat(k), {1}}, jacobian.FewestInRounds/2))

	// Verifying tries r + n as an x too, and that must not wrap around at 2^1024.
	inner := bridge.Inner(c)
	generator := group.Public{Curve: inner, Point: inner.Generator()}
	wrapped := oracle.Nat(new(big.Int).Sub(new(big.Int).Add(slow.G.X, oracle.Power(1024, 0)), n))
	require.EqualValues(t, 1, wrapped.Less(&inner.N))
	require.True(t, generator.HasXVarTime(&nat.Nat{}, &nat.Nat{1}, &inner.Gx))
	require.False(t, generator.HasXVarTime(&nat.Nat{}, &nat.Nat{1}, &wrapped))
}

func TestNewPrimeRefusalsNameTheCause(t *testing.T) {
	good, zero := curvetest.PrimeOf(curves.P192()), new(big.Int)
	edit := func(change func(c *curvetest.Prime)) curves.PrimeParams {
		c := good
		change(&c)
		return c.Params()
	}
	named := func(name string) curves.PrimeParams {
		params := good.Params()
		params.Name = name
		return params
	}
	huge := oracle.Power(1024, 0)
	_, tiny := curvetest.Tiny(601, 3, func(int64) bool { return true })
	// These families are those of Barreto and Naehrig, of trace 1, and of p + 1 points.
	bn, anomalous, supersingular := number("0x1000000014c"), polynomial(number("0x10000000000000000005e"), 3, 3, 1), number("0x100000000000000000000000000000000000028e3")

	for _, refusal := range []struct {
		cause  string
		params curves.PrimeParams
	}{
		{"P is missing", curves.PrimeParams{}},
		{"not above 3", edit(func(c *curvetest.Prime) { c.P = big.NewInt(3) })},
		{"P is over the limit of 1024 bits", edit(func(c *curvetest.Prime) { c.P = huge })},
		{"N is over the limit of 1024 bits", edit(func(c *curvetest.Prime) { c.N = huge })},
		{"P is composite", edit(func(c *curvetest.Prime) { c.P = polynomial(c.P, 1, 1) })},
		{"P is composite", edit(func(c *curvetest.Prime) { c.P = polynomial(c.P, 1, 0, 0) })},
		{"A and B must be below P", edit(func(c *curvetest.Prime) { c.A = c.P })},
		{"A and B must be below P", edit(func(c *curvetest.Prime) { c.B = c.P })},
		{"coordinates must be below P", edit(func(c *curvetest.Prime) { c.G.X = new(big.Int).Add(c.G.X, c.P) })},
		{"coordinates must be below P", edit(func(c *curvetest.Prime) { c.G.Y = new(big.Int).Add(c.G.Y, c.P) })},
		{"singular", edit(func(c *curvetest.Prime) { c.A, c.B = zero, zero })},
		{"singular", edit(func(c *curvetest.Prime) { c.B = big.NewInt(2) })},
		{"not on the curve", edit(func(c *curvetest.Prime) { c.G.Y = c.G.X })},
		{"composite", edit(func(c *curvetest.Prime) { c.N = polynomial(c.N, 3, 0) })},
		{"N is missing", edit(func(c *curvetest.Prime) { c.N = zero })},
		{"under the minimum of 160", tiny.Params()},
		{"N·G is not", edit(func(c *curvetest.Prime) { c.N = c.P })},
		{"N·G is not", edit(func(c *curvetest.Prime) { c.B, c.G = zero, oracle.Point{X: zero, Y: zero} })},
		{"N·G is not", edit(func(c *curvetest.Prime) { *c = tiny; c.N = oracle.Power(607, -1) })},
		{"cofactor", withOrder(polynomial(supersingular, 6, -1), supersingular, 6).Params()},
		{"anomalous", withOrder(anomalous, anomalous, 1).Params()},
		{"embedding degree is only 12", withOrder(polynomial(bn, 36, 36, 24, 6, 1), polynomial(bn, 36, 36, 18, 6, 1), 1).Params()},
		{"printable", named("two\nlines")},
		{"printable", named("\xff")},
		{"at most 64 bytes", named(strings.Repeat("n", 65))},
	} {
		c, err := curves.NewPrime(refusal.params)
		require.ErrorIs(t, err, curves.ErrInvalidCurve, refusal.cause)
		require.ErrorContains(t, err, refusal.cause)
		require.Nil(t, c)
	}
}
