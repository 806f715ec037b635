// Package sm2 models the SM2 datapath of "A High-Speed Elliptic Curve
// Cryptography Processor for Teleoperated Systems Security".
//
// A five-stage Karatsuba multiplier feeds a two-stage reducer, which fuses in
// an addition or a subtraction and overlaps the next product. Beside them are
// two add/subtract units and a binary inverter. The scalar is a width-4 NAF
// over the affine points P, 3P, 5P and 7P. The paper's schedules are lost; these
// are built to its description. [reference.Result.Cycles] covers the doublings
// and additions, and the table and the conversion to affine are reported apart.
//
// The model runs in variable time and is not for secrets.
package sm2

import (
	"math/big"
	"slices"

	"github.com/ecc/ecc/reference"
	"github.com/ecc/ecc/reference/internal/curve"
	"github.com/ecc/ecc/reference/internal/design"
	"github.com/ecc/ecc/reference/internal/gfp"
	"github.com/ecc/ecc/reference/internal/machine"
)

// double takes 8 products and 40 cycles. C is the multiplier's output register.
// The last reduction overlaps the next program's first product.
const double = `
	let D=T1 W=T2 B=T3 F=T4 V=T5 S=T6
	@0  C = mul Z Z
	@1  W = add Y Y
	@5  C = mul W W;  D = red C
	@6  F = sub X D;  S = add X D
	@10 C = mul F S;  B = red C
	@15 C = mul B X;  F = red C
	@16 F = triple F
	@20 C = mul F F;  V = red C
	@21 S = add V V
	@25 C = mul W Z;  X = redsub C S
	@26 V = sub V X
	@30 C = mul B B;  Z = red C
	@35 C = mul F V;  S = red C
	@36 S = half S
	@40 Y = redsub C S`

// add adds (x, y), negated if s is 1, in 11 products and 56 cycles. The second
// product waits a cycle for the first.
const add = `
	let D=T1 E=T2 H=T3 R=T4 G=T1 V=T2 J=T5 S=T6
	@0  C = mul Z Z;  S = sign y s
	@5  D = red C
	@6  C = mul D Z
	@11 C = mul D x;  E = red C
	@16 C = mul E S;  H = redsub C X
	@21 C = mul H H;  R = redsub C Y
	@26 C = mul Z H;  G = red C
	@31 C = mul X G;  Z = red C
	@36 C = mul G H;  V = red C
	@41 C = mul R R;  J = red C
	@42 S = add V V
	@43 S = add S J
	@46 C = mul Y J;  X = redsub C S
	@47 V = sub V X
	@51 C = mul R V;  S = red C
	@56 Y = redsub C S`

const load = `
	X = mov x;  Y = sign y s
	Z = mov 1`

const invert = `T1 = inv Z`

// scale finishes the conversion to affine, given 1/Z in T1.
const scale = `
	@0  C = mul T1 T1;  Z = mov 1
	@5  C = mul Y T1;   T2 = red C
	@10 C = mul X T2;   Y = red C
	@15 C = mul Y T2;   X = red C
	@20 Y = red C`

// New returns the model.
func New() reference.Model {
	return &design.Design{
		Name:    "sm2",
		Summary: "width-4 NAF on a pipelined Karatsuba multiplier and a two-stage reducer",
		Measure: "cycles",
		Curves:  []string{"SM2"},
		Build:   build,
	}
}

func build(c *curve.Curve, _ int) design.Datapath {
	return design.Datapath{
		Spec: machine.Spec{
			Registers: slices.Concat(
				machine.Bank(machine.File, 256, "X", "Y", "Z", "T1", "T2", "T3", "T4", "T5", "T6"),
				machine.Bank(machine.Latch, 512, "C"),
				machine.Bank(machine.Input, 256, "x", "y"),
				machine.Bank(machine.Input, 1, "s")),
			Units: []machine.Unit{
				multiplier(),
				reducer(c.P),
				{Name: "adder", Copies: 2, Ops: gfp.AddSub(c.P, machine.OneCycle)},
				gfp.Inverter(c.P),
			},
		},
		Phases: []reference.Phase{
			{Name: design.TablePhase, Apart: true},
			{Name: "load", Apart: true},
			{Name: "doublings"},
			{Name: "additions"},
			{Name: "last reduction"},
			{Name: "affine", Apart: true},
		},
		Published: 14242,
		Control:   control,
	}
}

func control(m *machine.Machine, in design.Input) curve.Point {
	digits := naf(in.K)
	if len(digits) == 0 {
		m.Outside("the NAF of 0 has no digits, so the model returns infinity")
		return curve.Point{}
	}
	m.Phase(design.TablePhase)
	table := oddMultiples(m, in.P)
	present := func(digit int) { drive(m, table[max(digit, -digit)/2], digit < 0) }

	acc := design.Accumulator{M: m, Load: m.Assemble("", load), Double: m.Assemble("doublings", double)}
	addition := m.Assemble("additions", add)
	m.Phase("load")
	present(digits[len(digits)-1])
	m.Run(acc.Load)
	for _, digit := range slices.Backward(digits[:len(digits)-1]) {
		m.Phase("doublings")
		m.Run(acc.Double)
		if digit != 0 {
			m.Phase("additions")
			present(digit)
			acc.Add(addition)
		}
	}
	m.Phase("last reduction")
	m.Wait()
	m.Phase("affine")
	return affine(m)
}

// drive puts a point of the table on the inputs.
func drive(m *machine.Machine, p curve.Point, negate bool) {
	m.Set("x", p.X)
	m.Set("y", p.Y)
	if negate {
		m.SetInt("s", 1)
	} else {
		m.SetInt("s", 0)
	}
}

func affine(m *machine.Machine) curve.Point {
	m.Run(m.Assemble("inversions", invert))
	m.Exec(scale)
	m.Wait()
	return curve.Point{X: m.Read("X"), Y: m.Read("Y")}
}

// oddMultiples returns P, 3P, 5P and 7P.
func oddMultiples(m *machine.Machine, p curve.Point) [4]curve.Point {
	drive(m, p, false)
	m.Exec(load)
	m.Run(m.Assemble("table doublings", double))
	twice := affine(m)
	m.Exec(load)
	drive(m, twice, false)
	table := [4]curve.Point{p}
	for i := 1; i < len(table); i++ {
		m.Run(m.Assemble("table additions", add))
		table[i] = affine(m)
	}
	return table
}

// naf returns the width-4 non-adjacent form of k, lowest digit first.
func naf(k *big.Int) []int {
	var digits []int
	for k = new(big.Int).Set(k); k.Sign() > 0; k.Rsh(k, 1) {
		digit := 0
		if k.Bit(0) == 1 {
			digit = int(k.Bits()[0]&7) - 8*int(k.Bit(3))
			k.Sub(k, big.NewInt(int64(digit)))
		}
		digits = append(digits, digit)
	}
	return digits
}
