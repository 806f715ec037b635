package binaryfield

// A formula is straight-line code over field elements, in Go's syntax, with +,
// *, sq and choose(bit, if set, if clear). The fields of its parameters are its
// inputs and outputs, and it may not read one after writing it.
type formula struct {
	name, doc string
	params    []parameter
	body      string
}

type parameter struct{ name, typ string }

// layouts gives the elements in each of package kernel's types.
var layouts = map[string][]string{
	"Projective":   {"X", "L", "Z"},
	"Affine":       {"X", "L"},
	"BinaryLadder": {"X1", "Z1", "X2", "Z2", "X", "Y", "C"},
}

// The ladder is that of López and Dahab, "Fast multiplication on elliptic curves
// over GF(2^m) without precomputation". The two sides of a line are independent
// and alike, so a machine with two lanes does both at once.
var ladderStep = formula{
	name:   "ladderStep",
	doc:    "exchanges the registers if swap is 1, adds the first to the second, and doubles the first.",
	params: []parameter{{"r", "BinaryLadder"}, {"swap", "int"}},
	body: `
		t0, t1 = r.X1*r.Z2, r.Z1*r.X2
		X = choose(swap, r.X2, r.X1)
		Z = choose(swap, r.Z2, r.Z1)
		d0, d1 = r.C*Z, X*Z
		s0, s1 = sq(X + d0), sq(t0 + t1)
		e0, e1 = t0*t1, r.X*s1
		r.X1, r.Z1 = sq(s0), sq(d1)
		r.X2 = e0 + e1
		r.Z2 = s1`,
}

var ladderResult = formula{
	name:   "LadderResult",
	doc:    "sets p to the point in the first register. It is wrong if the second holds O.",
	params: []parameter{{"p", "Projective"}, {"r", "BinaryLadder"}},
	body: `
		xZ2 = r.X*r.Z2
		W = xZ2*r.Z1
		U = r.X1 + r.X*r.Z1
		N = U*(r.X2 + xZ2) + (sq(r.X) + r.Y)*r.Z1*r.Z2
		X = sq(r.X1)*xZ2
		p.L = X + U*N + r.Y*W*r.Z1
		p.X = X
		p.Z = W*r.X1`,
}

// The rest are from Oliveira, López, Aranha and Rodríguez-Henríquez, "Lambda
// coordinates for binary elliptic curves".
var addAffine = formula{
	name:   "addAffine",
	doc:    "sets p = p + q, for a finite p other than q.",
	params: []parameter{{"p", "Projective"}, {"q", "Affine"}},
	body: `
		T = q.X*p.Z
		A = p.L + q.L*p.Z
		B = sq(p.X + T)
		AT = A*T
		AX = A*p.X
		AB = A*B
		p.X = AT*AX
		p.L = sq(AT + B) + AB*(p.L + p.Z)
		p.Z = AB*p.Z`,
}

var addProjective = formula{
	name:   "AddProjective",
	doc:    "sets p = p + q, for finite points. Equal points give X = Z = 0, and opposite ones only Z = 0.",
	params: []parameter{{"p", "Projective"}, {"q", "Projective"}},
	body: `
		S = p.X*q.Z
		T = q.X*p.Z
		A = p.L*q.Z + q.L*p.Z
		B = sq(S + T)
		AT = A*T
		AB = A*B*q.Z
		p.X = AT*(A*S)
		p.L = sq(AT + B) + AB*(p.L + p.Z)
		p.Z = AB*p.Z`,
}

var double = formula{
	name:   "Double",
	doc:    "sets p = 2p on the curve with the coefficient a. Z = 0 stays so.",
	params: []parameter{{"p", "Projective"}, {"a", "Element"}},
	body: `
		LZ = p.L*p.Z
		ZZ = sq(p.Z)
		T = sq(p.L) + LZ + a*ZZ
		X = sq(T)
		Z = T*ZZ
		p.L = sq(p.X*p.Z) + T*LZ + X + Z
		p.X = X
		p.Z = Z`,
}

// frobenius is only worth a kernel, which spares five calls in six.
var frobenius = formula{
	name:   "frobenius",
	doc:    "squares each coordinate of p.",
	params: []parameter{{"p", "Projective"}},
	body: `
		p.Z = sq(p.Z)
		p.X = sq(p.X)
		p.L = sq(p.L)`,
}

var formulas = []formula{ladderStep, ladderResult, addAffine, addProjective, double, frobenius}
