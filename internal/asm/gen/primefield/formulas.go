package primefield

// The formulas of the prime curves, one step a line. A name with a dot, or that
// of an element parameter, is memory; any other is a temporary. A step is one of
//
//	z = x * y      z = x + y      z = x / 2      z = flag ? x : y
//	z = 7 * x      z = x - y      z = - x        z = x * y - u * v      z = x
//
// The order of the steps, and of their operands, is the fastest that a timed search
// on Zen 3 found. It is worth up to 7%.

var (
	jacobian = layout{goType: "*kernel.Jacobian", fields: []string{"X", "Y", "Z"}}
	xyzz     = layout{goType: "*kernel.XYZZ", fields: []string{"X", "Y", "Z", "ZZZ"}}
	affine   = layout{goType: "*kernel.Entry", fields: []string{"x", "y"}, packed: true}
	ladder   = layout{goType: "*kernel.Ladder", fields: []string{"U", "X2", "Z2", "X3", "Z3"}}
	extended = layout{goType: "*kernel.Extended", fields: []string{"X", "Y", "Z", "T"}}
	niels    = layout{goType: "*kernel.Entry", fields: []string{"sum", "difference", "product"}, packed: true}
	element  = layout{goType: "*nat.Nat"}
	bit      = layout{goType: "uint64"}
)

// fieldOperations are the kernels that every field has.
var fieldOperations = []formula{
	{"Mul", []param{{"z", element}, {"x", element}, {"y", element}}, "z = x * y"},
	{"Square", []param{{"z", element}, {"x", element}}, "z = x * x"},
	{"Add", []param{{"z", element}, {"x", element}, {"y", element}}, "z = x + y"},
	{"Sub", []param{{"z", element}, {"x", element}, {"y", element}}, "z = x - y"},
}

// Both doublings scale the usual result by 1/2, which removes most small
// multiples: with L = (3X² + aZ⁴)/2 and V = XY², the double is
// (L² − 2V, L(V − X') − Y⁴, YZ). They are right for every point, O included.

var doubleMinus3 = formula{"Double", []param{{"p", jacobian}}, `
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
	p.Y = L * T - G * G`}

var doubleZero = formula{"Double", []param{{"p", jacobian}}, `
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
	p.Y = L * T - G * G`}

// addAffine fails if p is O or ±q, and then gives Z = 0. If p was the point added,
// X is 0 as well.
var addAffine = formula{"AddAffine", []param{{"p", jacobian}, {"q", affine}, {"negate", bit}}, `
	m = - q.y
	D = p.Z * p.Z
	y = negate ? m : q.y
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
	p.Y = R * T - p.Y * J`}

var addXYZZ = formula{"AddXYZZ", []param{{"p", xyzz}, {"q", affine}, {"negate", bit}}, `
	m = - q.y
	U = q.x * p.Z
	H = U - p.X
	y = negate ? m : q.y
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
	p.Y = R * T - p.Y * J`}

// addCoZ is Meloni's addition of two points that share their Z.
var addCoZ = formula{"AddCoZ", []param{{"sum", affine}, {"p", jacobian}, {"q", affine}, {"ratio", element}}, `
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
	sum.y = T - p.Y`}

var rescale = formula{"Scale", []param{{"q", affine}, {"s", element}}, `
	D = s * s
	E = s * q.y
	q.x = q.x * D
	q.y = E * D`}

// ladderStep is the step of RFC 7748. The sum does not depend on the order of the
// two registers, so only the input of the doubling is swapped.
var ladderStep = formula{"Step", []param{{"r", ladder}, {"swap", bit}}, `
	A = r.Z2 + r.X2
	D = r.X3 - r.Z3
	C = r.X3 + r.Z3
	DA = D * A
	B = r.X2 - r.Z2
	A = swap ? C : A
	CB = B * C
	AA = A * A
	B = swap ? D : B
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
	r.Z2 = E * F`}

// ladderDouble is the half of ladderStep that doubles.
var ladderDouble = formula{"Double", []param{{"r", ladder}, {"swap", bit}}, `
	X = swap ? r.X3 : r.X2
	Z = swap ? r.Z3 : r.Z2
	A = X + Z
	B = X - Z
	AA = A * A
	BB = B * B
	E = AA - BB
	F = 121666 * E
	r.X2 = BB * AA
	F = BB + F
	r.Z2 = E * F`}

// addNiels is the complete addition of "Twisted Edwards Curves Revisited", for
// a = −1. The entry holds (y + x)/2, (y − x)/2 and dxy.
var addNiels = formula{"AddNiels", []param{{"p", extended}, {"q", niels}, {"negate", bit}}, `
	m = - q.product
	s = negate ? q.difference : q.sum
	d = negate ? q.sum : q.difference
	A = p.Y - p.X
	A = d * A
	B = p.Y + p.X
	t = negate ? m : q.product
	C = t * p.T
	F = p.Z - C
	G = p.Z + C
	B = B * s
	E = B - A
	H = A + B
	p.Z = F * G
	p.Y = G * H
	p.X = F * E
	p.T = E * H`}
