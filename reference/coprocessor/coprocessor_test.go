package coprocessor

import (
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ecc/ecc/reference"
	"github.com/ecc/ecc/reference/internal/modeltest"
)

func TestCycles(t *testing.T) {
	for _, c := range []struct {
		curve                           string
		m, step, loop, inversions, rest int
		total, published                int
	}{
		{"B-163", 163, 56, 9128, 468, 79, 9842, 10125},
		{"B-233", 233, 74, 17242, 684, 106, 18269, 18613},
	} {
		for _, k := range []*big.Int{big.NewInt(1), modeltest.Ordinary(c.curve)} {
			r := modeltest.Run(t, New(), k, reference.Options{Curve: c.curve})
			assert.Equal(t, map[string]int{"start": 4, "bit tests": c.m, "ladder": c.loop, "inversion": c.inversions, "recovery": c.rest}, modeltest.Phases(r))
			assert.Equal(t, c.loop, c.step*r.Counts["ladder steps"])
			assert.Equal(t, c.total, r.Cycles)
			assert.Equal(t, c.published, r.Published)

			itemised := 0
			for _, p := range r.Phases {
				itemised += p.Published
			}
			assert.Equal(t, c.published, itemised+c.m, "the paper's total is its parts and the bit tests")
		}
	}
}

func TestMultiplier(t *testing.T) {
	for name, cycles := range map[string]int64{"B-163": 8, "B-233": 11} {
		for _, v := range modeltest.Vectors(t, New(), "multiplier", 60, reference.Options{Curve: name}) {
			modeltest.Equal(t, modeltest.BinaryMul(name, v[1], v[2]), v[3])
			assert.Equal(t, cycles, v[4].Int64())
		}
	}
}

func TestStates(t *testing.T) {
	var trace strings.Builder
	modeltest.Run(t, New(), big.NewInt(2), reference.Options{Trace: &trace})
	var got []int
	for _, match := range regexp.MustCompile(`(?m)^[a-z 0-9]+ state (\d+)`).FindAllStringSubmatch(trace.String(), -1) {
		if state, _ := strconv.Atoi(match[1]); len(got) == 0 || got[len(got)-1] != state {
			got = append(got, state)
		}
	}
	var want []int
	span := func(first, last int) {
		for s := first; s <= last; s++ {
			want = append(want, s)
		}
	}
	span(1, 4)
	for i := 162; i >= 0; i-- {
		span(7, 7)
		if i == 1 {
			span(8, 21)
		} else {
			span(22, 35)
		}
	}
	span(36, 53)
	assert.Equal(t, want, got)
}
