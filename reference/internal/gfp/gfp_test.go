package gfp

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecc/ecc/reference/internal/curve"
	"github.com/ecc/ecc/reference/internal/design"
	"github.com/ecc/ecc/reference/internal/machine"
	"github.com/ecc/ecc/reference/internal/modeltest"
)

func TestInverter(t *testing.T) {
	p := curve.ByName("SM2").P
	op := &Inverter(p).Ops[0]
	invert := func(a *big.Int) int {
		got, cycles, err := op.Eval(a)
		require.NoError(t, err)
		modeltest.Equal(t, new(big.Int).ModInverse(a, p), got)
		return cycles
	}
	assert.Equal(t, 0, invert(big.NewInt(1)))
	assert.Equal(t, 255, invert(machine.Pow2(255)))
	invert(new(big.Int).Sub(p, big.NewInt(1)))

	random, total, n := design.NewRandom(0), 0, modeltest.Size(2000)
	for range n {
		total += invert(random.NonZero(p))
	}
	assert.InDelta(t, 538, float64(total)/float64(n), 2.5)
	t.Log("mean cycles:", float64(total)/float64(n))

	_, _, err := op.Eval(new(big.Int))
	assert.ErrorContains(t, err, "out of range")
}

func TestAddSubOnEveryInput(t *testing.T) {
	const p = 13
	want := map[string]func(a, b int64) int64{
		"add":    func(a, b int64) int64 { return a + b },
		"sub":    func(a, b int64) int64 { return a + p - b },
		"triple": func(a, _ int64) int64 { return 3 * a },
		"half":   func(a, _ int64) int64 { return 7 * a },
		"mov":    func(a, _ int64) int64 { return a },
		"sign":   func(a, s int64) int64 { return p + a - 2*s*a },
	}
	for _, op := range AddSub(big.NewInt(p), machine.OneCycle) {
		for a := range int64(p) {
			for b := range op.In[len(op.In)-1].Limit.Int64() {
				got, _, err := op.Eval([]*big.Int{big.NewInt(a), big.NewInt(b)}[:len(op.In)]...)
				require.NoError(t, err)
				require.Equal(t, want[op.Name](a, b)%p, got.Int64(), "%s %d %d", op.Name, a, b)
			}
		}
	}
}
