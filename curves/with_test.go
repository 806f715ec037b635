package curves_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/ecc/ecc/curves"
	"github.com/ecc/ecc/internal/base/nat"
	"github.com/ecc/ecc/internal/checks/curvetest"
	"github.com/ecc/ecc/internal/checks/curvetest/property"
	"github.com/ecc/ecc/internal/checks/oracle"
	"github.com/ecc/ecc/internal/group"
	"github.com/ecc/ecc/internal/protocol/bridge"
)

func TestWithAcceptsWhatMakesSense(t *testing.T) {
	for _, c := range curves.All() {
		want := 6
		if c.Cofactor() > 1 {
			want = 3
		} else if c == curves.SM2() {
			want = 9
		}
		variants := curvetest.Variants(c)
		require.Len(t, variants, want, c)
		require.Same(t, c, variants[0].Curve)
		for i, v := range variants {
			require.True(t, c.Equal(v.Curve), v.Name)
			require.Equal(t, c.OID(), v.Curve.OID())
			require.Same(t, v.Curve, curvetest.Variants(variants[want-1].Curve)[i].Curve, v.Name)
		}
	}
}

func TestAChoiceShowsInPrint(t *testing.T) {
	params := curvetest.PrimeOf(curves.SM2()).Params()
	custom := curvetest.Must(curves.NewPrime(params))
	with := func(c *curves.Curve, b curves.Backend, m curves.Multiplier) *curves.Curve {
		return curvetest.Must(c.With(b, m))
	}
	for want, c := range map[string]*curves.Curve{
		"SM2 (TwoStage+Comb4)":        with(curves.SM2(), curves.TwoStage, curves.Comb4),
		"K-163 (Tuned+Ladder)":        with(curves.K163(), curves.Tuned, curves.Ladder),
		"custom (TwoStage+Fastest)":   with(custom, curves.TwoStage, curves.Fastest),
		"custom (Interleaved+Ladder)": with(with(custom, curves.TwoStage, curves.Comb4), curves.Interleaved, curves.Ladder),
		"custom":                      with(with(custom, curves.TwoStage, curves.Comb4), curves.Interleaved, curves.Fastest),
		"SM2":                         with(with(curves.SM2(), curves.TwoStage, curves.Comb4), curves.Tuned, curves.Fastest),
	} {
		require.Equal(t, want, fmt.Sprint(c))
		require.Equal(t, want, c.LogValue().String())
		require.Equal(t, strings.Fields(want)[0], c.Name())
	}
}

// TwoStage goes by the prime, and the curve over it need not be SM2. This one is its
// image under (x, y) → (4x, 8y), whose a is −48.
func TestTwoStageOnAnotherCurve(t *testing.T) {
	slow := curvetest.PrimeOf(curves.SM2())
	for x, shift := range map[*big.Int]uint{slow.A: 4, slow.B: 6, slow.G.X: 2, slow.G.Y: 3} {
		x.Lsh(x, shift).Mod(x, slow.P)
	}
	c, k := curvetest.Must(curves.NewPrime(slow.Params())), oracle.Power(255, -19)
	variants := curvetest.Variants(c)
	require.Len(t, variants, 6)
	for _, v := range variants {
		checkProducts(t, v, curvetest.Scalar(c, k), slow.Bytes(slow.Mult(slow.G, k)))
	}
}

func TestWithRefusalsSayWhy(t *testing.T) {
	custom := curvetest.Must(curves.NewPrime(curvetest.PrimeOf(curves.P192()).Params()))
	for _, refusal := range []struct {
		curve      *curves.Curve
		backend    curves.Backend
		multiplier curves.Multiplier
		cause      string
	}{
		{curves.P256(), curves.TwoStage, curves.Ladder, "SM2's prime only"},
		{curves.K283(), curves.Interleaved, curves.Ladder, "binary curve K-283"},
		{curves.K283(), curves.TwoStage, curves.Comb4, "binary curve K-283"},
		{custom, curves.Tuned, curves.Comb4, "custom"},
		{curves.SM2(), 3, curves.Comb4, curves.Backend(3).String()},
		{curves.SM2(), -1, curves.Comb4, "Backend(-1)"},
		{curves.SM2(), curves.Tuned, 3, curves.Multiplier(3).String()},
		{curves.SM2(), curves.Tuned, -1, "Multiplier(-1)"},
	} {
		c, err := refusal.curve.With(refusal.backend, refusal.multiplier)
		require.ErrorIs(t, err, errors.ErrUnsupported)
		require.ErrorContains(t, err, refusal.cause)
		require.Nil(t, c)
	}
}

// edgeScalars returns the numbers within reach of 0, of n/2 and of n, those beside
// the comb's teeth, and the two that break the published comb on SM2.
func edgeScalars(c *curves.Curve, reach int64) (scalars []*big.Int) {
	n := curvetest.Int(c.Order())
	near := func(centre *big.Int, from, to int64) {
		for i := from; i <= to; i++ {
			scalars = append(scalars, oracle.Offset(centre, i))
		}
	}
	near(new(big.Int), 0, reach)
	near(n, -reach, -1)
	near(new(big.Int).Rsh(n, 1), 0, 1)
	spacing := (n.BitLen() + 3) / 4
	for _, i := range []int{spacing, 2 * spacing, 3 * spacing, n.BitLen() - 1} {
		near(oracle.Power(i, 0), -1, 0)
	}
	if c.Equal(curves.SM2()) {
		k := new(big.Int).Sub(n, oracle.Power(193, 0))
		near(k.Sub(k, oracle.Power(129, 0)).Sub(k, oracle.Power(65, 0)), -4, -3)
	}
	return scalars
}

// checkProducts requires k·G from every route that a scalar can take on c.
func checkProducts(t *testing.T, v curvetest.Variant, k, want []byte) {
	t.Helper()
	inner, scalar := bridge.Inner(v.Curve), new(nat.Nat).SetBytes(k)
	generator := inner.Generator()
	public := inner.MultVarTime(&generator, scalar)
	for route, got := range [...][]byte{
		curvetest.Must(v.Curve.ScalarBaseMult(k)).Bytes(),
		curvetest.Must(v.Curve.Generator().ScalarMult(k)).Bytes(),
		inner.AppendPoint(nil, &public),
	} {
		if !bytes.Equal(want, got) {
			t.Fatalf("%s, route %d, k = %x: got %x, want %x", v.Name, route, k, got, want)
		}
	}
}

// checkBatch compares a batch of multiples of G with single calls.
func checkBatch(t *testing.T, c *curves.Curve, scalars []nat.Nat) {
	t.Helper()
	inner, items := bridge.Inner(c), make([]group.Product, len(scalars))
	for i := range items {
		items[i].K = scalars[i]
	}
	inner.BaseMults(items)
	for i, k := range scalars {
		if items[i].P != inner.BaseMult(&k) {
			t.Fatalf("%v, item %d of %d, k = %x", c, i, len(items), oracle.Int(k))
		}
	}
}

func TestEveryVariantOnEdgeScalars(t *testing.T) {
	for _, c := range curves.All() {
		// The chosen multipliers are the same code on all curves of a kind, so the
		// wide sweeps run on one of each, and on SM2, which has every backend.
		scalars := edgeScalars(c, 2)[:5]
		switch {
		case testing.Short():
			if c != curves.SM2() && c != curves.K163() {
				continue
			}
		case c == curves.SM2():
			scalars = edgeScalars(c, 64)
		case c == curves.K163() || c == curves.P192():
			scalars = edgeScalars(c, 64)
			for i := range 8 * (c.ScalarSize() - 1) {
				scalars = append(scalars, oracle.Power(i, 0))
			}
		case c.FieldSize() <= 32:
			scalars = edgeScalars(c, 6)
		}
		t.Run(c.Name(), func(t *testing.T) {
			t.Parallel()
			variants := curvetest.Variants(c)
			for _, k := range scalars {
				want := curvetest.Must(c.ScalarBaseMult(curvetest.Scalar(c, k))).Bytes()
				if c.Cofactor() == 1 {
					slow := curvetest.PrimeOf(c)
					want = slow.Bytes(slow.Mult(slow.G, k))
				}
				for _, v := range variants {
					checkProducts(t, v, curvetest.Scalar(c, k), want)
				}
			}
		})
	}
}

func TestVariantsAgree(t *testing.T) {
	// Interleaved is slow on large fields, where its code is no different.
	small := slices.DeleteFunc(curvetest.Named(), func(c *curves.Curve) bool { return c.FieldSize() > 32 })
	var variants []curvetest.Variant
	for _, c := range small {
		variants = append(variants, curvetest.Variants(c)[1:]...)
	}
	property.Check(t, func(t *rapid.T) {
		v := property.Pick(t, "variant", variants)
		c := curvetest.Must(v.Curve.With(curves.Tuned, curves.Fastest))
		number := property.Below(curvetest.Int(c.Order()))
		a, b := curvetest.Scalar(c, number.Draw(t, "a")), curvetest.Scalar(c, number.Draw(t, "b"))
		results := func(c *curves.Curve) [][]byte {
			p := curvetest.Must(c.ScalarBaseMult(a))
			q := curvetest.Must(curvetest.Must(c.NewPoint(p.BytesCompressed())).ScalarMult(b))
			return [][]byte{p.Bytes(), q.Bytes(), curvetest.Must(p.Add(q)).Bytes()}
		}
		require.Equal(t, results(c), results(v.Curve), v.Name)
	})
}

func TestEveryScalarOfTinyCurves(t *testing.T) {
	type shape struct {
		p, a       int64
		orderAbove bool
	}
	// Between them: a = 0, −3 and others, n on both sides of p, and every length of n modulo 4.
	shapes := []shape{{733, 0, false}, {1021, 1018, true}, {2053, 5, true}, {4447, 2, true}, {32771, 7, true}}
	if testing.Short() {
		shapes = shapes[:2]
	}
	for _, s := range shapes {
		c, slow := curvetest.Tiny(s.p, s.a, func(n int64) bool { return n > s.p == s.orderAbove })
		for _, m := range []curves.Multiplier{curves.Fastest, curves.Ladder, curves.Comb4} {
			v := curvetest.Variant{Name: fmt.Sprint(s.p, "/", m), Curve: curvetest.Must(c.With(curves.Interleaved, m))}
			t.Run(v.Name, func(t *testing.T) {
				t.Parallel()
				var want oracle.Point
				for k := range slow.N.Int64() {
					if s.p < 1<<12 || m == curves.Fastest {
						checkProducts(t, v, curvetest.Scalar(c, big.NewInt(k)), slow.Bytes(want))
					} else if got := curvetest.Must(v.Curve.ScalarBaseMult(curvetest.Scalar(c, big.NewInt(k)))); !bytes.Equal(slow.Bytes(want), got.Bytes()) {
						t.Fatalf("k = %d: got %x", k, got.Bytes())
					}
					want = slow.Add(want, slow.G)
				}
				require.Nil(t, want.X)
				if m == curves.Fastest {
					all := make([]nat.Nat, slow.N.Int64())
					for k := range all {
						all[k][0] = uint64(k)
					}
					for scalars := range slices.Chunk(all[1:], group.BatchSize) {
						checkBatch(t, v.Curve, scalars)
					}
				}
			})
		}
	}
}

// Every point takes a turn as the base, the one with x = 0 among them.
func TestEveryPointOfATinyCurve(t *testing.T) {
	c, slow := curvetest.Tiny(601, 3, func(int64) bool { return true })
	variants := curvetest.Variants(c)
	var p oracle.Point
	for i := range slow.N.Int64() {
		k := big.NewInt(i*i + 2)
		for _, v := range variants {
			point := curvetest.Must(v.Curve.NewPoint(slow.Bytes(p)))
			require.True(t, point.Equal(curvetest.Must(c.NewPoint(point.BytesCompressed()))))
			require.Equal(t, slow.Bytes(slow.Mult(p, k)), curvetest.Must(point.ScalarMult(curvetest.Scalar(c, k))).Bytes())
			require.Equal(t, slow.Bytes(slow.Add(p, slow.G)), curvetest.Must(point.Add(c.Generator())).Bytes())
		}
		p = slow.Add(p, slow.G)
	}
}
