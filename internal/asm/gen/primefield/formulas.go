package primefield

// The formulas of the prime curves, one step a line. A name with a dot, or that
// of an element parameter, is memory; any other is a temporary. A step is one of
//
//	z = x * y      z = x + y      z = x / 2      z = flag ? x : y
//	z = 7 * x      z = x - y      z = - x        z = x * y - u * v      z = x
//
// The order matters for speed: a step should not need the product just before it.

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
	G = p.Y * p.Y
	s = p.X + D
	d = p.X - D
	F = s * d
	V = p.X * G
	h = F / 2
	L = F + h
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
	V = p.X * G
	S = L * L
	p.Z = p.Y * p.Z
	W = V + V
	p.X = S - W
	T = V - p.X
	p.Y = L * T - G * G`}

// addAffine fails if p is O or ±q, and then gives Z = 0. If p was the point added,
// X is 0 as well.
var addAffine = formula{"AddAffine", []param{{"p", jacobian}, {"q", affine}, {"negate", bit}}, `
	D = p.Z * p.Z
	m = - q.y
	y = negate ? m : q.y
	E = y * p.Z
	U = D * q.x
	S = D * E
	H = U - p.X
	R = S - p.Y
	G = H * H
	p.Z = p.Z * H
	V = p.X * G
	J = H * G
	Q = R * R
	W = V + V
	Q = Q - J
	p.X = Q - W
	T = V - p.X
	p.Y = R * T - p.Y * J`}

var addXYZZ = formula{"AddXYZZ", []param{{"p", xyzz}, {"q", affine}, {"negate", bit}}, `
	U = p.Z * q.x
	m = - q.y
	y = negate ? m : q.y
	S = y * p.ZZZ
	H = U - p.X
	R = S - p.Y
	G = H * H
	Q = R * R
	V = p.X * G
	J = H * G
	p.Z = p.Z * G
	W = V + V
	Q = Q - W
	p.X = Q - J
	T = V - p.X
	p.ZZZ = p.ZZZ * J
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
	A = r.X2 + r.Z2
	B = r.X2 - r.Z2
	C = r.X3 + r.Z3
	D = r.X3 - r.Z3
	DA = D * A
	A = swap ? C : A
	CB = C * B
	B = swap ? D : B
	AA = A * A
	BB = B * B
	M = DA - CB
	P = DA + CB
	M = M * M
	E = AA - BB
	r.X3 = P * P
	F = 121666 * E
	r.X2 = AA * BB
	F = F + BB
	r.Z3 = M * r.U
	r.Z2 = E * F`}

// addNiels is the complete addition of "Twisted Edwards Curves Revisited", for
// a = −1. The entry holds (y + x)/2, (y − x)/2 and dxy.
var addNiels = formula{"AddNiels", []param{{"p", extended}, {"q", niels}, {"negate", bit}}, `
	s = negate ? q.difference : q.sum
	d = negate ? q.sum : q.difference
	m = - q.product
	t = negate ? m : q.product
	A = p.Y - p.X
	B = p.Y + p.X
	C = p.T * t
	A = A * d
	B = B * s
	F = p.Z - C
	G = p.Z + C
	E = B - A
	H = B + A
	p.Z = F * G
	p.X = E * F
	p.Y = G * H
	p.T = E * H`}
