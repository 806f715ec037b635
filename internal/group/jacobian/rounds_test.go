package jacobian

import (
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecc/ecc/internal/asm/kernel"
	"github.com/ecc/ecc/internal/base/nat"
	"github.com/ecc/ecc/internal/checks/oracle"
	"github.com/ecc/ecc/internal/group"
	"github.com/ecc/ecc/internal/group/sliced"
)

func (s primeSubject) randomProducts(r *rand.Rand, n int) []group.Product {
	items := make([]group.Product, n)
	for i := range items {
		items[i].K = oracle.Nat(oracle.Offset(oracle.Random(r, oracle.Offset(s.n, -1)), 1))
		items[i].Blind = oracle.Nat(oracle.Offset(oracle.Random(r, oracle.Offset(s.slow.P, -1)), 1))
	}
	return items
}

// checkRounds compares rounds with single calls, even where a batch would not choose them.
func (s primeSubject) checkRounds(t *testing.T, items []group.Product) (z []nat.Nat) {
	t.Helper()
	z = make([]nat.Nat, len(items))
	s.baseTable().multiplyInRounds(items, z)
	for i, item := range items {
		got := s.affine(&kernel.Jacobian{X: item.P.X, Y: item.P.Y, Z: z[i]})
		require.Equal(t, s.BaseMult(item.K, item.Blind), got, "item %d of %d, k = %x", i, len(items), oracle.Int(item.K))
	}
	return z
}

// The size sets how many blocks a round takes, and so which sums wait for the next.
func TestRoundsOfEverySize(t *testing.T) {
	eachPrimeGroup(t, func(t *testing.T, s primeSubject) {
		r := rand.New(rand.NewPCG(1, 2))
		for n := 1; n <= group.BatchSize; n++ {
			if n == FewestInRounds+1 || !testing.Short() && (*exhaustive || s.k.Limbs == 3 || n%21 == 1) {
				s.checkRounds(t, s.randomProducts(r, n))
			}
		}
	})
}

func TestEdgeScalarsInRounds(t *testing.T) {
	eachPrimeGroup(t, func(t *testing.T, s primeSubject) {
		r, top := rand.New(rand.NewPCG(3, 4)), s.n.BitLen()-1
		edges := append(s.collisions(), big.NewInt(1), big.NewInt(2), oracle.Power(top, 0), oracle.Power(top, -1))
		for _, k := range slices.Clone(edges) {
			edges = append(edges, new(big.Int).Sub(s.n, k))
		}
		if testing.Short() {
			edges = edges[:1]
		}
		for _, k := range edges {
			// Every ninth item takes each place among those that read together.
			items := s.randomProducts(r, group.BatchSize)
			for i := 0; i < len(items); i += sliced.Width + 1 {
				items[i].K = oracle.Nat(k)
			}
			s.checkRounds(t, items)
		}
	})
}

func TestEachItemOfRoundsHasItsOwnBlind(t *testing.T) {
	eachPrimeGroup(t, func(t *testing.T, s primeSubject) {
		items := s.randomProducts(rand.New(rand.NewPCG(5, 6)), FewestInRounds)
		for i := range items {
			items[i].K = items[0].K
		}
		z := s.checkRounds(t, items)
		for i := range z {
			require.Equal(t, i, slices.Index(z, z[i]))
		}
	})
}

func TestRoundsKeepNoSecret(t *testing.T) {
	eachPrimeGroup(t, func(t *testing.T, s primeSubject) {
		used, fresh := s.baseTable().newRounds(), s.baseTable().newRounds()
		used.multiply(s.randomProducts(rand.New(rand.NewPCG(7, 8)), FewestInRounds), make([]nat.Nat, FewestInRounds))
		used.slices = fresh.slices // It holds a block of the table.
		require.True(t, reflect.DeepEqual(fresh, used))
	})
}
