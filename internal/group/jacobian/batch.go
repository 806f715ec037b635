package jacobian

import (
	"github.com/ecc/ecc/internal/asm/kernel"
	"github.com/ecc/ecc/internal/base/nat"
	"github.com/ecc/ecc/internal/group"
)

// A batcher runs the group's own schedules, and shares their inversions.
type batcher struct{ g *primeGroup }

func (g *primeGroup) Batcher() group.Batcher { return batcher{g} }

// tablesAtOnce is how many window tables share an inversion, at the stride of fields up
// to 256 bits. They are on the stack, so wider fields take as many as fit the same room.
const tablesAtOnce, narrowStride = 8, 8

// denominators holds the Z of each product, and then their inverses.
type denominators [2 * group.BatchSize]nat.Nat

func (b batcher) BaseMult(items []group.Product) {
	var z denominators
	// Rounds do not beat the kernel that hides the scan in the addition.
	if table := b.g.baseTable(); len(items) >= FewestInRounds && !table.fused {
		table.multiplyInRounds(items, z[:])
	} else {
		for i := range items {
			item := &items[i]
			var acc kernel.XYZZ
			table.multiply(&acc, &item.K, &item.Blind)
			item.P.X, item.P.Y, z[i] = acc.X, acc.Y, acc.Z
		}
	}
	b.divide(items, &z)
}

func (b batcher) MultX(items []group.Product) {
	if b.g.quad != nil { // It gains more than a shared inversion does.
		group.OneByOne{Group: b.g}.MultX(items)
		return
	}
	var z denominators
	var s shares
	b.withTables(&s, len(items), windowSize, func(i int) *group.Point { return &items[i].P }, func(i int) {
		item := &items[i]
		var acc kernel.Jacobian
		b.g.multiply(&acc, &s, &item.K, &item.Blind)
		item.P.X, item.P.Y, z[i] = acc.X, acc.Y, acc.Z
	})
	b.divide(items, &z)
}

func (b batcher) HasXVarTime(items []group.Query) {
	if b.g.quad != nil {
		group.OneByOne{Group: b.g}.HasXVarTime(items)
		return
	}
	var s shares
	b.withTables(&s, len(items), nafSize, func(i int) *group.Point { return &items[i].Key.Point }, func(i int) {
		q := &items[i]
		var acc kernel.Jacobian
		b.g.multiplyVarTime(&acc, &s, &q.U2)
		b.g.baseTable().addMultipleVarTime(&acc, &q.U1)
		q.Holds = b.g.hasXVarTime(&acc, q.R)
	})
}

// divide makes the products affine.
func (b batcher) divide(items []group.Product, z *denominators) {
	for i, inverse := range b.g.f.InvertAll(z[:2*len(items)]) {
		b.g.scale(&items[i].P, &inverse)
		items[i].P.Inf = 0
	}
}

// withTables calls use for each of n finite points, with size of its odd multiples in the first share of s.
func (b batcher) withTables(s *shares, n, size int, point func(i int) *group.Point, use func(i int)) {
	var tables [tablesAtOnce*windowSize*narrowStride + len(kernel.Entry{})]uint64
	var ratios [tablesAtOnce * windowSize]nat.Nat
	var z [2 * tablesAtOnce]nat.Nat
	words := size * b.g.stride
	most := tablesAtOnce
	for most*words > tablesAtOnce*windowSize*narrowStride {
		most--
	}
	for start := 0; start < n; start += most {
		count := min(most, n-start)
		b.g.fillTables(tables[:], ratios[:], z[:2*count], size, func(i int) *group.Point { return point(start + i) })
		for i := range count {
			copy(s.all[0].table[:], tables[i*words:][:words])
			use(start + i)
		}
	}
}
