package modular

import "github.com/ecc/ecc/internal/nat"

// NewTuned returns the modulus of a named curve's field or order.
func NewTuned(value *nat.Nat) *Modulus { return NewCustom(value) }
