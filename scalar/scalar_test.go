package scalar_test

import (
	"bytes"
	"fmt"
	"log"
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecc/ecc/curves"
	"github.com/ecc/ecc/internal/curvetest"
	"github.com/ecc/ecc/scalar"
)

// A client can hide a point from a server behind a random factor, and remove the
// factor afterwards.
func Example() {
	c := curves.P256()
	order, err := scalar.NewOrder(c.Order())
	if err != nil {
		log.Fatal(err)
	}
	r := order.Random()
	hidden, err := c.Generator().ScalarMult(r.Bytes())
	if err != nil {
		log.Fatal(err)
	}
	restored, err := hidden.ScalarMult(r.Invert(r).Bytes())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(restored.Equal(c.Generator()))
	// Output: true
}

func TestAgainstMathBig(t *testing.T) {
	moduli := [][]byte{{1, 1}, curves.K163().Order()}
	if !testing.Short() {
		for _, c := range curves.All() {
			moduli = append(moduli, c.Order())
		}
		// These primes are at both ends of the widths that have generated code, and of all widths.
		for bits, offset := range map[uint]int64{127: -1, 128: 51, 576: -789, 607: -1, 1024: -105} {
			n := new(big.Int).Lsh(big.NewInt(1), bits)
			moduli = append(moduli, n.Add(n, big.NewInt(offset)).Bytes())
		}
	}
	for _, modulus := range moduli {
		order, n := curvetest.Must(scalar.NewOrder(modulus)), curvetest.Int(modulus)
		check := func(want *big.Int, got *scalar.Scalar) {
			t.Helper()
			require.Equal(t, new(big.Int).Mod(want, n).FillBytes(make([]byte, order.Size())), got.Bytes(), "modulo %x", n)
		}
		long := bytes.Repeat([]byte{0xff, 0x17}, 150)
		check(curvetest.Int(long), order.Reduce(long))
		check(big.NewInt(0), order.Reduce(modulus))
		check(big.NewInt(1), order.One())

		values := []*scalar.Scalar{order.Zero(), order.One(), new(scalar.Scalar).Negate(order.One()), order.Reduce(long)}
		for _, x := range values {
			var z scalar.Scalar
			var want big.Int
			a := curvetest.Int(x.Bytes())
			check(a, curvetest.Must(order.NewScalar(x.Bytes())))
			check(want.Neg(a), z.Negate(x))
			check(want.Exp(a, new(big.Int).Sub(n, big.NewInt(2)), n), z.Set(x).Invert(&z))
			require.Equal(t, 1-a.Sign(), x.IsZero())
			for _, y := range values {
				b := curvetest.Int(y.Bytes())
				check(want.Add(a, b), z.Add(x, y))
				check(want.Sub(a, b), z.Set(y).Sub(x, &z))
				check(want.Mul(a, b), z.Set(x).Mul(&z, y))
				require.Equal(t, a.Cmp(b) == 0, x.Equal(y) == 1)
			}
		}
	}
}

func TestRandomReachesAllButZero(t *testing.T) {
	order, seen := curvetest.Must(scalar.NewOrder([]byte{1, 1})), map[string]bool{}
	for draws := 0; len(seen) < 256; draws++ {
		z := order.Random()
		require.Zero(t, z.IsZero())
		require.Less(t, draws, 10000)
		seen[string(z.Bytes())] = true
	}
}

func TestRefusals(t *testing.T) {
	for _, n := range [][]byte{nil, {251}, {1, 0}, {1, 3}, bytes.Repeat([]byte{1}, 129)} {
		_, err := scalar.NewOrder(n)
		require.ErrorIs(t, err, curves.ErrOutOfRange)
	}
	order := curvetest.Must(scalar.NewOrder([]byte{0, 1, 1}))
	_, err := order.NewScalar([]byte{1, 1})
	require.ErrorIs(t, err, curves.ErrOutOfRange)
	_, err = order.NewScalar([]byte{1})
	require.ErrorIs(t, err, curves.ErrEncoding)

	twin := curvetest.Must(scalar.NewOrder([]byte{1, 1})).One()
	require.Equal(t, []byte{0, 2}, twin.Add(order.One(), twin).Bytes())

	for _, order := range []*scalar.Order{nil, {}} {
		_, err = order.NewScalar(nil)
		require.ErrorIs(t, err, curves.ErrEncoding)
		require.Nil(t, order.Random().Bytes())
	}
	for _, bad := range []*scalar.Scalar{nil, {}, curvetest.Must(scalar.NewOrder([]byte{1, 7})).One()} {
		require.Nil(t, order.One().Add(order.One(), bad).Bytes())
		require.Zero(t, order.One().Equal(bad))
		require.Nil(t, bad.Mul(bad, order.One()).Sub(bad, bad).Negate(bad).Invert(bad).Set(bad).Bytes())
		require.Zero(t, bad.IsZero())
	}
}
