package koblitz

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecc/ecc/reference"
	"github.com/ecc/ecc/reference/internal/curve"
	"github.com/ecc/ecc/reference/internal/design"
	"github.com/ecc/ecc/reference/internal/machine"
	"github.com/ecc/ecc/reference/internal/modeltest"
)

func TestOperations(t *testing.T) {
	const additions = 289 + 1                                            // one more for the top digit, ±(1 + τ)
	for k, operations := range map[int64]int{1001: 12419, 1002: 12420} { // an even k has n added
		r := modeltest.Run(t, New(), big.NewInt(k), reference.Options{})
		assert.Equal(t, map[string]int{
			"reduction steps": 283, "expansion steps": 289, "Frobenius maps": additions, "additions": additions, "inversions": 1,
		}, r.Counts)
		assert.Equal(t, 8*additions+2+11+2, r.Units[0].Operations, "products")
		assert.Equal(t, (3+5)*additions+1+282+1, r.Units[1].Operations, "squarings")
		assert.Equal(t, operations, r.Cycles)
	}
}

func TestRAM(t *testing.T) {
	bits := 0
	for _, r := range ram() {
		bits += r.Bits
	}
	assert.Equal(t, 4032, bits)
}

func TestTopDigit(t *testing.T) {
	c := curve.ByName("K-283")
	random := design.NewRandom(1)
	minusOne := new(big.Int).Sub(machine.Pow2(valueBits), big.NewInt(1))
	for i := range int64(modeltest.Size(40)) {
		for _, k := range []*big.Int{big.NewInt(i), modeltest.BelowOrder(c.Name, i+1), random.Below(c.N)} {
			m := machine.New(build(c, 0).Spec, nil, nil)
			m.Set("k", k)
			m.Set("n", c.N)
			convert(m)
			r0, r1 := m.Read("T4"), m.Read("T5")
			require.True(t, r0.BitLen() == 1 || r0.Cmp(minusOne) == 0, "k = %x", k)
			require.True(t, r1.Cmp(r0) == 0, "k = %x", k)
		}
	}
}
