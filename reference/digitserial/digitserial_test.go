package digitserial

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ecc/ecc/reference"
	"github.com/ecc/ecc/reference/internal/modeltest"
)

func TestCycles(t *testing.T) {
	k := modeltest.Ordinary("B-163")
	want := modeltest.Run(t, New(), k, reference.Options{})
	assert.Equal(t, map[string]int{"start": 4, "ladder": 74002, "inversion": 7011, "recovery": 41}, modeltest.Phases(want))
	assert.Nil(t, want.Y)
	for digit, cycles := range map[int]int{3: 108564, 4: 81054, 5: 65334, 163: 2454} {
		r := modeltest.Run(t, New(), k, reference.Options{Digit: digit})
		assert.Equal(t, cycles, r.Cycles, "digit size %d", digit)
		assert.Equal(t, want.X, r.X)
	}
}

func TestEveryDigitSize(t *testing.T) {
	for digit := 1; digit <= fieldBits; digit++ {
		for _, v := range modeltest.Vectors(t, New(), "alu", 14, reference.Options{Digit: digit}) {
			if op := v[0].Int64(); op < 2 { // mul and sqr
				modeltest.Equal(t, modeltest.BinaryMul("B-163", v[1], v[2-op]), v[3], "digit size %d", digit)
				assert.EqualValues(t, (fieldBits+digit-1)/digit, v[4].Int64())
			}
		}
	}
}
