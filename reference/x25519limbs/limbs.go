package x25519limbs

import (
	"math/big"

	"github.com/ecc/ecc/reference/internal/gf2"
	"github.com/ecc/ecc/reference/internal/machine"
	"github.com/ecc/ecc/reference/internal/montladder"
)

const (
	limbCount = 15
	limbBits  = 17
	limbMask  = 1<<limbBits - 1

	// The multiplier's ports are signed, so each holds one bit less of an unsigned number.
	widePort, narrowPort = 25 - 1, 18 - 1
	accumulatorBits      = 43
)

// limbs is an element, or the columns of one before the carries.
type limbs [limbCount]uint64

func split(v *big.Int) *limbs {
	var l limbs
	words := gf2.FromInt(v, 255)
	for i := range l {
		gf2.Poly(l[i:i+1]).Slice(words, i*limbBits, limbBits)
	}
	return &l
}

func (l *limbs) number() *big.Int {
	words := gf2.New(255)
	for i := range l {
		words.Add(l[i:i+1], i*limbBits)
	}
	return words.Int()
}

// multiplyAdd is one step of a DSP block.
func multiplyAdd(w *machine.Work, acc, wide, narrow uint64) uint64 {
	if wide>>widePort != 0 || narrow>>narrowPort != 0 {
		w.Failf("%x × %x does not fit a 25×18 multiplier", wide, narrow)
	}
	acc += wide * narrow
	if acc>>accumulatorBits != 0 {
		w.Failf("the column %x does not fit %d bits", acc, accumulatorBits)
	}
	w.Tick("limb", func() *big.Int { return new(big.Int).SetUint64(acc) })
	return acc
}

// mul wraps the upper columns round with 2^255 = 19. As 19·b[j] is below 2^22
// it fits the wide port, and a column is below 267·2^34.
func mul(w *machine.Work, a, b *limbs) (c limbs) {
	w.Count("field products", 1)
	for k := range c {
		for i := range a {
			if i <= k {
				c[k] = multiplyAdd(w, c[k], b[k-i], a[i])
			} else {
				c[k] = multiplyAdd(w, c[k], 19*b[k+limbCount-i], a[i])
			}
		}
	}
	return c
}

func scale(w *machine.Work, a, _ *limbs) (c limbs) {
	w.Count("constant products", 1)
	for i := range c {
		c[i] = multiplyAdd(w, 0, montladder.A24, a[i])
	}
	return c
}

func add(_ *machine.Work, a, b *limbs) (c limbs) {
	for i := range c {
		c[i] = a[i] + b[i]
	}
	return c
}

// sub adds 2p limb by limb, so that no column is negative.
func sub(_ *machine.Work, a, b *limbs) (c limbs) {
	for i := range c {
		c[i] = a[i] + 2*limbMask - b[i]
	}
	c[0] -= 2 * 18
	return c
}

func pass(_ *machine.Work, a, _ *limbs) limbs { return *a }

// ripple makes one carry pass and returns the carry out of the top limb.
func (l *limbs) ripple() (carry uint64) {
	for i := range l {
		l[i] += carry
		carry, l[i] = l[i]>>limbBits, l[i]&limbMask
	}
	return carry
}

// reduce turns columns into the limbs of a number below p. The carries out of
// its three passes have at most 21 bits, then one, then none.
func (l *limbs) reduce(w *machine.Work) {
	for _, bits := range [...]int{21, 1, 0} {
		carry := l.ripple()
		if carry>>bits != 0 {
			w.Failf("the carry %x does not fit %d bits", carry, bits)
		}
		l[0] += 19 * carry
	}
	minusP := *l
	minusP[0] += 19
	if minusP.ripple() == 1 {
		*l = minusP
	}
}
