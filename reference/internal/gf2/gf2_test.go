package gf2_test

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ecc/ecc/reference/internal/curve"
	"github.com/ecc/ecc/reference/internal/design"
	"github.com/ecc/ecc/reference/internal/gf2"
	"github.com/ecc/ecc/reference/internal/machine"
	"github.com/ecc/ecc/reference/internal/modeltest"
)

func TestField(t *testing.T) {
	random := design.NewRandom(0)
	one := big.NewInt(1)
	for _, name := range []string{"B-163", "B-233", "K-283", "B-409", "B-571"} {
		f := curve.ByName(name).Field
		limit := machine.Pow2(f.M)
		values := []*big.Int{one, machine.Pow2(f.M - 1), new(big.Int).Sub(limit, one), random.NonZero(limit)}
		for _, a := range values {
			for _, b := range values {
				modeltest.Equal(t, modeltest.BinaryMul(name, a, b), f.Mul(a, b))
			}
			modeltest.Equal(t, modeltest.BinaryMul(name, a, a), f.Sqr(a))
			modeltest.Equal(t, one, f.Mul(a, f.Inv(a)))

			c := gf2.Add(f.Sqr(a), a)
			z, ok := f.Solve(c)
			assert.True(t, ok)
			assert.Less(t, gf2.Add(z, a).BitLen(), 2, "the roots are a and a + 1")
			_, ok = f.Solve(gf2.Add(c, one))
			assert.False(t, ok, "1 has trace 1")
		}
	}
}
