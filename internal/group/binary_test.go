package group

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/ecc/ecc/comb"
	"github.com/ecc/ecc/internal/asm/binaries"
	"github.com/ecc/ecc/internal/asm/kernel"
	"github.com/ecc/ecc/internal/curvetest/property"
	"github.com/ecc/ecc/internal/gf2m"
	"github.com/ecc/ecc/internal/nat"
	"github.com/ecc/ecc/internal/oracle"
)

type binarySubject struct {
	*binaryGroup
	kernels []*kernel.Binary // of every path, the one in use first
	slow    oracle.BinaryCurve
	g       oracle.Point
	n       *big.Int
}

func newBinarySubject(c *Curve, kernels []*kernel.Binary) binarySubject {
	return binarySubject{
		c.arithmetic().(*binaryGroup), kernels,
		oracle.BinaryCurve{Field: oracle.BinaryField{P: oracle.Int(c.P)}, A: oracle.Int(c.A), B: oracle.Int(c.B)},
		oracle.Point{X: oracle.Int(c.Gx), Y: oracle.Int(c.Gy)}, oracle.Int(c.N),
	}
}

func eachBinaryGroup(t *testing.T, test func(*testing.T, binarySubject)) {
	t.Helper()
	for _, c := range Named() {
		if !c.Binary || testing.Short() && c != &B163 && c != &K233 {
			continue
		}
		all := binaries.Paths()
		i := slices.IndexFunc(all, func(paths []*kernel.Binary) bool { return paths[0].Degree == c.FieldBits })
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			test(t, newBinarySubject(c, all[i]))
		})
	}
}

// variants returns the group under each multiplier.
func (g *binaryGroup) variants() []Group {
	return []Group{g, &binaryChoice{binaryGroup: g, multiplier: Ladder}, &binaryChoice{binaryGroup: g, multiplier: Comb4}}
}

// A multiple is k·G, as the oracle has it.
type multiple struct {
	k *big.Int
	p oracle.Point
}

func (s binarySubject) opposite(m multiple) multiple {
	k := new(big.Int).Neg(m.k)
	return multiple{k.Mod(k, s.n), s.slow.Negate(m.p)}
}

func (s binarySubject) sum(a, b multiple) multiple {
	k := new(big.Int).Add(a.k, b.k)
	return multiple{k.Mod(k, s.n), s.slow.Add(a.p, b.p)}
}

// agree requires every way to multiply G to give the oracle's point.
func (s binarySubject) agree(t *testing.T, groups []Group, m multiple) {
	t.Helper()
	k, generator, want := oracle.Nat(m.k), s.curve.Generator(), fromOracle(m.p)
	blind := k
	blind.Truncate(s.curve.FieldBits - 1)
	blind[0] |= 5
	for i, g := range groups {
		if g.BaseMult(k, blind) != want || i != 1 && g.Mult(generator, k, blind) != want || // The ladder has no table.
			i == 0 && m.k.Sign() != 0 && g.MultX(generator, k, blind) != want.X {
			t.Fatalf("multiplier %d is wrong for k = %x", i, m.k)
		}
	}
}

// edgeMultiples returns 0 to 64, the powers of two at which the combs' teeth
// and blocks begin with their neighbours, a random scalar, and their opposites.
func (s binarySubject) edgeMultiples() (list []multiple) {
	one, last := multiple{big.NewInt(1), s.g}, multiple{k: new(big.Int)}
	for range 65 {
		list, last = append(list, last), s.sum(last, one)
	}
	bits, shape := s.curve.OrderBits, s.baseTable().shape
	lane, small := shape.Blocks/2*shape.Teeth*shape.Spacing(bits), smallShape.Spacing(bits)
	r := rand.New(rand.NewPCG(1, 2))
	for i, power := 0, one; i < bits; i, power = i+1, s.sum(power, power) {
		if *exhaustive || i%64 == 0 || i%small == 0 || i == lane || i == lane+1 || i == bits-1 {
			list = append(list, power, s.sum(power, s.opposite(one)))
		}
		if r.IntN(8) == 0 {
			last = s.sum(last, power)
		}
	}
	list = append(list, last)
	for _, m := range list {
		list = append(list, s.opposite(m))
	}
	return list
}

func TestBinaryEdgeScalars(t *testing.T) {
	eachBinaryGroup(t, func(t *testing.T, s binarySubject) {
		edges := s.edgeMultiples()
		for path, kernels := range s.kernels {
			groups := newBinary(s.curve, kernels).variants()
			for i, m := range edges {
				// The slower paths differ only in their kernels, which package gf2m tests closely.
				essential := m.k.Sign() == 0 || i == len(edges)/2+1 || i == len(edges)-1
				if *exhaustive || essential || path == 0 && (i%16 == 0 || !testing.Short() && (kernels.Path != "go" || s.curve == &B163)) {
					s.agree(t, groups, m)
				}
			}
		}
		if !*exhaustive {
			edges = []multiple{edges[0], edges[1], edges[len(edges)/2+1], edges[len(edges)-1]}
		}
		for _, m := range edges {
			for _, g := range s.variants() {
				require.Equal(t, fromOracle(m.p), g.MultVarTime(s.curve.Generator(), oracle.Nat(m.k)))
			}
		}
	})
}

// The table's lanes hold the digits below 2^h and those above. If bit h of n is
// set, one scalar makes their sums equal: n less twice n's lower bits.
func TestBinaryLanesCollide(t *testing.T) {
	if testing.Short() {
		t.Skip("the curves of the short tests have none")
	}
	var collisions atomic.Int32
	t.Cleanup(func() { require.Positive(t, collisions.Load()) })
	eachBinaryGroup(t, func(t *testing.T, s binarySubject) {
		shape := s.baseTable().shape
		h := shape.Blocks / 2 * shape.Teeth * shape.Spacing(s.curve.OrderBits)
		if s.n.Bit(h) == 1 {
			collisions.Add(1)
			low := new(big.Int).Mod(s.n, oracle.Power(h, 0))
			low.Lsh(low, 1)
			s.agree(t, s.variants(), s.opposite(multiple{low, s.slow.Mult(s.g, low)}))
		}
	})
}

// Comb-4's last addition doubles if k = n − 2e, where −e is its entry. Not every
// order has such a k.
func TestBinaryCombCollisions(t *testing.T) {
	if testing.Short() {
		t.Skip("the curves of the short tests have none")
	}
	for _, c := range []*Curve{&B283, &K283} {
		s, collisions := newBinarySubject(c, nil), 0
		for index := range smallEntries {
			twice := new(big.Int)
			for tooth := range smallTeeth {
				sign := big.NewInt(int64((index|smallEntries)>>tooth&1*2 - 1))
				twice.Add(twice, sign.Lsh(sign, uint(tooth*smallShape.Spacing(c.OrderBits)+1)))
			}
			var last [2]int
			k := new(big.Int).Sub(s.n, twice)
			require.NoError(t, comb.Run(k.Bytes(), c.OrderBits, smallShape, func() {}, func(_, index, negate int) {
				last = [2]int{index, negate}
			}))
			if last == [2]int{index, 1} {
				collisions++
				s.agree(t, s.variants(), s.opposite(multiple{twice, s.slow.Mult(s.g, twice)}))
			}
		}
		require.Positive(t, collisions, c.Name)
	}
}

func TestBinaryAdd(t *testing.T) {
	eachBinaryGroup(t, func(t *testing.T, s binarySubject) {
		twice := s.slow.Add(s.g, s.g)
		points := []oracle.Point{{}, s.g, s.slow.Negate(s.g), twice, s.slow.Negate(twice)}
		for _, p := range points {
			for _, q := range points {
				want := fromOracle(s.slow.Add(p, q))
				u, v := fromOracle(p), fromOracle(q)
				require.Equal(t, want, s.Add(u, v))
				sum, term := s.lift(&u), s.lift(&v)
				s.addVarTime(&sum, &term)
				require.Equal(t, want, s.affine(&sum))
			}
		}
	})
}

func TestBinaryGroupLaws(t *testing.T) {
	curves := slices.DeleteFunc(Named(), func(c *Curve) bool { return !c.Binary || testing.Short() && c != &K163 })
	property.Check(t, func(t *rapid.T) {
		c := curves[rapid.IntRange(0, len(curves)-1).Draw(t, "curve")]
		var a, b, sum, product nat.Nat
		c.Order().ReduceBytes(&a, rapid.SliceOfN(rapid.Byte(), 80, 80).Draw(t, "a"))
		c.Order().ReduceBytes(&b, rapid.SliceOfN(rapid.Byte(), 80, 80).Draw(t, "b"))
		c.Order().Add(&sum, &a, &b)
		c.Order().Mul(&product, &a, &b)
		p, q := c.BaseMult(&a), c.BaseMult(&b)
		require.Equal(t, c.BaseMult(&sum), c.Add(&p, &q))
		require.Equal(t, c.BaseMult(&product), c.Mult(&p, &b))
		if p.Inf == 0 {
			parsed, err := c.ParsePoint(c.AppendCompressed(nil, &p))
			require.NoError(t, err)
			require.Equal(t, p, parsed)
		}
	})
}

func TestBinaryVerification(t *testing.T) {
	eachBinaryGroup(t, func(t *testing.T, s binarySubject) {
		// Q = 3G, so u1·G and u2·Q are equal for u1 = 3·u2, and opposite for u1 = −3·u2.
		q := fromOracle(s.slow.Mult(s.g, big.NewInt(3)))
		for i, g := range s.variants() {
			table := g.Precompute(q)
			require.Equal(t, fromOracle(s.slow.Mult(s.g, big.NewInt(15))), table.Mult(nat.Nat{5}, nat.Nat{7}))
			require.Equal(t, table.Mult(nat.Nat{5}, nat.Nat{9}).X, g.MultX(q, nat.Nat{5}, nat.Nat{7}))
			if Multiplier(i) == Comb4 {
				continue // It verifies as Ladder does.
			}
			for _, u := range [][2]int64{{6, 2}, {-6, 2}, {0, 1}, {1, 0}, {0, 0}, {-9, -1}} {
				scalar := func(x int64) nat.Nat { return oracle.Nat(new(big.Int).Mod(big.NewInt(x), s.n)) }
				u1, u2 := scalar(u[0]), scalar(u[1])
				sum := fromOracle(s.slow.Mult(s.g, new(big.Int).Abs(big.NewInt(u[0]+3*u[1]))))
				r := oracle.Nat(new(big.Int).Mod(oracle.Int(sum.X), s.n))
				require.Equal(t, sum.Inf == 0, g.HasXVarTime(q, u1, u2, r), "%d", u)
				require.Equal(t, sum.Inf == 0, table.HasXVarTime(u1, u2, r), "%d", u)
				r[0] ^= 1
				require.False(t, g.HasXVarTime(q, u1, u2, r) || table.HasXVarTime(u1, u2, r), "%d", u)
			}
		}
	})
}

func TestBinaryBlindIsUsed(t *testing.T) {
	eachBinaryGroup(t, func(t *testing.T, s binarySubject) {
		generator, k := s.curve.Generator(), nat.Nat{12345}
		small := (&binaryChoice{binaryGroup: s.binaryGroup, multiplier: Comb4}).Precompute(generator).(*choiceTable)
		for i, multiply := range []func(q *gf2m.Projective, k, blind *nat.Nat){
			s.baseTable().multiply, small.combMultiply,
			func(q *gf2m.Projective, k, blind *nat.Nat) { s.multiply(q, &generator, k, blind) },
		} {
			var p, q gf2m.Projective
			multiply(&p, &k, &nat.Nat{3})
			multiply(&q, &k, &nat.Nat{5})
			require.Zero(t, s.field.Equal(&p.Z, &q.Z), "multiplier %d", i)
		}
	})
}

// Equal points do not show which multiplier ran, so count the kernels' calls.
func TestBinaryChoiceRuns(t *testing.T) {
	var steps, lookups int
	counting := *binaries.Paths()[0][0]
	plain := gf2m.New(&counting)
	counting.LadderStep = func(r *gf2m.BinaryLadder, swap int) {
		steps++
		plain.LadderStep(r, swap)
	}
	counting.Lookup = func(_ *gf2m.Affine, _ *uint64, _, _, _ int) { lookups++ }
	k, blind, p := nat.Nat{77}, nat.Nat{3}, K163.Generator()
	for m, want := range map[Multiplier][2]int{Ladder: {163, 0}, Comb4: {0, 41}} {
		g := (&Curve{newGroup: func(*Curve) Group { return newBinary(&K163, &counting) }}).withBinary(m)
		for i, multiply := range []func(){
			func() { g.BaseMult(k, blind) }, func() { g.Mult(p, k, blind) },
			func() { g.MultX(p, k, blind) }, func() { g.Precompute(p).Mult(k, blind) },
		} {
			steps, lookups = 0, 0
			multiply()
			require.Equal(t, want, [2]int{steps, lookups}, "multiplier %d, call %d", m, i)
		}
	}
}

func TestBinaryArithmeticDoesNotAllocate(t *testing.T) {
	for _, c := range []*Curve{&B163, &K233} {
		k, p := nat.Nat{77}, c.Generator()
		for _, g := range c.arithmetic().(*binaryGroup).variants() {
			table := g.Precompute(p)
			require.Zero(t, testing.AllocsPerRun(10, func() {
				g.Add(g.BaseMult(k, k), g.Mult(p, k, k))
				g.HasXVarTime(table.Mult(k, k), k, k, g.MultX(p, k, k))
				y, _ := g.Decompress(p.X, g.CompressionBit(p))
				_ = g.Check(p.X, y)
			}))
		}
	}
}

// tinyBinary is y² + xy = x³ + 23 over GF(2^17), which has 4·32831 points.
var tinyBinary = sync.OnceValue(func() binarySubject {
	const modulus = 1<<17 | 1<<3 | 1
	mul := func(z, x, y *kernel.Element) {
		product, _ := kernel.Clmul(x[0], y[0])
		for high := product >> 17; high != 0; high = product >> 17 {
			product ^= high<<17 ^ high<<3 ^ high
		}
		z[0] = product
	}
	kernels := &kernel.Binary{Degree: 17, Tail: []int{3, 0}, Mul: mul, Square: func(z, x *kernel.Element, count int) {
		for ; count > 0; count, x = count-1, z {
			mul(z, x, x)
		}
	}}
	c := &Curve{
		Spec: Spec{Cofactor: 4, FieldBits: 17, OrderBits: 16, Domain: Domain{
			Binary: true, P: nat.Nat{modulus}, B: nat.Nat{23}, Gx: nat.Nat{0x1e838}, Gy: nat.Nat{0x1d878}, N: nat.Nat{32831},
		}},
		newGroup: func(c *Curve) Group { return newBinary(c, kernels) },
	}
	return newBinarySubject(c, nil)
})

func TestBinaryEveryScalarOfATinyCurve(t *testing.T) {
	t.Parallel()
	s := tinyBinary()
	groups, step := s.variants(), big.NewInt(1)
	if testing.Short() {
		step.SetInt64(257)
	}
	stride := multiple{step, s.slow.Mult(s.g, step)}
	require.Equal(t, oracle.Point{}, s.slow.Mult(s.g, s.n))
	for m, i := (multiple{k: new(big.Int)}), int64(0); i < s.n.Int64(); m, i = s.sum(m, stride), i+step.Int64() {
		k, want := oracle.Nat(m.k), fromOracle(m.p)
		for multiplier, g := range groups {
			if g.BaseMult(k, nat.Nat{uint64(i) | 1}) != want {
				t.Fatalf("multiplier %d is wrong for k = %d", multiplier, i)
			}
		}
		if r := (nat.Nat{want.X[0] % s.n.Uint64()}); i%16 == 1 && !groups[1].HasXVarTime(s.curve.Generator(), nat.Nat{1}, nat.Nat{k[0] - 1}, r) {
			t.Fatalf("wNAF is wrong for k = %d", i)
		}
	}
}
