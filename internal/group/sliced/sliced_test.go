package sliced

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecc/ecc/internal/asm/kernel"
)

func TestSelectAgreesWithIndexing(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for entries := 2; entries <= 64; entries *= 2 {
		for words := 2; words <= len(kernel.Entry{}); words += 2 {
			stride := words + r.IntN(4)
			table := make([]uint64, entries*stride)
			for i := range table {
				table[i] = r.Uint64()
			}
			b := NewBlock(entries, words)
			b.Fill(table, stride)
			inGo := *b
			inGo.read = nil

			var d Digit
			for i := range Width * entries {
				for lane := range d.Index {
					d.Index[lane] = r.Uint32N(uint32(entries))
				}
				d.Index[i%Width] = uint32(i / Width)
				n := i%Width + 1
				for _, b := range []*Block{b, &inGo} {
					var got [Width]kernel.Entry
					b.Select(&got, &d, n)
					for lane, index := range d.Index[:n] {
						var want kernel.Entry
						if copy(want[:words], table[int(index)*stride:]); got[lane] != want {
							require.Equal(t, want, got[lane], "entry %d of %d, in lane %d", index, entries, lane)
						}
					}
				}
			}
		}
	}
}
