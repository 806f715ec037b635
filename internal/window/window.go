// Package window is the schedule of the regular signed window, which multiplies
// any point by a secret scalar.
package window

import "github.com/ecc/ecc/internal/signed"

// Run multiplies by the odd big-endian scalar k, which is below 2^bits.
//
// The caller's accumulator starts at O. add must add (2·index + 1)·P to it, or
// subtract that if negate is 1; both are secret. Windows run from the highest
// down to 0, with width calls of double between two of them.
//
// If k ≤ n, only the addition of window 0 can be exceptional in a group of
// prime order n > 2^(width+2). Before any other, the accumulator is a·P for a
// positive even a ≤ n/2^width + 2^width, and the entry is an odd multiple below
// 2^width, so their sum and difference are neither zero nor as large as n.
func Run(k []byte, bits, width int, double func(), add func(window, index, negate int)) {
	windows := Count(bits, width)
	for w := windows - 1; ; w-- {
		index, negate := signed.Gather(k, windows*width, w*width, 1, width)
		add(w, index, negate)
		if w == 0 {
			return
		}
		for range width {
			double()
		}
	}
}

// Count returns the number of windows in a scalar of the given length.
func Count(bits, width int) int { return (bits + width - 1) / width }
