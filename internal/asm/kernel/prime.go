package kernel

import "github.com/ecc/ecc/internal/nat"

// Prime is the arithmetic of one prime field on one CPU path.
//
// An element x is held as x·R mod P, fully reduced, where R is a power of two
// or 1. Kernels touch only the low Limbs limbs, and arguments may alias.
type Prime struct {
	Path  string
	Limbs int
	P     nat.Nat
	R     nat.Nat // the element 1
	RR    nat.Nat // R² mod P: a product with it converts into the field, one with 1 converts back

	Mul, Add, Sub func(z, x, y *nat.Nat)
	Square        func(z, x *nat.Nat)
}
