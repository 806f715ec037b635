package lambda

import (
	"github.com/ecc/ecc/comb"
	"github.com/ecc/ecc/internal/base/nat"
	"github.com/ecc/ecc/internal/group"
)

// A binaryTable is a comb with an even number of blocks. One lane adds up the
// lower half of them and the other the upper.
type binaryTable struct {
	*binaryGroup
	shape   comb.Shape
	entries Table
}

const (
	// With more teeth, scanning a block costs more than the additions it saves.
	binaryTeeth   = 5
	binaryEntries = 1 << (binaryTeeth - 1)
	// A doubling or two cost less than a table that crowds the cache.
	binaryTableWords = 100 << 10 / 8
	// No table within that size has more blocks in a lane.
	binaryLaneBlocks = 64
)

func (g *binaryGroup) newTable(p *group.Point) *binaryTable {
	t := &binaryTable{binaryGroup: g, shape: combShape(g.curve.OrderBits, binaryTeeth, binaryTableWords/g.field.TableWords(1))}
	t.entries = make(Table, g.field.TableWords(t.shape.Blocks*binaryEntries))
	g.field.Pack(t.entries, g.combEntries(p, t.shape))
	return t
}

// combShape returns the comb of the least spacing that has an even number of blocks, and at most so many entries.
func combShape(bits, teeth, entries int) comb.Shape {
	for spacing := 1; ; spacing++ {
		if blocks := 2 * ((bits-1)/(2*teeth*spacing) + 1); blocks<<(teeth-1) <= entries {
			return comb.Shape{Teeth: teeth, Blocks: blocks}
		}
	}
}

// combEntries returns the entries of a comb for p, block after block.
func (g *binaryGroup) combEntries(p *group.Point, shape comb.Shape) []Affine {
	size := 1 << (shape.Teeth - 1)
	teeth := make([]Projective, shape.Blocks*shape.Teeth)
	projective := make([]Projective, shape.Blocks*size)
	affine := make([]Affine, len(projective))
	g.spreadTeeth(teeth, p, shape.Spacing(g.curve.OrderBits))
	for b := range shape.Blocks {
		g.combineTeeth(projective[b*size:], teeth[b*shape.Teeth:][:shape.Teeth])
	}
	g.field.Normalize(affine, projective)
	return affine
}

// spreadTeeth sets tooth i to 2^(i·spacing)·p.
func (g *binaryGroup) spreadTeeth(teeth []Projective, p *group.Point, spacing int) {
	teeth[0] = g.lift(p)
	for i := 1; i < len(teeth); i++ {
		teeth[i] = teeth[i-1]
		for range spacing {
			g.field.Double(&teeth[i], &g.a)
		}
	}
}

// combineTeeth fills a block of a comb with the signed sums of its teeth. No
// addition is exceptional, since the teeth of a block span less than the order.
func (g *binaryGroup) combineTeeth(block, teeth []Projective) {
	top := len(teeth) - 1
	block[0] = teeth[top]
	for t := top - 1; t >= 0; t-- {
		signed := [2]Projective{teeth[t], teeth[t]}
		g.field.Add(&signed[0].L, &teeth[t].L, &teeth[t].Z)
		for i := 1<<(top-1-t) - 1; i >= 0; i-- {
			pair := (*[2]Projective)(block[2*i:])
			pair[1] = block[i]
			pair[0] = pair[1]
			g.field.AddProjectivePair(pair, &signed)
		}
	}
}

// lanes adds up two sums side by side.
type lanes struct {
	sums    [2]Projective
	terms   [2]Affine
	started bool
}

// addTerms adds each lane's term to its sum, which must not be the same point
// or its opposite. The first terms start the sums, randomised by the blind.
func (g *binaryGroup) addTerms(l *lanes, blind *nat.Nat) {
	if l.started {
		g.field.AddAffinePair(&l.sums, &l.terms)
		return
	}
	g.randomize(&l.sums[0], &l.terms[0], blind)
	g.randomize(&l.sums[1], &l.terms[1], blind)
	l.started = true
}

// multiply sets q = k·P.
//
// In a lane, the sum plus or minus the term is a power of two times a signed sum
// of distinct powers of two, which is not zero and about half as long as n. So
// only the addition that joins the lanes can be exceptional.
func (t *binaryTable) multiply(q *Projective, k, blind *nat.Nat) {
	var l lanes
	var waiting [binaryLaneBlocks]struct{ index, negate int }
	var buf [nat.Bytes]byte
	f, half, size := t.field, t.shape.Blocks/2, t.field.TableWords(binaryEntries)
	odd, flip := t.curve.OddScalar(&buf, k)
	// The shape is valid.
	_ = comb.Run(odd, t.curve.OrderBits, t.shape, func() {
		f.DoublePair(&l.sums, &t.a)
	}, func(block, index, negate int) {
		negate ^= int(flip)
		if block < half {
			waiting[block].index, waiting[block].negate = index, negate
			return
		}
		lower := block - half
		f.Lookup(&l.terms[0], t.entries[lower*size:], binaryEntries, waiting[lower].index, waiting[lower].negate)
		f.Lookup(&l.terms[1], t.entries[block*size:], binaryEntries, index, negate)
		t.addTerms(&l, blind)
	})
	*q = l.sums[0]
	t.addComplete(q, &l.sums[1])
}

func (t *binaryTable) Mult(k, blind nat.Nat) group.Point {
	var q Projective
	t.multiply(&q, &k, &blind)
	return t.affine(&q)
}

func (t *binaryTable) HasXVarTime(u1, u2, r nat.Nat) bool {
	var sum Projective
	t.multiply(&sum, &u2, &unblinded)
	t.addBaseVarTime(&sum, &u1)
	return t.hasXVarTime(&sum, r)
}

func (g *binaryGroup) baseTable() *binaryTable {
	return g.base.Get(func() *binaryTable {
		generator := g.curve.Generator()
		return g.newTable(&generator)
	})
}

func (g *binaryGroup) BaseMult(k, blind nat.Nat) group.Point { return g.baseTable().Mult(k, blind) }

func (g *binaryGroup) Precompute(p group.Point) group.Table { return g.newTable(&p) }
