package lanes_test

import (
	"flag"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecc/ecc/curves"
	"github.com/ecc/ecc/internal/asm/kernel"
	"github.com/ecc/ecc/internal/base/cpu"
	"github.com/ecc/ecc/internal/base/nat"
	"github.com/ecc/ecc/internal/checks/curvetest"
	"github.com/ecc/ecc/internal/checks/lanetest"
	"github.com/ecc/ecc/internal/checks/oracle"
	"github.com/ecc/ecc/internal/checks/tree"
	"github.com/ecc/ecc/internal/group"
	"github.com/ecc/ecc/internal/group/lanes"
	"github.com/ecc/ecc/internal/group/named"
	"github.com/ecc/ecc/internal/protocol/bridge"
)

var exhaustive = flag.Bool("exhaustive", false, "run every curve in the interpreter, and at every size")

// A subject is a curve in lanes, on one path.
type subject struct {
	lanetest.Prime
	*rand.Rand
	k    *kernel.Weierstrass8
	b    group.Batcher
	n, p *big.Int
}

func newSubject(c lanetest.Prime, k *kernel.Weierstrass8) subject {
	return subject{c, rand.New(rand.NewPCG(1, 2)), k, lanes.New(c.Curve, k), oracle.Int(c.N), oracle.Int(c.P)}
}

// each runs a test on the fastest path of the first few curves, and of all if that is
// the assembly or the run is exhaustive. With -short it takes one.
func each(t *testing.T, curves int, test func(*testing.T, subject)) {
	t.Helper()
	for i, c := range lanetest.Primes() {
		if i == 0 || !testing.Short() && (i < curves || *exhaustive || len(c.Paths) > 1) {
			t.Run(c.Name+"/"+c.Paths[0].Path, func(t *testing.T) {
				t.Parallel()
				test(t, newSubject(c, c.Paths[0]))
			})
		}
	}
}

const all = 5

func (s subject) scalar() nat.Nat {
	return oracle.Nat(oracle.Offset(oracle.Random(s.Rand, oracle.Offset(s.n, -1)), 1))
}

func (s subject) point() group.Point {
	k := s.scalar()
	return s.BaseMult(&k)
}

// A product is an item, with the results of the single calls.
type product struct {
	group.Product
	ofBase group.Point
	x      nat.Nat
}

func (s subject) product(p group.Point, k nat.Nat) product {
	blind := oracle.Nat(oracle.Random(s.Rand, oracle.Power(s.FieldBits-1, 0)))
	blind[0] |= 1
	return product{group.Product{P: p, K: k, Blind: blind}, s.BaseMult(&k), s.Mult(&p, &k).X}
}

func (s subject) ordinaryProducts(n int) (list []product) {
	for range n {
		list = append(list, s.product(s.point(), s.scalar()))
	}
	return list
}

func (s subject) checkProducts(t *testing.T, list []product) {
	t.Helper()
	var items []group.Product
	for _, p := range list {
		items = append(items, p.Product)
	}
	ofBase := slices.Clone(items)
	s.b.BaseMult(ofBase)
	s.b.MultX(items)
	for i, p := range list {
		require.Equal(t, p.ofBase, ofBase[i].P, "item %d of %d, k = %x", i, len(list), oracle.Int(p.K))
		require.Equal(t, p.x, items[i].P.X, "item %d of %d, k = %x", i, len(list), oracle.Int(p.K))
		require.Equal(t, [2]nat.Nat{p.K, p.K}, [2]nat.Nat{ofBase[i].K, items[i].K})
	}
}

// query returns a query whose r is right, unless the sum is O.
func (s subject) query(q group.Point, u1, u2 nat.Nat) group.Query {
	sum := s.SumVarTime(&u1, &q, &u2)
	r := oracle.Nat(new(big.Int).Mod(oracle.Int(sum.X), s.n))
	return group.Query{Key: &group.Public{Curve: s.Curve, Point: q}, U1: u1, U2: u2, R: r, Holds: sum.Inf == 0}
}

func (s subject) forged(q group.Query) group.Query {
	q.R, q.Holds = s.scalar(), false
	return q
}

func (s subject) ordinaryQueries(n int) (list []group.Query) {
	for i := range n {
		if list = append(list, s.query(s.point(), s.scalar(), s.scalar())); i%3 == 2 {
			list[i] = s.forged(list[i])
		}
	}
	return list
}

func (s subject) checkQueries(t *testing.T, list []group.Query) {
	t.Helper()
	items := slices.Clone(list)
	for i := range items {
		items[i].Holds = !items[i].Holds
	}
	s.b.HasXVarTime(items)
	for i, q := range list {
		require.Equal(t, q, items[i], "item %d of %d", i, len(list))
	}
}

func pick[T any](from []T, indexes []int) (list []T) {
	for _, i := range indexes {
		list = append(list, from[i])
	}
	return list
}

func TestEdgeProductsInEachLane(t *testing.T) {
	tree.SkipRerun(t)
	each(t, 2, func(t *testing.T, s subject) {
		var list []product
		points := s.edgePoints()
		for i, k := range s.edgeScalars(t) {
			list = append(list, s.product(points[i%len(points)], oracle.Nat(k)))
		}
		list[0].Blind, list[1].Blind = nat.Nat{1}, oracle.Nat(oracle.Power(s.FieldBits-1, -1))
		edges := len(list)
		list = append(list, s.ordinaryProducts(edges+1)...)
		lanetest.InEachLane(edges, func(batch []int) { s.checkProducts(t, pick(list, batch)) })
	})
}

func TestEdgeQueriesInEachLane(t *testing.T) {
	tree.SkipRerun(t)
	each(t, 2, func(t *testing.T, s subject) {
		list := s.edgeQueries(t)
		edges := len(list)
		list = append(list, s.ordinaryQueries(edges+1)...)
		lanetest.InEachLane(edges, func(batch []int) { s.checkQueries(t, pick(list, batch)) })
	})
}

// One round of each curve, with a scalar in each lane that is next to an end or exceptional.
func TestEveryCurve(t *testing.T) {
	each(t, all, func(t *testing.T, s subject) {
		var list []product
		points, scalars := s.edgePoints(), s.edgeScalars(t)
		for i, k := range scalars[len(scalars)-lanes.Count:] {
			list = append(list, s.product(points[i%len(points)], oracle.Nat(k)))
		}
		s.checkProducts(t, list)
		s.checkQueries(t, s.ordinaryQueries(lanes.Count))
	})
}

func TestSizes(t *testing.T) {
	tree.SkipRerun(t)
	sizes := []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, group.BatchSize}
	each(t, 1, func(t *testing.T, s subject) {
		products, queries := s.ordinaryProducts(slices.Max(sizes)), s.ordinaryQueries(slices.Max(sizes))
		for _, n := range sizes {
			s.checkProducts(t, products[:n])
			s.checkQueries(t, queries[:n])
		}
	})
}

// The twin gives the same bits, so this only shows that nothing else stands between the two.
func TestInTheInterpreter(t *testing.T) {
	each(t, 1, func(t *testing.T, s subject) {
		s = newSubject(s.Prime, lanetest.Interpreted(t, s.k, s.Package, "IFMA"))
		s.checkProducts(t, s.ordinaryProducts(lanes.Count))
		s.checkQueries(t, s.ordinaryQueries(lanes.Count))
	})
}

func TestEachLaneStartsFromItsOwnBlind(t *testing.T) {
	each(t, 2, func(t *testing.T, s subject) {
		var first *kernel.Element8 // the Z that the first addition found
		spy := *s.k
		spy.AddAffine = func(p *kernel.Jacobian8, q *kernel.Affine8, negate *kernel.Words8) {
			if first == nil {
				first = new(p.Z)
			}
			s.k.AddAffine(p, q, negate)
		}
		b, f := lanes.New(s.Curve, &spy), lanes.NewField(&s.k.Field8)
		b.BaseMult(slices.Repeat([]group.Product{s.product(s.point(), s.scalar()).Product}, lanes.Count)) // Building the table adds too.
		for _, multiply := range []func([]group.Product){b.BaseMult, b.MultX} {
			items, p, k := make([]group.Product, lanes.Count), s.point(), s.scalar()
			for i := range items {
				items[i] = s.product(p, k).Product
			}
			first = nil
			multiply(items)
			f.Export(first, first)
			seen := map[nat.Nat]bool{}
			for lane := range lanes.Count {
				seen[f.Get(first, lane)] = true
			}
			require.Len(t, seen, lanes.Count)
		}
	})
}

func TestAZeroSpoilsNoInverse(t *testing.T) {
	each(t, all, func(t *testing.T, s subject) {
		f := lanes.NewField(&s.k.Field8)
		for zeroAt := range 2 * lanes.Count {
			var elements [2]lanes.Element
			var want [2 * lanes.Count]nat.Nat
			for i := range want {
				x := oracle.Random(s.Rand, s.p)
				if i == zeroAt || i == zeroAt*zeroAt {
					x.Mul(s.p, big.NewInt(int64(zeroAt%4))) // 0 has several forms.
				} else {
					want[i] = oracle.Nat(new(big.Int).ModInverse(x, s.p))
				}
				// An element is its number times R.
				x.Add(new(big.Int).Mod(new(big.Int).Lsh(x, uint(kernel.LimbBits*f.Limbs)), s.p), x.Sub(x, new(big.Int).Mod(x, s.p)))
				f.Put(&elements[i/lanes.Count], i%lanes.Count, new(oracle.Nat(x)))
			}
			f.InvertAll(elements[:])
			f.Export(&elements[0], &elements[0])
			f.Export(&elements[1], &elements[1])
			for i := range want {
				require.Equal(t, want[i], f.Get(&elements[i/lanes.Count], i%lanes.Count), "lane %d, with a zero in %d", i, zeroAt)
			}
		}
	})
}

func TestLanesRunOnlyWhereTheBuildAllows(t *testing.T) {
	withLanes := 0
	for _, c := range named.All() {
		if !c.Binary && c.Lanes != nil {
			withLanes++
		}
	}
	require.Len(t, lanetest.Primes(), withLanes)
	for _, c := range lanetest.Primes() {
		assembly := len(c.Paths) > 1
		require.Equal(t, assembly || cpu.Twins, c.InLanes() != nil, c.Name)
	}
	for _, c := range lanetest.Binaries() {
		assembly := len(c.Paths) > 1
		require.Equal(t, assembly || cpu.Twins, c.InLanes() != nil, c.Name)
	}
	// A backend or a multiplier that the user chose is the one that runs.
	for _, c := range []*curves.Curve{curves.SM2(), curves.B163()} {
		for _, v := range curvetest.Variants(c)[1:] {
			require.Nil(t, bridge.Inner(v.Curve).InLanes(), v.Name)
		}
	}
}
