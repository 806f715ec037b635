package primefield

import "github.com/ecc/ecc/internal/asm/gen/formula"

// The formulas of the prime curves. A line is one operation of package formula's
// language, or z = x * y - u * v, which is reduced only once.
//
// The order of the steps, and of their operands, is the fastest that a timed search
// on Zen 3 found. It is worth up to 7%.

var (
	jacobian = formula.Type{Go: "*kernel.Jacobian", Fields: []string{"X", "Y", "Z"}}
	xyzz     = formula.Type{Go: "*kernel.XYZZ", Fields: []string{"X", "Y", "Z", "ZZZ"}}
	affine   = formula.Type{Go: "*kernel.Entry", Fields: []string{"x", "y"}, Packed: true}
	powers   = formula.Type{Go: "*kernel.Entry", Fields: []string{"square", "cube"}, Packed: true}
	ladder   = formula.Type{Go: "*kernel.Ladder", Fields: []string{"U", "X2", "Z2", "X3", "Z3"}}
	extended = formula.Type{Go: "*kernel.Extended", Fields: []string{"X", "Y", "Z", "T"}}
	niels    = formula.Type{Go: "*kernel.Entry", Fields: []string{"sum", "difference", "product"}, Packed: true}
	line     = formula.Type{Go: "*kernel.Line", Fields: []string{"R", "Q", "M", "Y", "Z"}}
	modulus  = formula.Type{Go: "*kernel.Interleaving", Fields: []string{"P", "A", "Shifted", "Complement", "Factors"}}
	element  = formula.Type{Go: "*nat.Nat"}
	bit      = formula.Type{Go: "uint64", Bit: true}
)

// fieldOperations are the kernels that every field has.
var fieldOperations = []formula.Formula{
	formula.New("Mul", []formula.Param{element.Named("z"), element.Named("x"), element.Named("y")}, "z = x * y"),
	formula.New("Square", []formula.Param{element.Named("z"), element.Named("x")}, "z = x * x"),
	formula.New("Add", []formula.Param{element.Named("z"), element.Named("x"), element.Named("y")}, "z = x + y"),
	formula.New("Sub", []formula.Param{element.Named("z"), element.Named("x"), element.Named("y")}, "z = x - y"),
}

// The doublings scale the usual result by 1/2, which removes most small
// multiples: with L = (3X² + aZ⁴)/2 and V = XY², the double is
// (L² − 2V, L(V − X') − Y⁴, YZ). They are right for every point, O included.

var doubleMinus3 = formula.New("Double", []formula.Param{jacobian.Named("p")}, `
	D = p.Z * p.Z
	d = p.X - D
	s = D + p.X
	G = p.Y * p.Y
	F = d * s
	V = p.X * G
	h = F / 2
	L = h + F
	p.Z = p.Y * p.Z
	S = L * L
	W = V + V
	p.X = S - W
	T = V - p.X
	p.Y = L * T - G * G`)

var doubleZero = formula.New("Double", []formula.Param{jacobian.Named("p")}, `
	F = p.X * p.X
	G = p.Y * p.Y
	h = F / 2
	L = F + h
	p.Z = p.Y * p.Z
	S = L * L
	V = p.X * G
	W = V + V
	p.X = S - W
	T = V - p.X
	p.Y = L * T - G * G`)

var doubleAny = formula.New("Double", []formula.Param{jacobian.Named("p"), modulus.Named("field")}, `
	D = p.Z * p.Z
	G = p.Y * p.Y
	E = D * D
	F = p.X * p.X
	E = E * field.A
	V = p.X * G
	h = F + E
	h = h / 2
	L = F + h
	p.Z = p.Y * p.Z
	S = L * L
	W = V + V
	p.X = S - W
	T = V - p.X
	p.Y = L * T - G * G`)

// addAffine fails if p is O or ±q, and then gives Z = 0. If p was the point added,
// X is 0 as well.
var addAffine = formula.New("AddAffine", []formula.Param{jacobian.Named("p"), affine.Named("q"), bit.Named("negate")}, `
	m = -q.y
	D = p.Z * p.Z
	y = choose(negate, m, q.y)
	E = y * p.Z
	U = q.x * D
	S = D * E
	H = U - p.X
	R = S - p.Y
	G = H * H
	p.Z = p.Z * H
	Q = R * R
	V = p.X * G
	J = H * G
	Q = Q - J
	W = V + V
	p.X = Q - W
	T = V - p.X
	p.Y = R * T - p.Y * J`)

var addXYZZ = formula.New("AddXYZZ", []formula.Param{xyzz.Named("p"), affine.Named("q"), bit.Named("negate")}, `
	m = -q.y
	U = q.x * p.Z
	H = U - p.X
	y = choose(negate, m, q.y)
	S = y * p.ZZZ
	R = S - p.Y
	G = H * H
	Q = R * R
	V = p.X * G
	J = H * G
	W = V + V
	p.Z = p.Z * G
	p.ZZZ = p.ZZZ * J
	Q = Q - W
	p.X = Q - J
	T = V - p.X
	p.Y = R * T - p.Y * J`)

// addCoZ adds two points that share their Z: Meloni, "New point addition formulae
// for ECC applications", section 3.
var addCoZ = formula.New("AddCoZ", []formula.Param{affine.Named("sum"), jacobian.Named("p"), affine.Named("q"), element.Named("ratio")}, `
	H = q.x - p.X
	R = q.y - p.Y
	G = H * H
	Q = R * R
	U = q.x * G
	p.X = p.X * G
	p.Z = p.Z * H
	ratio = H
	J = U - p.X
	Q = Q - U
	sum.x = Q - p.X
	p.Y = p.Y * J
	T = p.X - sum.x
	T = R * T
	sum.y = T - p.Y`)

var rescale = formula.New("Scale", []formula.Param{affine.Named("q"), element.Named("s")}, `
	D = s * s
	E = s * q.y
	q.x = q.x * D
	q.y = E * D`)

var giveZ = formula.New("GiveZ", []formula.Param{affine.Named("p"), affine.Named("q"), powers.Named("z"), bit.Named("negate")}, `
	m = -q.y
	p.x = q.x * z.square
	y = choose(negate, m, q.y)
	p.y = y * z.cube`)

// beginSum and endSum are the affine addition, on either side of an inversion that many
// share. In between, q holds the slope's run, and its rise times the runs before it.
var beginSum = formula.New("BeginSum", []formula.Param{affine.Named("p"), affine.Named("q"), element.Named("product")}, `
	R = q.y - p.y
	q.x = q.x - p.x
	q.y = R * product
	product = product * q.x`)

var endSum = formula.New("EndSum", []formula.Param{affine.Named("p"), affine.Named("q"), element.Named("product")}, `
	L = q.y * product
	W = p.x + p.x
	S = L * L
	W = W + q.x
	X = S - W
	product = product * q.x
	T = p.x - X
	p.x = X
	T = L * T
	p.y = T - p.y`)

// lineStep is the step of Hamburg's "Faster Montgomery and double-add ladders for
// short Weierstrass curves", in 12 products, with Z kept. It multiplies Z by the
// denominators of the two slopes. It does not depend on the curve's coefficients.
var lineStep = formula.New("LadderStep", []formula.Param{line.Named("l"), line.Named("start"), bit.Named("swap"), bit.Named("restart")}, `
	r = choose(swap, l.Q, l.R)
	q = choose(swap, l.R, l.Q)
	t = l.M * r
	e = q - r
	E = e * e
	t = t + t
	t = t + l.Y
	r = r * E
	s = t * e
	y = l.Y * E
	T = t * t
	m = l.M * s
	y = y * s
	z = l.Z * s
	l.Z = choose(restart, start.Z, z)
	e = m + T
	q = e + m
	m = r - e
	l.M = choose(restart, start.M, m)
	r = r * r
	q = q * T
	r = r + y
	y = y * T
	l.R = choose(restart, start.R, r)
	l.Q = choose(restart, start.Q, q)
	l.Y = choose(restart, start.Y, y)`)

// ladderStep is the step of RFC 7748, section 5. The sum does not depend on the order
// of the two registers, so only the input of the doubling is swapped.
var ladderStep = formula.New("Step", []formula.Param{ladder.Named("r"), bit.Named("swap")}, `
	A = r.Z2 + r.X2
	D = r.X3 - r.Z3
	C = r.X3 + r.Z3
	DA = D * A
	B = r.X2 - r.Z2
	A = choose(swap, C, A)
	CB = B * C
	AA = A * A
	B = choose(swap, D, B)
	BB = B * B
	M = DA - CB
	P = CB + DA
	M = M * M
	r.X3 = P * P
	E = AA - BB
	r.X2 = BB * AA
	F = 121666 * E
	F = BB + F
	r.Z3 = M * r.U
	r.Z2 = E * F`)

// ladderDouble is the half of ladderStep that doubles.
var ladderDouble = formula.New("Double", []formula.Param{ladder.Named("r"), bit.Named("swap")}, `
	X = choose(swap, r.X3, r.X2)
	Z = choose(swap, r.Z3, r.Z2)
	A = X + Z
	B = X - Z
	AA = A * A
	BB = B * B
	E = AA - BB
	F = 121666 * E
	r.X2 = BB * AA
	F = BB + F
	r.Z2 = E * F`)

// addNiels is the complete addition of "Twisted Edwards Curves Revisited", section
// 3.1, for a = −1. The entry holds (y + x)/2, (y − x)/2 and dxy.
var addNiels = formula.New("AddNiels", []formula.Param{extended.Named("p"), niels.Named("q"), bit.Named("negate")}, `
	m = -q.product
	s = choose(negate, q.difference, q.sum)
	d = choose(negate, q.sum, q.difference)
	A = p.Y - p.X
	A = d * A
	B = p.Y + p.X
	t = choose(negate, m, q.product)
	C = t * p.T
	F = p.Z - C
	G = p.Z + C
	B = B * s
	E = B - A
	H = A + B
	p.Z = F * G
	p.Y = G * H
	p.X = F * E
	p.T = E * H`)
