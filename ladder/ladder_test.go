package ladder_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecc/ecc/ladder"
)

// registers is the ladder's state in the group of integers.
type registers struct{ r0, r1, steps int }

func (r *registers) exchange(swap int) {
	difference := -swap & (r.r0 ^ r.r1)
	r.r0 ^= difference
	r.r1 ^= difference
}

func (r *registers) step(swap int) {
	r.exchange(swap)
	r.r0, r.r1 = 2*r.r0, r.r0+r.r1
	r.steps++
}

func TestRunReachesEveryScalar(t *testing.T) {
	for _, bits := range []int{-1, 0, 1, 7, 10, 20} {
		for k := range 1 << 10 {
			r := registers{r1: 1}
			r.exchange(ladder.Run([]byte{byte(k >> 8), byte(k)}, bits, r.step))
			steps := max(bits, 0)
			want := k & (1<<steps - 1)
			require.Equal(t, registers{want, want + 1, steps}, r)
		}
	}
}

func TestRunWithoutAStepDoesNothing(t *testing.T) {
	require.Zero(t, ladder.Run([]byte{1}, 8, nil))
}

// The group here is the integers, with P = 5.
func ExampleRun() {
	r0, r1 := 0, 5
	exchange := func(swap int) {
		difference := -swap & (r0 ^ r1)
		r0, r1 = r0^difference, r1^difference
	}
	exchange(ladder.Run([]byte{201}, 8, func(swap int) {
		exchange(swap)
		r0, r1 = 2*r0, r0+r1
	}))
	fmt.Println(r0, r1)
	// Output: 1005 1010
}
