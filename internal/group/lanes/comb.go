package lanes

import (
	"github.com/ecc/ecc/internal/asm/kernel"
	"github.com/ecc/ecc/internal/schedule/signed"
)

// Teeth gives a comb's blocks the size that one lookup reads.
const Teeth = 6

const maxWindows = (kernel.LaneLimbs*kernel.LimbBits + Teeth - 1) / Teeth

// A Comb is a table of G, which all lanes share. It cuts a scalar into windows of Teeth
// digits. The top block serves the top window, and each of the others serves up to Spacing
// windows, in as many columns. Their entries are those that package comb describes.
//
// As there, the sum so far and an entry are signed sums of distinct powers of two. Those
// below the top window are less than n, so only the top block's addition can be exceptional.
type Comb struct {
	Blocks, Spacing int

	windows, coordinates, limbs int
	rows                        [][kernel.LookupEntries]uint64
}

// NewComb returns an empty table for scalars of so many bits, and points of so many
// coordinates. It has the least spacing that fits in so many bytes.
func (f *Field) NewComb(bits, coordinates, bytes int) *Comb {
	c := &Comb{windows: (bits + Teeth - 1) / Teeth, coordinates: coordinates, limbs: f.Limbs}
	for c.Blocks == 0 || c.Blocks*coordinates*f.Limbs*kernel.LookupEntries*8 > bytes {
		c.Spacing++
		c.Blocks = (c.windows-2)/c.Spacing + 2
	}
	// The last coordinate needs the room of the widest field.
	c.rows = make([][kernel.LookupEntries]uint64, c.Blocks*coordinates*f.Limbs+kernel.LaneLimbs)
	return c
}

// span returns a block's first window, and how many it serves, which is its own spacing.
func (c *Comb) span(block int) (first, spacing int) {
	if block == c.Blocks-1 {
		return c.windows - 1, 1
	}
	first = block * c.Spacing
	return first, min(c.Spacing, c.windows-1-first)
}

// Rows returns one coordinate of a block's entries.
func (c *Comb) Rows(block, coordinate int) *kernel.Rows8 {
	return (*kernel.Rows8)(c.rows[(block*c.coordinates+coordinate)*c.limbs:])
}

// Set sets an entry's coordinates to one lane of the elements.
func (c *Comb) Set(block, entry, lane int, coordinates ...*Element) {
	for j, x := range coordinates {
		for i := range c.limbs {
			c.Rows(block, j)[i][entry] = x[i][lane]
		}
	}
}

// A Digit names an entry for each lane, and says whether to subtract it.
type Digit struct{ Index, Negate kernel.Words8 }

// Digits holds a Digit for each column of a Comb's first block, then of its second, and so on.
type Digits [maxWindows]Digit

// Recode sets d to the digits of each lane's odd scalar, or of its negative if its flip is 1.
func (c *Comb) Recode(d *Digits, odd *[Count][]byte, flips *kernel.Words8) {
	for block := range c.Blocks {
		first, spacing := c.span(block)
		for column := range spacing {
			digit := &d[first+column]
			for lane, k := range odd {
				index, negate := signed.Gather(k, c.windows*Teeth, first*Teeth+column, spacing, Teeth)
				digit.Index[lane], digit.Negate[lane] = uint64(index), uint64(negate)^flips[lane]
			}
		}
	}
}
