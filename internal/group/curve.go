package group

import (
	"crypto/sha3"
	"crypto/subtle"
	"sync"

	"github.com/ecc/ecc/internal/base/ct"
	"github.com/ecc/ecc/internal/base/nat"
	"github.com/ecc/ecc/internal/base/secret"
	"github.com/ecc/ecc/internal/gfp"
)

// A Domain is a curve's identity. A prime curve is y² = x³ + Ax + B modulo P.
// A binary curve is y² + xy = x³ + Ax² + B, and P is its field polynomial.
type Domain struct {
	Binary             bool
	P, A, B, Gx, Gy, N nat.Nat
}

// A Spec is all that is public about a curve. It never changes.
type Spec struct {
	Domain
	Name      string
	Aliases   []string // SECG, OpenSSL and Java names
	OID       []int    // nil for a custom curve
	Cofactor  uint64
	FieldBits int
	OrderBits int
}

// FieldSize returns the length of a coordinate in bytes.
func (s *Spec) FieldSize() int { return (s.FieldBits + 7) / 8 }

// ScalarSize returns the length of a scalar in bytes.
func (s *Spec) ScalarSize() int { return (s.OrderBits + 7) / 8 }

// Generator returns the base point.
func (s *Spec) Generator() Point { return Point{X: s.Gx, Y: s.Gy} }

// A Curve is a Spec with arithmetic, which it sets up on first use. Named curves
// are static variables, so that the linker drops the ones that a program never
// mentions. Every method but Valid needs a valid curve.
type Curve struct {
	Spec

	NewGroup func(*Curve) Group // may call Order, and no other lazy method
	NewOrder func(*nat.Nat) *gfp.Modulus
	Lanes    LaneSource // or nil

	// These are set only where Curve.With chose other algorithms than the default.
	Default *Curve
	Choice  string // names the backend and the multiplier

	group Lazy[Group]
	order Lazy[*gfp.Modulus]
	id    Lazy[[32]byte]
	lanes Lazy[LaneBatcher]
}

// Lazy holds a value that is computed on first use.
type Lazy[T any] struct {
	once  sync.Once
	value T
}

// Get returns the value, which its first call computes.
func (l *Lazy[T]) Get(compute func() T) T {
	l.once.Do(func() { l.value = compute() })
	return l.value
}

// Valid reports whether c is neither nil nor the zero value.
func (c *Curve) Valid() bool { return c != nil && c.NewGroup != nil }

// Equal reports whether two curves have the same domain.
func (c *Curve) Equal(other *Curve) bool { return c == other || c.Domain == other.Domain }

// Order returns the arithmetic of scalars.
func (c *Curve) Order() *gfp.Modulus {
	return c.order.Get(func() *gfp.Modulus { return c.NewOrder(&c.N) })
}

// OrderCell returns the place where c keeps the result of Order, for reading only.
func (c *Curve) OrderCell() **gfp.Modulus {
	c.Order()
	return &c.order.value
}

// ID returns a hash of the domain, which keeps the nonces of two curves apart.
func (c *Curve) ID() [32]byte {
	return c.id.Get(func() [32]byte {
		domain := []byte{0}
		if c.Binary {
			domain[0] = 1
		}
		for _, x := range []*nat.Nat{&c.P, &c.A, &c.B, &c.Gx, &c.Gy, &c.N} {
			domain = x.Append(domain, nat.Bytes)
		}
		return sha3.Sum256(domain)
	})
}

// Arithmetic returns the group, which the first call sets up.
func (c *Curve) Arithmetic() Group { return c.group.Get(func() Group { return c.NewGroup(c) }) }

// RandomScalar returns a uniform secret scalar from 1 to n − 1.
func (c *Curve) RandomScalar() nat.Nat {
	// Some orders are just above a power of two, so half the draws are rejected.
	for {
		k := random(c.OrderBits)
		if ct.Declassify(k.Less(&c.N) &^ k.IsZero()) {
			return k
		}
	}
}

func random(bits int) (x nat.Nat) {
	var buf [nat.Bytes]byte
	b := buf[:(bits+7)/8]
	secret.Random(b)
	x.SetBytes(b).Truncate(bits)
	return x
}

// makeBlind turns a random number into a blind. Being odd and a bit shorter than the
// field, it is nonzero and reduced without a test.
func (c *Curve) makeBlind(x *nat.Nat) {
	x.Truncate(c.FieldBits - 1)
	x[0] |= 1
}

// secretly runs one secret multiplication, with a fresh blind and with the
// CPU's data-independent timing on.
func (c *Curve) secretly(multiply func(blind nat.Nat)) {
	blind := random(c.FieldBits - 1)
	c.makeBlind(&blind)
	subtle.WithDataIndependentTiming(func() { multiply(blind) })
}

// BaseMult returns k·G for a secret k < n. The result is still secret.
func (c *Curve) BaseMult(k *nat.Nat) (q Point) {
	g := c.Arithmetic()
	c.secretly(func(blind nat.Nat) { q = g.BaseMult(*k, blind) })
	return q
}

// Mult returns k·p for a secret k < n and any point, which may be secret too.
func (c *Curve) Mult(p *Point, k *nat.Nat) (q Point) {
	// k·O is computed as 0·G.
	var finite Point
	var scalar nat.Nat
	finite.X.Select(p.Inf, &c.Gx, &p.X, nat.Limbs)
	finite.Y.Select(p.Inf, &c.Gy, &p.Y, nat.Limbs)
	scalar.Select(p.Inf, &scalar, k, nat.Limbs)
	g := c.Arithmetic()
	c.secretly(func(blind nat.Nat) { q = g.Mult(finite, scalar, blind) })
	return q
}

// Add returns p + q.
func (c *Curve) Add(p, q *Point) Point { return c.Arithmetic().Add(*p, *q) }

// Negate returns −p.
func (c *Curve) Negate(p *Point) Point {
	q := *p
	if c.Binary {
		q.Y.Xor(&p.X, &p.Y, nat.Limbs)
		return q
	}
	// Only O has y = 0, since the order is odd.
	q.Y.Sub(&c.P, &p.Y, nat.Limbs)
	q.Y.Select(p.Inf, &p.Y, &q.Y, nat.Limbs)
	return q
}

// OddScalar writes to buf whichever of k and n − k is odd, as the zero-free
// multipliers need, and returns 1 with the latter: the product is then negated.
func (c *Curve) OddScalar(buf *[nat.Bytes]byte, k *nat.Nat) (odd []byte, negated uint64) {
	var chosen nat.Nat
	limbs := (c.OrderBits + 63) / 64
	negated = ^k[0] & 1
	chosen.Sub(&c.N, k, limbs)
	chosen.Select(negated, &chosen, k, limbs)
	return chosen.FillBytes(buf[:c.ScalarSize()]), negated
}
