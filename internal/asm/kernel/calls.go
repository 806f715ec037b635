package kernel

import "github.com/ecc/ecc/internal/base/nat"

// The types here are how the layers above call a table. Each method stands in
// front of the table's function of the same name, which documents it, and keeps
// the arguments on the stack.

// The compiler charges less for the call of a parameter than for that of a field,
// so going through these lets the methods inline. Hide stays in the methods: under
// the race detector it does not inline, and then neither must they, or their callers
// would lose sight of it and move the arguments to the heap.

func call2[P, Q any](f func(*P, *Q), p *P, q *Q) { f(p, q) }

func call3[T any](f func(z, x, y *T), z, x, y *T) { f(z, x, y) }

func callWith[P, Q, A any](f func(*P, *Q, A), p *P, q *Q, a A) { f(p, q, a) }

func callWith3[P, Q, A, B, C any](f func(*P, *Q, A, B, C), p *P, q *Q, a A, b B, c C) {
	f(p, q, a, b, c)
}

// PrimeCalls calls the kernels of a prime field.
type PrimeCalls struct{ *Prime }

// Mul sets z = x·y.
func (k PrimeCalls) Mul(z, x, y *nat.Nat) { call3(k.Prime.Mul, Hide(z), Hide(x), Hide(y)) }

// Square sets z = x².
func (k PrimeCalls) Square(z, x *nat.Nat) { call2(k.Prime.Square, Hide(z), Hide(x)) }

// Add sets z = x + y.
func (k PrimeCalls) Add(z, x, y *nat.Nat) { call3(k.Prime.Add, Hide(z), Hide(x), Hide(y)) }

// Sub sets z = x − y.
func (k PrimeCalls) Sub(z, x, y *nat.Nat) { call3(k.Prime.Sub, Hide(z), Hide(x), Hide(y)) }

// WeierstrassCalls calls the point formulas of a prime curve.
type WeierstrassCalls struct{ *Weierstrass }

// Double sets p = 2p.
func (k WeierstrassCalls) Double(p *Jacobian) { k.Weierstrass.Double(Hide(p)) }

// AddAffine sets p = p ± q.
func (k WeierstrassCalls) AddAffine(p *Jacobian, q *Entry, negate uint64) {
	callWith(k.Weierstrass.AddAffine, Hide(p), Hide(q), negate)
}

// AddXYZZ sets p = p ± q.
func (k WeierstrassCalls) AddXYZZ(p *XYZZ, q *Entry, negate uint64) {
	callWith(k.Weierstrass.AddXYZZ, Hide(p), Hide(q), negate)
}

// AddAndScan sets p = p ± q, and then q to an entry of the table.
func (k WeierstrassCalls) AddAndScan(p *XYZZ, q *Entry, negate uint64, table *uint64, index int) {
	callWith3(k.Weierstrass.AddAndScan, Hide(p), Hide(q), negate, table, index)
}

// AddCoZ sets sum = p + q.
func (k WeierstrassCalls) AddCoZ(sum *Entry, p *Jacobian, q *Entry, ratio *nat.Nat) {
	k.Weierstrass.AddCoZ(Hide(sum), Hide(p), Hide(q), Hide(ratio))
}

// Scale multiplies x by s² and y by s³.
func (k WeierstrassCalls) Scale(q *Entry, s *nat.Nat) { call2(k.Weierstrass.Scale, Hide(q), Hide(s)) }

// GiveZ sets p = ±q, with another Z.
func (k WeierstrassCalls) GiveZ(p, q, z *Entry, negate uint64) {
	k.Weierstrass.GiveZ(Hide(p), Hide(q), Hide(z), negate)
}

// BeginSum does what precedes the inversion in p = p + q.
func (k WeierstrassCalls) BeginSum(p, q *Entry, product *nat.Nat) {
	callWith(k.Weierstrass.BeginSum, Hide(p), Hide(q), Hide(product))
}

// EndSum does what follows it.
func (k WeierstrassCalls) EndSum(p, q *Entry, product *nat.Nat) {
	callWith(k.Weierstrass.EndSum, Hide(p), Hide(q), Hide(product))
}

// LadderStep takes one step of the ladder.
func (k WeierstrassCalls) LadderStep(l, start *Line, swap, restart uint64) {
	k.Weierstrass.LadderStep(Hide(l), Hide(start), swap, restart)
}

// Curve25519Calls calls the kernels of X25519.
type Curve25519Calls struct{ *Curve25519 }

// Mul sets z = x·y.
func (k Curve25519Calls) Mul(z, x, y *nat.Nat) { call3(k.Curve25519.Mul, Hide(z), Hide(x), Hide(y)) }

// Add sets z = x + y.
func (k Curve25519Calls) Add(z, x, y *nat.Nat) { call3(k.Curve25519.Add, Hide(z), Hide(x), Hide(y)) }

// Sub sets z = x − y.
func (k Curve25519Calls) Sub(z, x, y *nat.Nat) { call3(k.Curve25519.Sub, Hide(z), Hide(x), Hide(y)) }

// Step takes one step of the ladder.
func (k Curve25519Calls) Step(r *Ladder, swap uint64) { k.Curve25519.Step(Hide(r), swap) }

// Step4 is Step on four lanes.
func (k Curve25519Calls) Step4(r *Ladder4, swap uint64) { k.Curve25519.Step4(Hide(r), swap) }

// Double takes half a step of the ladder.
func (k Curve25519Calls) Double(r *Ladder, swap uint64) { k.Curve25519.Double(Hide(r), swap) }

// AddNiels sets p = p ± q.
func (k Curve25519Calls) AddNiels(p *Extended, q *Entry, negate uint64) {
	callWith(k.Curve25519.AddNiels, Hide(p), Hide(q), negate)
}

// Weierstrass4Calls calls the formulas of one point in four lanes.
type Weierstrass4Calls struct{ *Weierstrass4 }

// Mul sets z = x·y in each lane.
func (k Weierstrass4Calls) Mul(z, x, y *Element4) {
	call3(k.Weierstrass4.Mul, Hide(z), Hide(x), Hide(y))
}

// Double sets p = 2p.
func (k Weierstrass4Calls) Double(p *Element4) { k.Weierstrass4.Double(Hide(p)) }

// Add sets p = p ± q.
func (k Weierstrass4Calls) Add(p, q *Element4, negate uint64) {
	callWith(k.Weierstrass4.Add, Hide(p), Hide(q), negate)
}

// Select sets q to an entry of the table.
func (k Weierstrass4Calls) Select(q *Element4, table *[SelectEntries]Element4, index int) {
	callWith(k.Weierstrass4.Select, Hide(q), Hide(table), index)
}

// Curve25519x4Calls calls X25519's step in four lanes of IFMA.
type Curve25519x4Calls struct{ *Curve25519x4 }

// Step takes one step of the ladder.
func (k Curve25519x4Calls) Step(r, input *Element4, swap uint64) {
	callWith(k.Curve25519x4.Step, Hide(r), Hide(input), swap)
}

// Call calls k.
func (k Select8) Call(dst *[8]Entry, rows *uint64, count int, index *[8]uint32) {
	k(Hide(dst), rows, count, Hide(index))
}

// ModularCalls calls the kernels for one modulus.
type ModularCalls struct {
	Path    *Modular
	Width   Width // empty if the modulus's width has no kernels
	Modulus Modulus
}

// Mul sets z to the Montgomery product of x and y.
func (k *ModularCalls) Mul(z, x, y *nat.Nat) { k.Width.Mul(Hide(z), Hide(x), Hide(y), &k.Modulus) }

// Divsteps finds the matrix of the next round.
func (k *ModularCalls) Divsteps(s *Inversion) { k.Path.Divsteps(Hide(s)) }

// Apply multiplies by that matrix.
func (k *ModularCalls) Apply(s *Inversion) { k.Width.Apply(Hide(s), &k.Modulus) }

// BinaryCalls calls the kernels of a binary field. Look in the table for those
// that a path may lack.
type BinaryCalls struct{ Binary }

// Add sets z = x + y.
func (k *BinaryCalls) Add(z, x, y *Element) { call3(k.Binary.Add, Hide(z), Hide(x), Hide(y)) }

// Mul sets z = x·y.
func (k *BinaryCalls) Mul(z, x, y *Element) { call3(k.Binary.Mul, Hide(z), Hide(x), Hide(y)) }

// Square squares x count times.
func (k *BinaryCalls) Square(z, x *Element, count int) {
	callWith(k.Binary.Square, Hide(z), Hide(x), count)
}

// Transform multiplies x by a matrix.
func (k *BinaryCalls) Transform(z, x *Element, rows *uint64) {
	callWith(k.Binary.Transform, Hide(z), Hide(x), rows)
}

// Lookup sets z to a point of the table.
func (k *BinaryCalls) Lookup(z *Affine, table *uint64, count, index, negate int) {
	callWith3(k.Binary.Lookup, Hide(z), Hide(table), count, index, negate)
}

// LadderStep takes one step of the ladder.
func (k *BinaryCalls) LadderStep(r *BinaryLadder, swap int) { k.Binary.LadderStep(Hide(r), swap) }

// AddAffine sets p = p + q.
func (k *BinaryCalls) AddAffine(p *Projective, q *Affine) {
	call2(k.Binary.AddAffine, Hide(p), Hide(q))
}

// AddAffinePair is AddAffine in two lanes.
func (k *BinaryCalls) AddAffinePair(p *[2]Projective, q *[2]Affine) {
	call2(k.Binary.AddAffinePair, Hide(p), Hide(q))
}

// FrobeniusPair squares each coordinate of two points.
func (k *BinaryCalls) FrobeniusPair(p *[2]Projective) { k.Binary.FrobeniusPair(Hide(p)) }

// AddProjectivePair sets p = p + q in two lanes.
func (k *BinaryCalls) AddProjectivePair(p, q *[2]Projective) {
	call2(k.Binary.AddProjectivePair, Hide(p), Hide(q))
}

// DoublePair sets p = 2p in two lanes.
func (k *BinaryCalls) DoublePair(p *[2]Projective, a *[2]Element) {
	call2(k.Binary.DoublePair, Hide(p), Hide(a))
}
