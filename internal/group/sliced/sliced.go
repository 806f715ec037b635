// Package sliced reads a block of a comb for eight items of a batch at once.
//
// A scan costs each item two instructions for every vector of the block. If a vector
// holds the same 32 bits of eight entries, then one permutation serves eight items.
package sliced

import (
	"github.com/ecc/ecc/internal/asm/kernel"
	"github.com/ecc/ecc/internal/asm/scanx8"
	"github.com/ecc/ecc/internal/base/ct"
)

// Width is the number of items that read at once.
const Width = 8

// A Digit names an entry for each item, and says whether to subtract it.
type Digit struct {
	Index  [Width]uint32
	Negate [Width]uint8
}

// A Block is some entries, in the order that a kernel.Select8 wants.
type Block struct {
	read           kernel.Select8
	entries, words int
	rows           []uint64
}

func kernelFor(entries int) kernel.Select8 {
	switch k := scanx8.Paths()[0]; entries {
	case 32:
		return k.Of32
	case 64:
		return k.Of64
	}
	return nil
}

// Permutes reports whether this CPU reads a Block of so many entries faster than it could scan them.
func Permutes(entries int) bool { return kernelFor(entries) != nil }

// NewBlock returns room for an even number of entries, up to 64, of an even number of words.
func NewBlock(entries, words int) *Block {
	return &Block{kernelFor(entries), entries, words, make([]uint64, entries*words)}
}

const low = 1<<32 - 1

// rowsOf returns the halves of word w of every entry.
func (b *Block) rowsOf(w int) (lows, highs []uint64) {
	half := b.entries / 2
	return b.rows[w*b.entries:][:half], b.rows[w*b.entries+half:][:half]
}

// Fill copies the entries of a table, which are stride words apart.
func (b *Block) Fill(table []uint64, stride int) {
	for w := range b.words {
		lows, highs := b.rowsOf(w)
		for i, at := 0, w; i < len(lows); i, at = i+1, at+2*stride {
			even, odd := table[at], table[at+stride]
			lows[i], highs[i] = even&low|odd<<32, even>>32|odd&^low
		}
	}
}

// Select sets each of the first n of dst to the entry that d names for it, and may
// overwrite the others. It reads the whole block.
func (b *Block) Select(dst *[Width]kernel.Entry, d *Digit, n int) {
	if b.read != nil {
		b.read.Call(dst, &b.rows[0], b.words/2, &d.Index)
		return
	}
	for i := range n {
		b.scan(&dst[i], uint64(d.Index[i]))
	}
}

func (b *Block) scan(dst *kernel.Entry, index uint64) {
	var room [32]uint64
	masks, side := room[:b.entries/2], low^ct.Mask(index&1)
	for i := range masks {
		masks[i] = ct.Mask(ct.Equal(uint64(i), index>>1)) & side
	}
	for w := 0; w < b.words; w += 2 {
		dst[w], dst[w+1] = scanPair(b.rows[w*b.entries:], masks)
	}
}

// scanPair returns what masks keep of the two words whose halves are the first four rows.
func scanPair(rows, masks []uint64) (first, second uint64) {
	var w, x, y, z uint64
	n := len(masks)
	a, b, c, d := rows[:n], rows[n:][:n], rows[2*n:][:n], rows[3*n:][:n]
	for i, mask := range masks {
		w, x, y, z = w|a[i]&mask, x|b[i]&mask, y|c[i]&mask, z|d[i]&mask
	}
	return join(w, x), join(y, z)
}

// join makes a word of two halves, each of which lies on either side of a word that is otherwise zero.
func join(x, y uint64) uint64 { return (x|x>>32)&low | (y|y<<32)&^low }
