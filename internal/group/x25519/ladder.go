package x25519

import (
	"crypto/subtle"

	"github.com/ecc/ecc/internal/asm/kernel"
	"github.com/ecc/ecc/internal/base/aligned"
	"github.com/ecc/ecc/internal/base/nat"
	"github.com/ecc/ecc/ladder"
)

// Mult returns X25519(k, u). The result is all zero if u has low order.
func Mult(k, u *[32]byte) [32]byte { return fastest().secretly(k, u) }

func (c *curve) secretly(k, u *[32]byte) (shared [32]byte) {
	blind := newBlind()
	subtle.WithDataIndependentTiming(func() { shared = c.mult(k, u, &blind) })
	return shared
}

func (c *curve) mult(k, u *[32]byte, blind *nat.Nat) [32]byte {
	return encode(c.divide(c.fraction(k, u, blind)))
}

const ladderBits = 251

// ladderScalar returns the bits of k, once clamped, that take a step each.
func ladderScalar(k *[32]byte) nat.Nat {
	scalar := clamp(k)
	scalar.ShiftRight(&scalar, 3)
	return scalar
}

// fraction returns X25519(k, u) as x/z.
func (c *curve) fraction(k, u *[32]byte, blind *nat.Nat) (x, z nat.Nat) {
	r := kernel.Ladder{U: decode(u), Z2: *blind}
	c.k.Mul(&r.X2, &r.U, blind)

	// A clamped scalar begins with a one and ends in three zeros, which need only doublings.
	x, z = r.X2, r.Z2
	c.k.Double(&r, 0)
	r.X2, r.Z2, r.X3, r.Z3 = x, z, r.X2, r.Z2
	var buf [32]byte
	scalar := ladderScalar(k)
	last := c.steps(&r, scalar.FillBytes(buf[:]), ladderBits)
	for _, swap := range [...]int{last, 0, 0} {
		c.k.Double(&r, uint64(swap))
	}
	return r.X2, r.Z2
}

// steps runs the ladder over the low bits of k, and returns the swap that is still due.
func (c *curve) steps(r *kernel.Ladder, k []byte, bits int) (last int) {
	if c.ifma.Curve25519x4 != nil {
		return c.stepsOnIFMA(r, k, bits)
	}
	if c.k.Curve25519.Step4 == nil {
		return ladder.Run(k, bits, func(swap int) { c.k.Step(r, uint64(swap)) })
	}
	lanes := new(aligned.Room[kernel.Ladder4]).Value()
	registers := [...]*nat.Nat{&r.X2, &r.Z2, &r.X3, &r.Z3}
	for e, x := range registers {
		toLane(&lanes.Registers, e, x)
	}
	*limbOf(&lanes.Input, 2, 0) = 1
	toLane(&lanes.Input, 3, &r.U)
	last = ladder.Run(k, bits, func(swap int) { c.k.Step4(lanes, uint64(swap)) })
	for e, x := range registers {
		c.fromLane(x, &lanes.Registers, e)
	}
	return last
}
