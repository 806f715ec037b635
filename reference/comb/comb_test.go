package comb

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

const round = 258

func TestCycles(t *testing.T) {
	for name, doubleRounds := range map[string]int{"P-256": 4, "SM2": 4, "secp256k1": 5, "brainpoolP256r1": 5} {
		r := modeltest.Run(t, New(), modeltest.Ordinary(name), reference.Options{Curve: name})
		phases := modeltest.Phases(r)
		inversion := phases["inversion"]
		assert.InDelta(t, 538, inversion, 40)
		assert.Equal(t, 16, r.Counts["inversions"])

		tableRounds := 192*doubleRounds + 11*5 + 15*4
		assert.Equal(t, map[string]int{
			"table":       tableRounds*round + r.Units[4].Busy - inversion,
			"recoding":    64,
			"randomising": 2 * round,
			"comb":        63 * (doubleRounds + 3) * round,
			"correction":  5 * round,
			"inversion":   inversion,
			"affine":      4 * round,
		}, phases, name)
		assert.Equal(t, phases["table"], r.TableCycles)
		assert.Equal(t, 116010, r.Published)
		if doubleRounds == 4 {
			assert.Equal(t, 113778, phases["comb"])
			assert.Equal(t, 116616+inversion, r.Cycles)
			assert.Equal(t, 883, tableRounds)
			assert.Equal(t, 344430, r.Units[0].Busy, "the first multiplier works in each of the 1,335 rounds")
		}
	}
}

func TestSeedChangesTheCoordinatesAndNotThePoint(t *testing.T) {
	k := modeltest.Ordinary("P-256")
	a := modeltest.Run(t, New(), k, reference.Options{Seed: 1})
	b := modeltest.Run(t, New(), k, reference.Options{Seed: 2})
	assert.Equal(t, [][]byte{a.X, a.Y}, [][]byte{b.X, b.Y})
	assert.NotEqual(t, a.Cycles, b.Cycles, "the inverter sees another Z")
}

func TestMultiplier(t *testing.T) {
	for _, name := range New().Info().Curves {
		for _, v := range modeltest.Vectors(t, New(), "multiplier", 60, reference.Options{Curve: name}) {
			want := new(big.Int).Mul(v[1], v[2])
			modeltest.Equal(t, want.Mod(want, curve.ByName(name).P), v[3])
			assert.EqualValues(t, round, v[4].Int64())
		}
	}
}

func TestRecoder(t *testing.T) {
	op := &recoder(curve.ByName("P-256").N).Ops[0]
	scalars := []*big.Int{big.NewInt(0), modeltest.BelowOrder("P-256", 1)}
	for i := range 256 {
		scalars = append(scalars, machine.Pow2(i))
	}
	for _, v := range modeltest.Vectors(t, New(), "recoder", 50, reference.Options{}) {
		scalars = append(scalars, v[1])
	}
	for _, k := range scalars {
		recoded, _, err := op.Eval(k)
		require.NoError(t, err)
		sum := big.NewInt(-1 - int64(recoded.Bit(parityBit)))
		for i := range columns {
			entry, sign := column(recoded, i)
			require.NotZero(t, entry)
			for tooth := range teeth {
				term := big.NewInt(int64(entry >> tooth & 1 * (1 - 2*sign)))
				sum.Add(sum, term.Lsh(term, uint(tooth*columns+i)))
			}
		}
		modeltest.Equal(t, k, sum)
	}
}
