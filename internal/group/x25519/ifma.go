package x25519

import (
	"github.com/ecc/ecc/internal/asm/kernel"
	"github.com/ecc/ecc/internal/base/aligned"
	"github.com/ecc/ecc/internal/base/nat"
	"github.com/ecc/ecc/ladder"
)

// OnIFMA returns Mult with its steps on the given kernels, which may be their twin.
func OnIFMA(k *kernel.Curve25519x4) func(k, u *[32]byte) [32]byte {
	c := newCurve(fastest().k.Curve25519)
	c.ifma.Curve25519x4 = k
	return c.secretly
}

// stepsOnIFMA is steps on a kernel.Curve25519x4.
func (c *curve) stepsOnIFMA(r *kernel.Ladder, k []byte, bits int) (last int) {
	both := new(aligned.Room[[2]kernel.Element4]).Value()
	lanes, input := &both[0], &both[1]
	registers := [...]*nat.Nat{&r.X2, &r.Z2, &r.X3, &r.Z3}
	for lane, x := range registers {
		toNarrow(lanes, lane, x)
	}
	input[0] = [4]uint64{1, 0, 1}
	toNarrow(input, 3, &r.U)
	last = ladder.Run(k, bits, func(swap int) { c.ifma.Step(lanes, input, uint64(swap)) })
	for lane, x := range registers {
		c.fromNarrow(x, lanes, lane)
	}
	return last
}

// toNarrow sets a lane of z. The top limb takes bit 255 too.
func toNarrow(z *kernel.Element4, lane int, x *nat.Nat) {
	const top = kernel.NarrowLimbs - 1
	for i := range top {
		z[i][lane] = x.Bits(i*kernel.NarrowBits, kernel.NarrowBits)
	}
	z[top][lane] = x.Bits(top*kernel.NarrowBits, kernel.NarrowBits+1)
}

// fromNarrow sets z to a lane of x.
func (c *curve) fromNarrow(z *nat.Nat, x *kernel.Element4, lane int) {
	var low nat.Nat
	var carry uint64
	for i := range kernel.NarrowLimbs {
		carry += x[i][lane]
		low.Place(i*kernel.NarrowBits, carry&(1<<kernel.NarrowBits-1))
		carry >>= kernel.NarrowBits
	}
	c.k.Add(z, &low, &nat.Nat{19 * carry})
}
