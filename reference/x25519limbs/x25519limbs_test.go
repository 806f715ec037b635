package x25519limbs

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecc/ecc/reference"
	"github.com/ecc/ecc/reference/internal/curve"
	"github.com/ecc/ecc/reference/internal/machine"
	"github.com/ecc/ecc/reference/internal/modeltest"
)

func TestLimbProducts(t *testing.T) {
	r, err := New().ScalarMult(make([]byte, 32), nil, nil)
	require.NoError(t, err)
	assert.Equal(t, map[string]int{"ladder steps": 255, "inversions": 1, "field products": 2560 + 1, "constant products": 255}, r.Counts)
	assert.Equal(t, map[string]int{"ladder": 255 * (9*225 + 15), "inversion": 265 * 225, "affine": 225}, modeltest.Phases(r))
	assert.Equal(t, 576000+225+255*15, r.Cycles)
}

func TestUnits(t *testing.T) {
	p := curve.ByName("X25519").P
	for _, v := range modeltest.Vectors(t, New(), "multiplier", 100, reference.Options{}) {
		want := new(big.Int).Mul(v[1], []*big.Int{v[2], big.NewInt(121665)}[v[0].Int64()])
		modeltest.Equal(t, want.Mod(want, p), v[3])
	}
	for _, v := range modeltest.Vectors(t, New(), "adder", 200, reference.Options{}) {
		if op := v[0].Int64(); op < 3 { // add, sub and freeze
			want := new(big.Int).Mul(v[2], big.NewInt([]int64{1, -1, 0}[op]))
			modeltest.Equal(t, want.Add(want, v[1]).Mod(want, p), v[3])
		}
	}
}

func TestWidthsAreEnforced(t *testing.T) {
	try := func(acc, wide, narrow uint64) error {
		op := machine.Op{Run: func(w *machine.Work, _ []*big.Int) *big.Int {
			multiplyAdd(w, acc, wide, narrow)
			return new(big.Int)
		}}
		_, _, err := op.Eval()
		return err
	}
	require.NoError(t, try(0, 1<<24-1, 1<<17-1))
	require.NoError(t, try(1<<43-2, 1, 1))
	assert.ErrorContains(t, try(0, 1<<24, 1), "25×18")
	assert.ErrorContains(t, try(0, 1, 1<<17), "25×18")
	assert.ErrorContains(t, try(1<<43-1, 1, 1), "43 bits")
}
