package jacobian

import (
	"sync"

	"github.com/ecc/ecc/comb"
	"github.com/ecc/ecc/internal/asm/kernel"
	"github.com/ecc/ecc/internal/asm/scan"
	"github.com/ecc/ecc/internal/base/cpu"
	"github.com/ecc/ecc/internal/base/nat"
	"github.com/ecc/ecc/internal/group"
)

// A primeTable is a comb with a spacing of 1, so that it needs no doubling.
// Block b holds the odd multiples of 2^(b·Teeth)·P.
type primeTable struct {
	*primeGroup
	shape   comb.Shape
	size    int // entries in a block
	entries []uint64
	fused   bool      // one kernel adds and looks up
	spare   sync.Pool // of *rounds
}

const (
	// With more teeth, scanning a block costs more than the additions it saves.
	primeTeeth     = 7
	primeTableSize = 512 << 10
)

// tableShape returns the shape of every table of g, and how many words one takes.
func (g *primeGroup) tableShape() (shape comb.Shape, words int) {
	for teeth := primeTeeth; words == 0 || 8*words > primeTableSize; teeth-- {
		shape = comb.Shape{Teeth: teeth, Blocks: (g.curve.OrderBits + teeth - 1) / teeth}
		words = shape.Blocks<<(teeth-1)*g.stride + len(kernel.Entry{})
	}
	return shape, words
}

// RoomBesideTable returns the bytes that another table of G may take, if all that a named
// prime curve keeps is to stay within the limit for one.
func RoomBesideTable(g group.Group) int {
	const others = 16 << 10 // the curve itself, and what the allocator rounds up
	_, words := g.(*primeGroup).tableShape()
	return primeTableSize - 8*words - others
}

func (g *primeGroup) newTable(p *group.Point) *primeTable {
	shape, words := g.tableShape()
	t := &primeTable{primeGroup: g, shape: shape, size: 1 << (shape.Teeth - 1), entries: make([]uint64, words)}
	t.fused = g.k.Weierstrass.AddAndScan != nil && cpu.AVX2() && t.size == kernel.ScanEntries

	var base kernel.Jacobian
	ratios := make([]nat.Nat, t.size)
	g.lift(&base, p)
	for b := range t.shape.Blocks {
		g.oddMultiples(t.block(b), &base, ratios)
		for range t.shape.Teeth {
			g.k.Double(&base)
		}
	}
	return t
}

func (t *primeTable) block(b int) []uint64 { return t.entries[b*t.size*t.stride:] }

// run calls add for each block with the entry that k selects.
func (t *primeTable) run(k *nat.Nat, add func(block, index int, negate uint64)) {
	var buf [nat.Bytes]byte
	odd, flip := t.curve.OddScalar(&buf, k)
	// The shape is valid, and has no doublings.
	_ = comb.Run(odd, t.curve.OrderBits, t.shape, func() {}, func(block, index, negate int) {
		add(block, index, uint64(negate)^flip)
	})
}

func (t *primeTable) Mult(k, blind nat.Nat) group.Point {
	var acc kernel.XYZZ
	t.multiply(&acc, &k, &blind)
	return t.affine(&acc.Jacobian)
}

// multiply sets the Jacobian part of acc to k·P.
func (t *primeTable) multiply(acc *kernel.XYZZ, k, blind *nat.Nat) {
	var entry kernel.Entry
	var sign uint64 // of entry, which is added while the next block is read
	t.run(k, func(block, index int, negate uint64) {
		switch block {
		case 0:
			t.lookup(&entry, block, index)
			t.begin(&acc.Jacobian, &entry, negate, blind)
			t.f.Square(&acc.Z, blind)
			t.f.Mul(&acc.ZZZ, &acc.Z, blind)
		case 1:
			t.lookup(&entry, block, index)
		default:
			t.addAndLookup(acc, &entry, sign, block, index)
		}
		sign = negate
	})
	// Package comb shows that only the last addition can be exceptional. The same
	// point is (X·Z², Y·Z³, Z²) in Jacobian coordinates.
	t.f.Mul(&acc.X, &acc.X, &acc.Z)
	t.f.Mul(&acc.Y, &acc.Y, &acc.ZZZ)
	t.addComplete(&acc.Jacobian, &entry, sign)
}

func (t *primeTable) lookup(entry *kernel.Entry, block, index int) {
	scan.Select(entry, t.block(block), t.stride, t.size, index)
}

// addAndLookup adds entry to acc, and then replaces it.
func (t *primeTable) addAndLookup(acc *kernel.XYZZ, entry *kernel.Entry, negate uint64, block, index int) {
	if t.fused {
		t.k.AddAndScan(acc, entry, negate, &t.block(block)[0], index)
		return
	}
	t.k.AddXYZZ(acc, entry, negate)
	t.lookup(entry, block, index)
}

// addMultipleVarTime adds k·P to acc.
func (t *primeTable) addMultipleVarTime(acc *kernel.Jacobian, k *nat.Nat) {
	t.run(k, func(block, index int, negate uint64) { t.addVarTime(acc, t.entry(t.block(block), index), negate) })
}

func (t *primeTable) HasXVarTime(u1, u2, r nat.Nat) bool {
	var acc kernel.Jacobian
	t.addMultipleVarTime(&acc, &u2)
	t.baseTable().addMultipleVarTime(&acc, &u1)
	return t.hasXVarTime(&acc, r)
}

func (g *primeGroup) baseTable() *primeTable {
	return g.base.Get(func() *primeTable {
		generator := g.curve.Generator()
		return g.newTable(&generator)
	})
}

func (g *primeGroup) BaseMult(k, blind nat.Nat) group.Point { return g.baseTable().Mult(k, blind) }

func (g *primeGroup) Precompute(p group.Point) group.Table { return g.newTable(&p) }
