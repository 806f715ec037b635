package x25519serial

import (
	"math"
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecc/ecc/reference"
	"github.com/ecc/ecc/reference/internal/curve"
	"github.com/ecc/ecc/reference/internal/machine"
	"github.com/ecc/ecc/reference/internal/modeltest"
)

func TestMultiplierCycles(t *testing.T) {
	// The product that divides by Z adds 72 word products to the 186,360 of the ladder and the inversion.
	results := map[int]*reference.Result{}
	for digit, perWord := range map[int]int{2: 16, 4: 8, 8: 4, 12: 3, 16: 2} {
		r, err := New().ScalarMult(make([]byte, 32), nil, &reference.Options{Digit: digit})
		require.NoError(t, err)
		assert.Equal(t, 2560+1, r.Counts["field products"])
		assert.Equal(t, 186360+72, r.Counts["word products"])
		assert.Equal(t, (186360+72)*perWord, r.Cycles)
		results[digit] = r
	}
	for digit, cycles := range map[int]int{2: 2981760, 16: 372720} {
		phases := modeltest.Phases(results[digit])
		assert.Equal(t, cycles, phases["ladder"]+phases["inversion"])
	}
	assert.InEpsilon(t, results[2].Published-results[16].Published, results[2].Cycles-results[16].Cycles, 0.014)
}

func TestUnits(t *testing.T) {
	p := curve.ByName("X25519").P
	check := func(want, got *big.Int) {
		require.Negative(t, got.Cmp(new(big.Int).Lsh(p, 1)))
		modeltest.Equal(t, want.Mod(want, p), new(big.Int).Mod(got, p))
	}
	for _, digit := range []int{2, 4, 8, 12, 16} {
		for _, v := range modeltest.Vectors(t, New(), "multiplier", 80, reference.Options{Digit: digit}) {
			check(new(big.Int).Mul(v[1], []*big.Int{v[2], big.NewInt(121665)}[v[0].Int64()]), v[3])
		}
	}
	for _, v := range modeltest.Vectors(t, New(), "adder", 200, reference.Options{}) {
		if op := v[0].Int64(); op < 2 { // add and sub
			want := new(big.Int).Mul(v[2], big.NewInt(1-2*op))
			check(want.Add(want, v[1]), v[3])
		}
	}
}

func TestFreeze(t *testing.T) {
	p := curve.ByName("X25519").P
	for multiple := range int64(3) {
		for offset := int64(-38); offset < 38; offset++ {
			v := new(big.Int).Mul(p, big.NewInt(multiple))
			if v.Add(v, big.NewInt(offset)).Sign() >= 0 {
				got := (&alu{work: new(machine.Work)}).freeze(split(v), element{})
				modeltest.Equal(t, v.Mod(v, p), got.number())
			}
		}
	}
}

func TestAccumulatorWidthIsEnforced(t *testing.T) {
	op := machine.Op{In: machine.Wide(4, "terms"), Run: func(w *machine.Work, in []*big.Int) *big.Int {
		u := alu{work: w, digit: 16}
		for range in[0].Int64() {
			u.multiplyAdd(math.MaxUint32, math.MaxUint32)
		}
		return new(big.Int)
	}}
	_, _, err := op.Eval(big.NewInt(8))
	require.NoError(t, err)
	_, _, err = op.Eval(big.NewInt(9))
	assert.ErrorContains(t, err, "67 bits")
}
