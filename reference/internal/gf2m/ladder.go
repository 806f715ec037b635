package gf2m

import (
	"fmt"
	"strings"

	"github.com/ecc/ecc/reference/internal/curve"
	"github.com/ecc/ecc/reference/internal/design"
	"github.com/ecc/ecc/reference/internal/machine"
)

// The ladder's phases.
const (
	Start     = "start"
	Steps     = "ladder"
	Inversion = "inversion"
	Recovery  = "recovery"
)

// start sets (X1 : Z1) to infinity and (X2 : Z2) to P, so leading zeros do no harm.
const start = `X1 = mov 1
	Z1 = mov 0
	X2 = mov x
	Z2 = mov 1`

// step adds point v to point u and doubles point v.
const step = `Zu = mul Xv Zu
	Xu = mul Xu Zv
	T1 = add Xu Zu
	Xu = mul Xu Zu
	Zu = sqr T1
	T1 = mul x Zu
	Xu = add Xu T1
	Zv = sqr Zv
	T1 = sqr Zv
	T1 = mul b T1
	Xv = sqr Xv
	Zv = mul Xv Zv
	Xv = sqr Xv
	Xv = add Xv T1`

// The recovery leaves in X1 and X2
//
//	xq = X1/Z1,  yq = (x + xq)·[(X1 + x·Z1)(X2 + x·Z2) + (x² + y)·Z1·Z2] / (x·Z1·Z2) + y.
const (
	bracket = `T1 = mul Z1 Z2
	Z2 = mul x Z2
	X2 = add X2 Z2
	Z2 = mul x Z1
	Z2 = add Z2 X1
	X2 = mul X2 Z2
	Z2 = sqr x
	Z2 = add Z2 y
	Z2 = mul Z2 T1
	X2 = add X2 Z2
	T1 = mul x T1`
	divideBracket = `X2 = mul X2 Z2`
	affineX       = `X1 = mul X1 Z2`
	affineY       = `T1 = add X1 x
	X2 = mul X2 T1
	X2 = add X2 y`
)

// LadderRegisters returns the ladder's six registers, any more that the design
// has, and the input buffers.
func LadderRegisters(m int, more ...string) []machine.Register {
	file := append([]string{"X1", "Z1", "X2", "Z2", "T1", "T2"}, more...)
	return append(machine.Bank(machine.File, m, file...), machine.Bank(machine.Input, m, "x", "y", "b", "k")...)
}

// A Ladder is a controller for the Montgomery ladder in López-Dahab x-only coordinates.
type Ladder struct {
	Curve *curve.Curve
	XOnly bool

	// States numbers the controller's states, in a design that does.
	States States

	// TestBit returns bit i of the scalar, in a design that spends time on that.
	TestBit func(m *machine.Machine, i int) uint
}

// States holds the first state of each of the ladder's programs.
type States struct {
	Start    int
	Step     [2]int // by key bit
	Recovery int
}

// numbered gives each line a state, counting from *next unless that is 0.
func numbered(text string, next *int) string {
	if *next == 0 {
		return text
	}
	var out strings.Builder
	for line := range strings.Lines(text) {
		fmt.Fprintf(&out, "%d: %s", *next, line)
		*next++
	}
	return out.String()
}

// Control runs one scalar multiplication.
func (l Ladder) Control(m *machine.Machine, in design.Input) curve.Point {
	m.Set("x", in.P.X)
	m.Set("y", in.P.Y)
	m.Set("b", l.Curve.B)
	m.Set("k", in.K)
	m.Phase(Start)
	m.Exec(numbered(start, &l.States.Start))
	steps := [2]*machine.Program{
		m.Assemble("ladder steps", "let Xu=X2 Zu=Z2 Xv=X1 Zv=Z1\n"+numbered(step, &l.States.Step[0])),
		m.Assemble("ladder steps", "let Xu=X1 Zu=Z1 Xv=X2 Zv=Z2\n"+numbered(step, &l.States.Step[1])),
	}
	for i := l.Curve.Bits - 1; i >= 0; i-- {
		bit := m.Read("k").Bit(i)
		if l.TestBit != nil {
			bit = l.TestBit(m, i)
		}
		m.Phase(Steps)
		m.Run(steps[bit])
	}
	return l.affine(m)
}

func (l Ladder) affine(m *machine.Machine) curve.Point {
	state := &l.States.Recovery
	run := func(text string) {
		m.Phase(Recovery)
		m.Exec(numbered(text, state))
	}
	invert := func(z string) { // in one state
		m.Phase(Inversion)
		first, rest, _ := strings.Cut(Invert(l.Curve.Bits, "Z2", z), "\n")
		m.Run(m.Assemble("inversions", numbered(first, state)+"\n"+rest))
	}
	switch {
	case m.IsZero("Z1"):
		m.Outside("Z1 = 0 has no inverse, so the model returns infinity")
		return curve.Point{}
	case l.XOnly:
		invert("Z1")
		run(affineX)
		return curve.Point{X: m.Read("X1")}
	case m.IsZero("Z2"):
		m.Outside("Z2 = 0 has no inverse, so the model returns -P")
		run("X1 = mov x\nX2 = add x y")
	default:
		run(bracket)
		invert("T1")
		run(divideBracket)
		invert("Z1")
		run(affineX)
		run(affineY)
	}
	return curve.Point{X: m.Read("X1"), Y: m.Read("X2")}
}
