package sm2

import (
	"math"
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

func loopCycles(digits []int) (doublings, additions int) {
	for _, d := range digits[:len(digits)-1] {
		if d != 0 {
			additions++
		}
	}
	return 40 * (len(digits) - 1), 56 * additions
}

func TestCycles(t *testing.T) {
	random := design.NewRandom(0)
	for range modeltest.Size(20) {
		k := random.Below(curve.ByName("SM2").N)
		r := modeltest.Run(t, New(), k, reference.Options{})
		doublings, additions := loopCycles(naf(k))
		phases := modeltest.Phases(r)
		assert.Equal(t, doublings, phases["doublings"])
		assert.Equal(t, additions, phases["additions"])
		assert.Equal(t, doublings+additions+1, r.Cycles)
		assert.Equal(t, 14242, r.Published)
		assert.Equal(t, 300+2+21+r.Units[4].Busy, r.TotalCycles-r.Cycles, "table, load, affine and their inversions")

		// The table adds a doubling and three additions, and each of five conversions takes four products.
		products := 8*(r.Counts["doublings"]+1) + 11*(r.Counts["additions"]+3) + 4*5
		assert.Equal(t, reference.Usage{Name: "multiplier", Operations: products, Busy: 5 * products}, r.Units[0])
		assert.Equal(t, reference.Usage{Name: "reducer", Operations: products, Busy: products}, r.Units[1])
	}
}

// TestCycles ties the count to the NAF, so the mean needs only the NAF.
func TestNAFAndMeanCycles(t *testing.T) {
	random, n := design.NewRandom(0), modeltest.Size(4000)
	var sum, squares float64
	for range n {
		k := random.Below(curve.ByName("SM2").N)
		digits, back, last := naf(k), new(big.Int), math.MaxInt
		for i := len(digits) - 1; i >= 0; i-- {
			if d := digits[i]; d != 0 {
				require.True(t, d%2 != 0 && -7 <= d && d <= 7 && last-i >= 4)
				last = i
			}
			back.Lsh(back, 1).Add(back, big.NewInt(int64(digits[i])))
		}
		modeltest.Equal(t, k, back)
		doublings, additions := loopCycles(digits)
		cycles := float64(doublings + additions + 1)
		sum, squares = sum+cycles, squares+cycles*cycles
	}
	mean := sum / float64(n)
	deviation := math.Sqrt(squares/float64(n) - mean*mean)
	t.Log("mean and deviation:", mean, deviation)
	assert.InDelta(t, 12990, mean, 25)
	assert.InDelta(t, 148, deviation, 15)
}

func TestUnits(t *testing.T) {
	p := curve.ByName("SM2").P
	for _, v := range modeltest.Vectors(t, New(), "multiplier", 60, reference.Options{}) {
		modeltest.Equal(t, new(big.Int).Mul(v[1], v[2]), v[3])
		assert.EqualValues(t, 5, v[4].Int64())
	}
	for _, v := range modeltest.Vectors(t, New(), "reducer", 300, reference.Options{}) {
		want := new(big.Int).Mul(v[2], big.NewInt([]int64{0, 1, -1}[v[0].Int64()]))
		modeltest.Equal(t, want.Add(want, v[1]).Mod(want, p), v[3])
		assert.EqualValues(t, 1, v[4].Int64())
	}
}

// The first stage is linear in the words, so its extremes are where each word is 0 or all ones.
func TestOneFinalSubtractionSuffices(t *testing.T) {
	p := curve.ByName("SM2").P
	limit := new(big.Int).Lsh(big.NewInt(15), 256)
	all := machine.Pow2(512)
	assert.Negative(t, firstStage(all.Sub(all, big.NewInt(1)), p).Cmp(limit))
	for i := range 16 {
		word := machine.Pow2(32 * i)
		weight := firstStage(word, new(big.Int))
		assert.Positive(t, weight.Sign(), "word %d", i)
		modeltest.Equal(t, word.Mod(word, p), weight.Mod(weight, p))
	}
	modeltest.Equal(t, big.NewInt(0), reduce(p, new(big.Int), p))
}
