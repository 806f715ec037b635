package lambda

import (
	"github.com/ecc/ecc/internal/group"
	"github.com/ecc/ecc/internal/group/sliced"
)

// A batcher shares the last inversions of the group's multipliers, and the reading of G's
// table. Verifying has no inversion.
type batcher struct {
	group.OneByOne
	g *binaryGroup
}

func (g *binaryGroup) Batcher() group.Batcher { return batcher{group.OneByOne{Group: g}, g} }

// Batcher shares nothing, so that the chosen multiplier is the one that runs.
func (g *binaryChoice) Batcher() group.Batcher { return group.OneByOne{Group: g} }

func (b batcher) BaseMult(items []group.Product) {
	var products [group.BatchSize]Projective
	var z [2 * group.BatchSize]Element
	if table := b.g.slicedBase(); table != nil {
		for first := 0; first < len(items); first += sliced.Width {
			table.multiply(products[first:], items[first:min(first+sliced.Width, len(items))])
		}
	} else {
		for i := range items {
			b.g.baseTable().multiply(&products[i], &items[i].K, &items[i].Blind)
		}
	}
	for i := range items {
		z[i] = products[i].Z
	}
	for i, inverse := range b.g.field.InvertAll(z[:2*len(items)]) {
		items[i].P = b.g.scale(&products[i], &inverse)
	}
}

func (b batcher) MultX(items []group.Product) {
	var x [group.BatchSize]Element
	var z [2 * group.BatchSize]Element
	for i := range items {
		x[i], z[i] = b.g.multiplyX(&items[i].P, &items[i].K, &items[i].Blind)
	}
	b.divideX(items, &x, &z)
}

// divideX sets each item's x to its fraction.
func (b batcher) divideX(items []group.Product, x *[group.BatchSize]Element, z *[2 * group.BatchSize]Element) {
	f := b.g.field
	for i, inverse := range f.InvertAll(z[:2*len(items)]) {
		f.Mul(&x[i], &x[i], &inverse)
		items[i].P.X = f.Nat(&x[i])
	}
}
