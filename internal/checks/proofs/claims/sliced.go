package claims

import (
	"fmt"
	"slices"

	"github.com/ecc/ecc/internal/checks/proofs/prove"
	"github.com/ecc/ecc/internal/checks/proofs/word"
)

// selectSliced: each of dst is the entry that its own index names, whatever the other
// indexes are. That is proved for entries of two words. For every wider entry it is proved
// at indexes that reach each vector of a row.
func selectSliced(entries int) Claim {
	return func(k *prove.Kernel) {
		c := newSlicedCall(k, entries, 2)
		pairs := c.Read(prove.At("index", 0, 4)) // Two indexes share a word.
		c.Run()
		for i := range len(pairs) * entries * entries {
			at, low, high := i/entries/entries, i/entries%entries, i%entries
			got := c.Given(map[word.Term]uint64{pairs[at]: uint64(low) | uint64(high)<<32}, slices.Concat(c.result(2*at), c.result(2*at+1)))
			c.expect(got[:2], low)
			c.expect(got[2:], high)
		}
		for words := 4; words <= 32; words += 2 {
			c, index := newSlicedCall(k, entries, words), func(lane int) int { return (9*lane + words) % entries }
			var fixed [4]uint64
			for lane := range 8 {
				fixed[lane/2] |= uint64(index(lane)) << (lane % 2 * 32)
			}
			c.Fix("index", fixed[:])
			c.Run()
			for lane := range 8 {
				c.expect(c.result(lane), index(lane))
			}
		}
	}
}

type slicedCall struct {
	*prove.Call
	entries, words int
	rows           []word.Term
}

func newSlicedCall(k *prove.Kernel, entries, words int) slicedCall {
	c := slicedCall{Call: k.NewSession().NewCall(), entries: entries, words: words}
	c.rows = c.Read(prove.At("rows", 0, entries*words))
	c.Integer("count", words/2)
	for lane := range 8 {
		c.Allow(c.place(lane))
	}
	return c
}

func (c slicedCall) place(lane int) prove.Place {
	return prove.At(fmt.Sprintf("dst[%d]", lane), 0, c.words)
}

func (c slicedCall) result(lane int) []word.Term { return c.Get(c.place(lane)) }

// expect fails unless each 32 bits of got are those at the index in their row.
func (c slicedCall) expect(got []word.Term, index int) {
	for row := range 2 * len(got) {
		if halfOf(c.Graph, got[row/2], row%2) != (half{c.rows[(row*c.entries+index)/2], index % 2}) {
			word.Fail("word %d of the result is not that of entry %d", row/2, index)
		}
	}
}

// A half is the low 32 bits of a word if side is 0, and the high ones if it is 1.
type half struct {
	of   word.Term
	side int
}

// halfOf follows a half back through operations that only move or mask whole halves.
func halfOf(g *word.Graph, t word.Term, side int) half {
	zeros, ones := half{of: word.Zero}, half{of: word.AllOnes}
	switch n := g.Nodes[t]; {
	case n.Op == word.Const && uint32(n.K>>(32*side)) == 0:
		return zeros
	case n.Op == word.Const && ^uint32(n.K>>(32*side)) == 0:
		return ones
	case n.K == 32 && (n.Op == word.Left || n.Op == word.Right):
		if (n.Op == word.Left) != (side == 1) {
			return zeros
		}
		return halfOf(g, n.A, 1-side)
	case n.Op == word.And || n.Op == word.Or:
		neutral, absorbing := ones, zeros
		if n.Op == word.Or {
			neutral, absorbing = zeros, ones
		}
		b := halfOf(g, n.B, side)
		if b == absorbing {
			return b
		}
		if a := halfOf(g, n.A, side); b == neutral || a == absorbing {
			return a
		} else if a == neutral {
			return b
		}
	}
	return half{t, side}
}
