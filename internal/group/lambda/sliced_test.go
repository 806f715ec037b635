package lambda

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecc/ecc/internal/base/nat"
	"github.com/ecc/ecc/internal/checks/oracle"
	"github.com/ecc/ecc/internal/group"
	"github.com/ecc/ecc/internal/group/sliced"
)

func (s binarySubject) randomProducts(n int) []group.Product {
	items := make([]group.Product, n)
	for i := range items {
		items[i].K, items[i].Blind = s.curve.RandomScalar(), nat.Nat{rand.Uint64() | 1}
	}
	return items
}

// checkSliced compares the sliced table with single calls, even where a batch would not choose it.
func checkSliced(t *testing.T, table *slicedTable, items []group.Product) []Projective {
	t.Helper()
	products := make([]Projective, len(items))
	table.multiply(products, items)
	for i, item := range items {
		require.Equal(t, table.BaseMult(item.K, item.Blind), table.affine(&products[i]), "item %d, k = %x", i, oracle.Int(item.K))
	}
	return products
}

func TestEdgeScalarsInTheSlicedTable(t *testing.T) {
	eachBinaryGroup(t, func(t *testing.T, s binarySubject) {
		table, top := s.newSlicedTable(), s.n.BitLen()-1
		for i, k := range []*big.Int{big.NewInt(1), big.NewInt(2), oracle.Power(top, 0), oracle.Power(top, -1)} {
			for lane := range sliced.Width {
				items := s.randomProducts(lane + 1)
				items[lane].K = oracle.Nat(k)
				if (i+lane)%2 == 1 {
					items[lane].K = oracle.Nat(new(big.Int).Sub(s.n, k))
				}
				checkSliced(t, table, items)
			}
		}
	})
}

// The smallest curves have scalars whose two lanes end on the same point.
func TestEveryScalarOfTinyCurvesInBatches(t *testing.T) {
	eachTiny(t, tinyCurves, func(t *testing.T, s binarySubject, multiples []group.Point) {
		all := make([]group.Product, len(multiples)-1)
		for i := range all {
			all[i].K[0], all[i].Blind[0] = uint64(i+1), uint64(i|1)
		}
		for items := range slices.Chunk(all, group.BatchSize-1) {
			s.Batcher().BaseMult(items)
			for _, item := range items {
				require.Equal(t, multiples[item.K[0]], item.P, "k = %d", item.K[0])
			}
		}
	})
}

func TestEachItemOfTheSlicedTableHasItsOwnBlind(t *testing.T) {
	eachBinaryGroup(t, func(t *testing.T, s binarySubject) {
		items := s.randomProducts(sliced.Width)
		for i := range items {
			items[i].K = items[0].K
		}
		products := checkSliced(t, s.newSlicedTable(), items)
		for i, p := range products {
			require.Equal(t, i, slices.IndexFunc(products, func(q Projective) bool { return s.field.Equal(&p.Z, &q.Z) == 1 }))
		}
	})
}

func TestSlicedDigitsSufficeForEveryOrder(t *testing.T) {
	for words := 1; words < len(Element{}); words++ {
		for bits := 1; bits <= 64*words; bits++ {
			shape := slicedShape(bits, words)
			require.LessOrEqual(t, shape.Blocks*shape.Spacing(bits), slicedDigits)
		}
	}
}
