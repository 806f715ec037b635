package claims

import (
	"math/big"

	"github.com/ecc/ecc/internal/checks/proofs/poly"
	"github.com/ecc/ecc/internal/checks/proofs/prove"
	"github.com/ecc/ecc/internal/checks/proofs/word"
)

func number(k *prove.Kernel, member string) *big.Int { return word.Join(k.Number(member), 64) }

// primeField is that of a kernel.Prime: its elements are below P, and carry the
// factor R, which is 1 or 2^(64·Limbs).
func primeField(k *prove.Kernel) prove.Prime {
	f := prove.Prime{P: number(k, "P"), Limbs: int(k.Number("Limbs")[0])}
	if number(k, "R").BitLen() > 1 {
		f.Shift = 64 * f.Limbs
	}
	for power, member := range []string{"R", "RR", "RRR"} {
		if k.Constants[member] != nil && !holds(f, number(k, member), poly.Power(power*f.Shift)) {
			word.Fail("the table's %s is not that power of R", member)
		}
	}
	return f
}

// holds reports whether an element is x.
func holds(f prove.Prime, element *big.Int, x poly.Number) bool {
	residue := x.Shift(f.Shift).Mod(f.P)
	return residue != nil && residue.Cmp(element) == 0
}

// coefficientA returns the line that sets a to the A of the kernel's curve.
func coefficientA(k *prove.Kernel) string {
	switch a := number(k, "A"); {
	case a.Sign() == 0:
		return "a = 0"
	case !holds(primeField(k), a, poly.Int(-3)):
		word.Fail("the curve's A is neither 0 nor -3")
	}
	return "a = -3"
}

// anyModulus is that of a kernel.Width, whose index is its number of limbs.
func anyModulus(k *prove.Kernel) prove.Prime {
	return prove.Prime{Argument: "m", Limbs: k.Index, Shift: 64 * k.Index}
}

// field25519 has plain elements below 2^255 + 2^64.
func field25519(*prove.Kernel) prove.Prime {
	return prove.Prime{P: poly.Power(255).Sub(poly.Int(19)).Integer(), Limbs: 4, Max: poly.Power(255).Add(poly.Ones(64)).Integer()}
}

// The formulas of y² = x³ + ax + b. laws.go shows that they are its group law.

var affine = map[string]int{"q.x": 0, "q.y": 1, "sum.x": 0, "sum.y": 1}

var double = prove.Formula{Text: `
	L = (3*sq(p.X) + a*sq(sq(p.Z))) / 2
	V = p.X * sq(p.Y)
	X = sq(L) - 2*V
	p.X, p.Y, p.Z = X, L*(V - X) - sq(sq(p.Y)), p.Y*p.Z`}

// chord adds to p the point that is H and R away from it in X and Y.
const chord = `
	V = p.X * sq(H)
	X = sq(R) - cube(H) - 2*V
	Y = R*(V - X) - p.Y*cube(H)
`

var addAffine = prove.Formula{Packed: affine, Text: `
	H = q.x*sq(p.Z) - p.X
	R = choose(negate, -q.y, q.y)*cube(p.Z) - p.Y` + chord + `
	p.X, p.Y, p.Z = X, Y, p.Z*H`}

var addXYZZ = prove.Formula{Packed: affine, Text: `
	H = q.x*p.Z - p.X
	R = choose(negate, -q.y, q.y)*p.ZZZ - p.Y` + chord + `
	p.X, p.Y, p.Z, p.ZZZ = X, Y, p.Z*sq(H), p.ZZZ*cube(H)`}

var addCoZ = prove.Formula{Packed: affine, Text: `
	H, R = q.x - p.X, q.y - p.Y` + chord + `
	sum.x, sum.y, ratio = X, Y, H
	p.X, p.Y, p.Z = V, p.Y*cube(H), p.Z*H`}

var scale = prove.Formula{Packed: affine, Text: "q.x, q.y = q.x*sq(s), q.y*cube(s)"}

var packed = map[string]int{"p.x": 0, "p.y": 1, "q.x": 0, "q.y": 1, "z.square": 0, "z.cube": 1}

var giveZ = prove.Formula{Packed: packed, Text: "p.x, p.y = q.x*z.square, choose(negate, -q.y, q.y)*z.cube"}

var beginSum = prove.Formula{Packed: packed, Text: `
	q.x, q.y, product = q.x - p.x, (q.y - p.y)*product, (q.x - p.x)*product`}

var endSum = prove.Formula{Packed: packed, Text: `
	L = q.y*product
	X = sq(L) - 2*p.x - q.x
	p.x, p.y, product = X, L*(p.x - X) - p.y, q.x*product`}

// lineStep is from "Faster Montgomery and double-add ladders for short Weierstrass curves".
var lineStep = prove.Formula{Text: `
	r, q = choose(swap, l.Q, l.R), choose(swap, l.R, l.Q)
	t, e = l.Y + 2*l.M*r, q - r
	m, y = l.M*t*e + sq(t), l.Y*cube(e)*t
	l.R = choose(restart, start.R, sq(r*sq(e)) + y)
	l.Q = choose(restart, start.Q, (m + l.M*t*e)*sq(t))
	l.M = choose(restart, start.M, r*sq(e) - m)
	l.Y = choose(restart, start.Y, y*sq(t))
	l.Z = choose(restart, start.Z, l.Z*t*e)`}

// The formulas of X25519, from section 5 of RFC 7748, and of its Edwards form.

var ladderDouble = prove.Formula{Text: `
	X, Z = choose(swap, r.X3, r.X2), choose(swap, r.Z3, r.Z2)
	AA, BB = sq(X + Z), sq(X - Z)
	r.X2, r.Z2 = AA*BB, (AA - BB)*(AA + 121665*(AA - BB))`}

var ladderStep = prove.Formula{Text: `
	DA, CB = (r.X3 - r.Z3)*(r.X2 + r.Z2), (r.X3 + r.Z3)*(r.X2 - r.Z2)` + ladderDouble.Text + `
	r.X3, r.Z3 = sq(DA + CB), r.U*sq(DA - CB)`}

var addNiels = prove.Formula{Packed: map[string]int{"q.sum": 0, "q.difference": 1, "q.product": 2}, Text: `
	A = (p.Y - p.X) * choose(negate, q.sum, q.difference)
	B = (p.Y + p.X) * choose(negate, q.difference, q.sum)
	C = p.T * choose(negate, -q.product, q.product)
	E, F, G, H = B - A, p.Z - C, p.Z + C, B + A
	p.X, p.Y, p.Z, p.T = E*F, G*H, F*G, E*H`}
