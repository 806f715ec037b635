package kernel

import "github.com/ecc/ecc/internal/base/nat"

// Prime is the arithmetic of one prime field on one CPU path.
//
// An element x is held as x·R mod P, fully reduced, where R is a power of two
// or 1. Kernels touch only the low Limbs limbs, and arguments may alias.
type Prime struct {
	Path  string
	Limbs int
	P     nat.Nat
	R     nat.Nat // the element 1
	RR    nat.Nat // R² mod P: a product with it converts into the field, one with 1 converts back

	Mul, Add, Sub func(z, x, y *nat.Nat)
	Square        func(z, x *nat.Nat)
}

// IsMinus3 reports whether a public element is −3.
func (k *Prime) IsMinus3(x *nat.Nat) bool {
	sum := *x
	for range 3 {
		k.Add(&sum, &sum, &k.R)
	}
	return sum == nat.Nat{}
}

// A Jacobian is the point (X/Z², Y/Z³), or O if Z is 0.
type Jacobian struct{ X, Y, Z nat.Nat }

// An XYZZ is a Jacobian point that keeps Z² in Z and Z³ in ZZZ. It adds with one
// squaring less.
type XYZZ struct {
	Jacobian
	ZZZ nat.Nat
}

// An Entry is a table's view of a point: its coordinates, one after the other,
// with no gaps. Those of the widest field fill it.
type Entry [2 * nat.Limbs]uint64

// A Line is the state of the Montgomery ladder on a short Weierstrass curve.
//
// After the leading bits j of the scalar, the points P, j·P and −(j+1)·P sum to
// O, so they lie on one line. Call the last two R and Q, where R is the one to
// double next. The state is that line, in Jacobian coordinates with a common Z.
type Line struct {
	R, Q nat.Nat // (x of R − x of P)·Z², and the same for Q
	M    nat.Nat // the slope·Z
	Y    nat.Nat // 2·(y of P)·Z³
	Z    nat.Nat
}

// ScanEntries is the number of entries that Weierstrass.AddAndScan reads.
const ScanEntries = 64

// Weierstrass is the arithmetic of one prime curve on one CPU path.
type Weierstrass struct {
	Prime
	*Model

	// Double sets p = 2p, for any p.
	Double func(p *Jacobian)
	// AddAffine sets p = p + q, or p − q if negate is 1. It fails if p is O or
	// ±q, and then gives Z = 0; a finite p that was the point added gives X = 0 too.
	AddAffine func(p *Jacobian, q *Entry, negate uint64)
	// AddXYZZ is AddAffine for a p that is neither O nor ±q.
	AddXYZZ func(p *XYZZ, q *Entry, negate uint64)
	// AddAndScan is AddXYZZ, after which q is entry index of a table of ScanEntries
	// entries of eight words. It needs AVX2, and is nil on most paths.
	AddAndScan func(p *XYZZ, q *Entry, negate uint64, table *uint64, index int)
	// AddCoZ sets sum = p + q for finite points with distinct x, where q is
	// Jacobian with the Z of p. That Z grows by ratio and is the sum's too.
	AddCoZ func(sum *Entry, p *Jacobian, q *Entry, ratio *nat.Nat)
	// Scale multiplies x by s² and y by s³.
	Scale func(q *Entry, s *nat.Nat)
	// GiveZ sets p to q, or −q if negate is 1, with the Z whose square and cube are in z.
	GiveZ func(p, q, z *Entry, negate uint64)
	// BeginSum and EndSum set p = p + q for finite points with one Z and distinct x, and destroy
	// q. The sum has that Z too. Call BeginSum on any number of pairs with a product that
	// starts as 1, invert the product, and call EndSum on the pairs in reverse.
	BeginSum, EndSum func(p, q *Entry, product *nat.Nat)
	// LadderStep exchanges R and Q if swap is 1, and sets Q = Q − R and R = 2R; but if
	// restart is 1, it sets l = start. It fails exactly when Z becomes 0, and Z then
	// stays 0. It is nil in the tuned tables, so that only Curve.With links it.
	LadderStep func(l, start *Line, swap, restart uint64)
}

// A Model is the curve y² = x³ + Ax + B that the formulas run on. It is
// isomorphic to the user's. On a tuned field it has A = 0 or A = −3.
type Model struct {
	A, B         nat.Nat
	ToX, ToY     nat.Nat // products with these take plain coordinates to the model
	FromX, FromY nat.Nat // and these bring them back
	RRR          nat.Nat // R³ mod P, which makes an element's plain inverse an element

	Endomorphism *Endomorphism // nil unless A = 0
}

// An Endomorphism is the map (x, y) → (βx, y), which multiplies by some λ.
//
// The generator checks that no pair below 2^(Bits−4), other than (0, 0), has
// a + bλ ≡ 0. Windows of 5 bits keep both sums below that until the last window,
// and each addition leaves one of them odd, so no earlier one is exceptional.
type Endomorphism struct {
	Beta nat.Nat
	Bits int // the length of a half of a scalar
	// Basis holds two short pairs (a, b) with a + bλ ≡ 0 mod n, in two's complement
	// of the order's width. (k, 0) is about Σ Basis[i]·k·Rounding[i] / 2^(width+64).
	Basis    [2][2]nat.Nat
	Rounding [2]nat.Nat
}

// A Ladder is the state of X25519: the input U, and two projective registers.
type Ladder struct{ U, X2, Z2, X3, Z3 nat.Nat }

// A Quad is four elements modulo 2^255 − 19, each in ten limbs that are 26 and 25 bits
// apart in turn. A limb may pass that width by less than 2^20.
type Quad [5][8]uint32

// A Ladder4 is a Ladder in lanes. Registers is (X2, Z2, X3, Z3), and Input is (0, 0, 1, U).
type Ladder4 struct{ Registers, Input Quad }

// An Extended is the Edwards point (X/Z, Y/Z), with T = XY/Z.
type Extended struct{ X, Y, Z, T nat.Nat }

// Curve25519 is the arithmetic of X25519 on one CPU path. Elements have four
// limbs and are plain, but only reduced to below 2^255 + 2^64.
type Curve25519 struct {
	Path string

	Mul, Add, Sub func(z, x, y *nat.Nat)
	Square        func(z, x *nat.Nat)
	// Step is the step that package ladder asks for.
	Step func(r *Ladder, swap uint64)
	// Step4 is Step on four lanes. It is nil on most paths.
	Step4 func(r *Ladder4, swap uint64)
	// Double is Step for when only the first register matters afterwards.
	Double func(r *Ladder, swap uint64)
	// AddNiels sets p = p + q, or p − q if negate is 1, for any two points. The
	// entry holds (y + x)/2, (y − x)/2 and dxy.
	AddNiels func(p *Extended, q *Entry, negate uint64)
}
