package karatsuba

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ecc/ecc/reference"
	"github.com/ecc/ecc/reference/internal/gf2"
	"github.com/ecc/ecc/reference/internal/machine"
	"github.com/ecc/ecc/reference/internal/modeltest"
)

func TestCycles(t *testing.T) {
	for _, c := range []struct {
		curve                                string
		m, loop, inversion, total, published int
	}{
		{"B-409", 409, 5726, 418, 6582, 13903},
		{"B-571", 571, 7994, 582, 9178, 20551},
	} {
		r := modeltest.Run(t, New(), modeltest.Ordinary(c.curve), reference.Options{Curve: c.curve})
		assert.Equal(t, map[string]int{"start": 4, "ladder": c.loop, "inversion": 2 * c.inversion, "recovery": 16}, modeltest.Phases(r))
		assert.Equal(t, c.loop, 14*r.Counts["ladder steps"])
		assert.Equal(t, c.total, r.Cycles)
		assert.Equal(t, c.total, r.Units[0].Operations+r.Units[1].Operations, "one instruction a cycle")
		assert.Equal(t, c.published, r.Published)
		assert.Equal(t, c.published, 4+14*(c.m-2)+r.Phases[2].Published+41)
	}
}

func TestLeaves(t *testing.T) {
	for m, want := range map[int]map[int]int{409: {26: 62, 25: 19}, 571: {36: 70, 35: 11}} {
		got := map[int]int{}
		multiply(gf2.New(2*m), gf2.New(m), gf2.New(m), m, levels, func(_, _ uint64, width int) (lo, hi uint64) {
			got[width]++
			return 0, 0
		})
		assert.Equal(t, want, got)
	}
}

func TestMultiplier(t *testing.T) {
	for _, name := range New().Info().Curves {
		for _, v := range modeltest.Vectors(t, New(), "multiplier", 80, reference.Options{Curve: name}) {
			b := v[2-v[0].Int64()] // operation 1 squares
			modeltest.Equal(t, modeltest.BinaryMul(name, v[1], b), v[3])
		}
	}
}

// The reducers are linear, so this covers every input.
func TestReducersOnEveryBasisVector(t *testing.T) {
	for m, name := range map[int]string{409: "B-409", 571: "B-571"} {
		for i := range 2*m - 1 {
			v := machine.Pow2(i)
			modeltest.Equal(t, modeltest.BinaryMod(name, v), reduce(gf2.FromInt(v, 2*m), m), "t^%d", i)
		}
		for _, v := range modeltest.Vectors(t, New(), "reducer", 4, reference.Options{Curve: name}) {
			modeltest.Equal(t, modeltest.BinaryMod(name, v[1]), v[2])
		}
	}
}
