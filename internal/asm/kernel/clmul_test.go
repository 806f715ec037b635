package kernel

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestClmul(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	words := []uint64{
		0, 1, 15, 1 << 31, 1 << 32, 1 << 63, 1<<32 - 1, 1<<64 - 1<<32, 1<<64 - 1, 1<<64 - 16,
		0x1111111111111111, 0x8888888888888888, r.Uint64(), r.Uint64(),
	}
	for _, x := range words {
		for _, y := range words {
			var want, got [2]uint64
			for i := range 64 {
				want[0] ^= x << i * (y >> i & 1)
				want[1] ^= x >> (64 - i) * (y >> i & 1)
			}
			got[0], got[1] = Clmul(x, y)
			require.Equal(t, want, got, "%x·%x", x, y)
			got[0], got[1] = clmulByHalves(x, y)
			require.Equal(t, want, got, "%x·%x by halves", x, y)
		}
	}
}
