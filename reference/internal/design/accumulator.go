package design

import "github.com/ecc/ecc/reference/internal/machine"

// An Accumulator completes the incomplete addition of an affine point to the
// projective one in registers X, Y and Z.
//
// In Jacobian and in López-Dahab coordinates the formula leaves Z = 0 exactly
// when the two points have the same x. X is then the square of the difference
// of their y, so it tells equal points from opposite ones.
type Accumulator struct {
	M      *machine.Machine
	Load   *machine.Program // sets the accumulator to the affine point
	Double *machine.Program // doubles it after Load
}

// Add runs add, and mends the result where the formula fails.
func (a Accumulator) Add(add *machine.Program) {
	m := a.M
	if m.IsZero("Z") {
		m.Outside("an addition starts from infinity, so the model loads the other point")
		m.Run(a.Load)
		return
	}
	m.Run(add)
	switch {
	case !m.IsZero("Z"):
	case m.IsZero("X"):
		m.Outside("an addition met equal points, so the model doubles instead")
		m.Run(a.Load)
		m.Run(a.Double)
	default:
		m.Outside("an addition met opposite points, so the model takes Z = 0 as infinity")
	}
}
