// Package scan reads a table at a secret index, by reading all of it.
package scan

import (
	"github.com/ecc/ecc/internal/asm/kernel"
	"github.com/ecc/ecc/internal/base/ct"
)

// Stride returns the distance between entries that hold this many words.
func Stride(words int) int { return max(8, (words+3)&^3) }

// Select copies entry index, of the first count in table, to dst. count is a
// positive multiple of 4.
func Select(dst *kernel.Entry, table []uint64, stride, count, index int) {
	scan(dst, table[:stride*count], stride, count, index)
}

// generic takes four entries at a time, so that it makes each mask once.
func generic(dst *kernel.Entry, table []uint64, stride, count, index int) {
	for at := range stride {
		dst[at] = 0
	}
	for i := 0; i < count; i += 4 {
		merge(dst[:], table[i*stride:], stride, uint64(index^i))
	}
}

// merge sets in sum the bits of entry index, if that is among the first four, which have n words each.
func merge(sum, entries []uint64, n int, index uint64) {
	sum = sum[:n]
	a, b, c, d := entries[:n], entries[n:][:n], entries[2*n:][:n], entries[3*n:][:n]
	w, x := ct.Mask(ct.Equal(index, 0)), ct.Mask(ct.Equal(index, 1))
	y, z := ct.Mask(ct.Equal(index, 2)), ct.Mask(ct.Equal(index, 3))
	for at := range n {
		sum[at] |= a[at]&w | b[at]&x | c[at]&y | d[at]&z
	}
}
