package claims

import (
	"fmt"

	"github.com/ecc/ecc/internal/checks/proofs/prove"
)

// Laws returns, by name, the claims that each formula is its curve's group law. A law
// writes the formula's inputs in terms of affine points (x1, y1) and (x2, y2) and of
// free scale factors, runs the formula, and compares with the textbook's (x3, y3).
// Each also gives the new denominator, which shows just when the formula fails.
func Laws() map[string]prove.Law {
	laws := map[string]prove.Law{
		"double":  {Text: jacobian + double.Text + tangent + isJacobian + "p.Z == y1*sq(sq(z))"},
		"double4": {Text: jacobian4 + "a = -3" + double4.Text + tangent + isJacobian4 + "p.Z == 2*y1*sq(sq(z))"},
		"addCoZ": {Text: jacobian + "q.x, q.y = x2*sq(z), y2*cube(z)" + addCoZ.Text + secant + `
			p.Z == cube(z)*(x2 - x1)
			p.Z == z*ratio
			p.X == x1*sq(p.Z)
			p.Y == y1*cube(p.Z)
			sum.x == x3*sq(p.Z)
			sum.y == y3*cube(p.Z)`},
		"lambdaAddAffine": {Binary: true, Curve: binaryCurve, Text: lambdaP + "q.X, q.L = x2, x2 + y2/x2" + lambdaAddAffine.Text + binarySecant + isLambda + `
			p.Z == sq(sq(z))*sq(x1 + x2)*(x1 + y1/x1 + x2 + y2/x2)`},
		"lambdaAdd": {Binary: true, Curve: binaryCurve, Text: lambdaP + "q.X, q.L, q.Z = x2*w, (x2 + y2/x2)*w, w" + lambdaAdd.Text + binarySecant + isLambda + `
			p.Z == sq(sq(z*w))*sq(x1 + x2)*(x1 + y1/x1 + x2 + y2/x2)`},
		"lambdaDouble": {Binary: true, Text: lambdaP + lambdaDouble.Text + binaryTangent + isLambda + "p.Z == x3*sq(sq(z))"},
		"ladderResult": {Binary: true, Curve: binaryCurve, Text: binarySecant + `
			r.X1, r.Z1, r.X2, r.Z2, r.X, r.Y = x1*z, z, x3*w, w, x2, y2` + ladderResult.Text + `
			x3, y3 = x1, y1` + isLambda + "p.Z == x1*x2*sq(z)*w"},
		"frobenius": {Binary: true, Text: lambdaP + frobenius.Text + "\nx3, y3 = sq(x1), sq(y1)" + isLambda},
	}
	for bit := range 2 {
		set := fmt.Sprintf("negate, swap, restart = %d, %[1]d, 0\n", bit)
		signed := "q.x, q.y = x2, choose(negate, -y2, y2)"
		for name, law := range map[string]prove.Law{
			"addAffine": {Text: jacobian + signed + addAffine.Text + secant + isJacobian + "p.Z == cube(z)*(x2 - x1)"},
			"add4": {Text: jacobian4 + "q.X, q.W, q.Z, q.ZZ = x2*sq(w), 2*choose(negate, -y2, y2)*cube(w), w, sq(w)" + add4.Text + secant + isJacobian4 + `
				p.Z == 2*cube(z*w)*(x2 - x1)`},
			"addXYZZ": {Text: jacobian + "p.Z, p.ZZZ = sq(z), cube(z)\n" + signed + addXYZZ.Text + secant + `
				w = cube(z)*(x2 - x1)
				p.Z == sq(w)
				p.ZZZ == cube(w)
				p.X == x3*p.Z
				p.Y == y3*p.ZZZ`},
			"sharedSum":    {Text: signed + sharedSumLaw},
			"lineStep":     {Text: lineLaw},
			"ladderDouble": {Curve: montgomeryCurve, Text: montgomeryRegisters + ladderDouble.Text + montgomeryDouble},
			"ladderStep": {Curve: montgomeryCurve, Text: montgomeryRegisters + ladderStep.Text + montgomeryDouble + `
				r.X3/r.Z3 == sq((y2 - y1)/(x2 - x1)) - 486662 - x1 - x2
				r.Z3 == 4*r.U*sq(z*w*(x2 - x1))`},
			"addNiels":         {Text: edwardsLaw},
			"binaryLadderStep": {Binary: true, Curve: binaryCurve, Text: binaryLadderLaw},
		} {
			law.Text = set + law.Text
			laws[fmt.Sprint(name, "/", bit)] = law
		}
	}
	return laws
}

// y² = x³ + ax + b.
const (
	jacobian = "\np.X, p.Y, p.Z = x1*sq(z), y1*cube(z), z\n"
	tangent  = `
		slope = (3*sq(x1) + a) / (2*y1)
		x3 = sq(slope) - 2*x1
		y3 = slope*(x1 - x3) - y1
`
	secant = `
		slope = (y2 - y1) / (x2 - x1)
		x3 = sq(slope) - x1 - x2
		y3 = slope*(x1 - x3) - y1
`
	isJacobian = `
		p.X == x3*sq(p.Z)
		p.Y == y3*cube(p.Z)
`
)

// A point in four lanes has W = 2Y and ZZ = Z².
const (
	jacobian4   = "\np.X, p.W, p.Z, p.ZZ = x1*sq(z), 2*y1*cube(z), z, sq(z)\n"
	isJacobian4 = `
		p.X == x3*sq(p.Z)
		p.W == 2*y3*cube(p.Z)
		p.ZZ == sq(p.Z)
`
)

// A pair that finds the product at w multiplies it by its run. Given the inverse of that, it
// leaves the inverse of w for the pair before it. So any number of pairs are right.
var sharedSumLaw = `
	z.square, z.cube = sq(z), cube(z)
` + giveZ.Text + `
	q.x, q.y, p.x, p.y, product = p.x, p.y, x1*sq(z), y1*cube(z), w` + beginSum.Text + `
	product == w*sq(z)*(x2 - x1)
	product = 1/product` + endSum.Text + secant + `
	product == 1/w
	p.x == x3*sq(z)
	p.y == y3*cube(z)`

// A line of slope k through (x0, y0) meets the curve again at R = (x1, y1) and Q = (x2,
// y2). That fixes k² = x0 + x1 + x2, and a. The step gives the line through the same
// point, 2R and Q − R.
var lineLaw = `
	x0 = sq(k) - x1 - x2
	y1, y2 = y0 + k*(x1 - x0), y0 + k*(x2 - x0)
	a = x0*x1 + x0*x2 + x1*x2 + 2*k*(y0 - k*x0)
	l.R, l.Q = (choose(swap, x2, x1) - x0)*sq(z), (choose(swap, x1, x2) - x0)*sq(z)
	l.M, l.Y, l.Z = k*z, 2*y0*cube(z), z` + lineStep.Text + tangent + `
	l.Z == 2*y1*(x2 - x1)*sq(cube(z))
	l.Y == 2*y0*cube(l.Z)
	l.R == (x3 - x0)*sq(l.Z)
	l.M*(x3 - x0) == (y3 - y0)*l.Z
	y1 = -y1` + secant + `
	l.Q == (x3 - x0)*sq(l.Z)
	l.M*(x3 - x0) == (y3 - y0)*l.Z`

// y² = x³ + 486662x² + x. The register to double holds x1, and U is the x of the difference.
const (
	montgomeryCurve = `
		sq(y1) == cube(x1) + 486662*sq(x1) + x1
		sq(y2) == cube(x2) + 486662*sq(x2) + x2`
	montgomeryRegisters = `
		r.X2, r.Z2 = choose(swap, x2*w, x1*z), choose(swap, w, z)
		r.X3, r.Z3 = choose(swap, x1*z, x2*w), choose(swap, z, w)
		r.U = sq((y2 + y1)/(x2 - x1)) - 486662 - x1 - x2`
	montgomeryDouble = `
		r.X2/r.Z2 == sq((3*sq(x1) + 2*486662*x1 + 1)/(2*y1)) - 486662 - 2*x1
		r.Z2 == 4*sq(y1*sq(z))`
)

// −x² + y² = 1 + dx²y², where the negative of (x, y) is (−x, y).
var edwardsLaw = `
	p.X, p.Y, p.Z, p.T = x1*z, y1*z, z, x1*y1*z
	x = choose(negate, -x2, x2)
	q.sum, q.difference, q.product = (y2 + x)/2, (y2 - x)/2, d*x*y2` + addNiels.Text + `
	k = d*x1*x2*y1*y2
	p.Z == sq(z)*(1 + k)*(1 - k)
	p.X/p.Z == (x1*y2 + y1*x2)/(1 + k)
	p.Y/p.Z == (y1*y2 + x1*x2)/(1 - k)
	p.T*p.Z == p.X*p.Y`

// y² + xy = x³ + ax² + c⁴, where the negative of (x, y) is (x, x + y), and λ = x + y/x.
const (
	binaryCurve = `
		sq(y1) == x1*y1 + cube(x1) + a*sq(x1) + sq(sq(c))
		sq(y2) == x2*y2 + cube(x2) + a*sq(x2) + sq(sq(c))`
	lambdaP      = "\np.X, p.L, p.Z = x1*z, (x1 + y1/x1)*z, z\n"
	binarySecant = `
		slope = (y1 + y2) / (x1 + x2)
		x3 = sq(slope) + slope + x1 + x2 + a
		y3 = slope*(x1 + x3) + x3 + y1
`
	binaryTangent = `
		slope = x1 + y1/x1
		x3 = sq(slope) + slope + a
		y3 = slope*(x1 + x3) + x3 + y1
`
	isLambda = `
		p.X/p.Z == x3
		p.L/p.Z == x3 + y3/x3
`
)

var binaryLadderLaw = `
	r.X1, r.Z1 = choose(swap, x2*w, x1*z), choose(swap, w, z)
	r.X2, r.Z2 = choose(swap, x1*z, x2*w), choose(swap, z, w)
	slope = (y1 + x2 + y2) / (x1 + x2)
	r.X, r.C = sq(slope) + slope + x1 + x2 + a, c` + binaryLadderStep.Text + binaryTangent + `
	r.X1/r.Z1 == x3
	r.Z1 == sq(x1*sq(z))` + binarySecant + `
	r.X2/r.Z2 == x3
	r.Z2 == sq(z*w*(x1 + x2))`
