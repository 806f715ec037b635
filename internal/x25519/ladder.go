package x25519

import (
	"crypto/subtle"

	"github.com/ecc/ecc/internal/asm/kernel"
	"github.com/ecc/ecc/internal/nat"
	"github.com/ecc/ecc/ladder"
)

// Mult returns X25519(k, u). The result is all zero if u has low order.
func Mult(k, u *[32]byte) (shared [32]byte) {
	c, blind := fastest(), newBlind()
	subtle.WithDataIndependentTiming(func() { shared = c.mult(k, u, &blind) })
	return shared
}

func (c *curve) mult(k, u *[32]byte, blind *nat.Nat) [32]byte {
	r := kernel.Ladder{U: decode(u), X2: *blind, Z3: *blind}
	c.mul(&r.X3, &r.U, blind)
	var buf [32]byte
	scalar := clamp(k)
	// A clamped scalar is even, so no exchange is left over.
	ladder.Run(scalar.FillBytes(buf[:]), 255, func(swap int) { c.k.Step(kernel.Hide(&r), uint64(swap)) })
	return encode(c.divide(r.X2, r.Z2))
}
