package lambda

import (
	"slices"

	"github.com/ecc/ecc/comb"
	"github.com/ecc/ecc/internal/asm/kernel"
	"github.com/ecc/ecc/internal/base/nat"
	"github.com/ecc/ecc/internal/group"
	"github.com/ecc/ecc/internal/group/sliced"
)

// A slicedTable is the binaryTable of G for batches. Its items read a block together,
// and that is so much cheaper than a scan that another tooth pays.
type slicedTable struct {
	*binaryGroup
	shape  comb.Shape
	blocks []*sliced.Block // of entries that hold x and λ with no gap
}

const (
	slicedTeeth   = 6
	slicedEntries = 1 << (slicedTeeth - 1)
	slicedWords   = 160 << 10 / 8
	// No table within that size has more blocks times columns.
	slicedDigits = 96
)

func slicedShape(bits, words int) comb.Shape {
	return combShape(bits, slicedTeeth, slicedWords/(2*words))
}

func (g *binaryGroup) newSlicedTable() *slicedTable {
	generator, words := g.curve.Generator(), g.field.Words()
	t := &slicedTable{binaryGroup: g, shape: slicedShape(g.curve.OrderBits, words)}
	packed := make([]uint64, slicedEntries*2*words)
	for points := range slices.Chunk(g.combEntries(&generator, t.shape), slicedEntries) {
		for i := range points {
			copy(packed[2*i*words:], points[i].X[:words])
			copy(packed[(2*i+1)*words:], points[i].L[:words])
		}
		block := sliced.NewBlock(slicedEntries, 2*words)
		block.Fill(packed, 2*words)
		t.blocks = append(t.blocks, block)
	}
	return t
}

// slicedBase returns nil where Go would read this table, but assembly scans the other.
func (g *binaryGroup) slicedBase() *slicedTable {
	return g.sliced.Get(func() *slicedTable {
		if !sliced.Permutes(slicedEntries) && g.field.kernels.Binary.Lookup != nil {
			return nil
		}
		return g.newSlicedTable()
	})
}

// multiply is binaryTable.multiply for up to sliced.Width items.
func (t *slicedTable) multiply(products []Projective, items []group.Product) {
	var digits [slicedDigits]sliced.Digit
	for i := range items {
		var buf [nat.Bytes]byte
		odd, flip := t.curve.OddScalar(&buf, &items[i].K)
		next := 0
		// The shape is valid.
		_ = comb.Run(odd, t.curve.OrderBits, t.shape, func() {}, func(_, index, negate int) {
			digits[next].Index[i], digits[next].Negate[i] = uint32(index), uint8(uint64(negate)^flip)
			next++
		})
	}

	var room [sliced.Width]lanes
	all := room[:len(items)]
	for column := range t.shape.Spacing(t.curve.OrderBits) {
		for i := 0; column > 0 && i < len(all); i++ {
			t.field.DoublePair(&all[i].sums, &t.a)
		}
		t.addColumn(all, items, digits[column*t.shape.Blocks:])
	}
	for i := range all {
		products[i] = all[i].sums[0]
		t.addComplete(&products[i], &all[i].sums[1])
	}
}

// addColumn adds an entry of every block to each item's lanes.
func (t *slicedTable) addColumn(all []lanes, items []group.Product, digits []sliced.Digit) {
	var entries [sliced.Width]kernel.Entry
	half, words := t.shape.Blocks/2, t.field.Words()
	for lower := range half {
		for lane, block := range [...]int{lower, lower + half} {
			t.blocks[block].Select(&entries, &digits[block], len(all))
			for i := range all {
				term := &all[i].terms[lane]
				term.X, term.L = Element(entries[i][:]), Element(entries[i][words:])
				term.L[0] ^= uint64(digits[block].Negate[i])
			}
		}
		for i := range all {
			t.addTerms(&all[i], &items[i].Blind)
		}
	}
}
