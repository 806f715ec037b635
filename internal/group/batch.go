package group

import (
	"crypto/subtle"
	"slices"

	"github.com/ecc/ecc/internal/base/cpu"
	"github.com/ecc/ecc/internal/base/nat"
	"github.com/ecc/ecc/internal/base/secret"
)

// BatchSize is the most items that share their work. With more, an item's part
// of an inversion is already too small to see.
const BatchSize = 64

// A Product is one secret multiplication of a batch. K is from 1 to n − 1, and so
// the result is finite.
type Product struct {
	P        Point
	K, Blind nat.Nat
}

// A Query is the arguments of one Public.HasXVarTime, and its result.
type Query struct {
	Key       *Public
	U1, U2, R nat.Nat
	Holds     bool
}

// A Batcher does for 1 to BatchSize items what its Group does for one, under the
// same rules, and gives each item the same result. It changes no K.
type Batcher interface {
	// BaseMult sets each P to K·G.
	BaseMult(items []Product)
	// MultX sets each P.X to the x of K·P, for a finite P, and leaves P.Y undefined.
	MultX(items []Product)
	// HasXVarTime sets each Holds. It ignores the keys' tables.
	HasXVarTime(items []Query)
}

// OneByOne is the Batcher that shares nothing.
type OneByOne struct{ Group Group }

// BaseMult implements Batcher.
func (b OneByOne) BaseMult(items []Product) {
	for i := range items {
		items[i].P = b.Group.BaseMult(items[i].K, items[i].Blind)
	}
}

// MultX implements Batcher.
func (b OneByOne) MultX(items []Product) {
	for i := range items {
		items[i].P.X = b.Group.MultX(items[i].P, items[i].K, items[i].Blind)
	}
}

// HasXVarTime implements Batcher.
func (b OneByOne) HasXVarTime(items []Query) {
	for i := range items {
		q := &items[i]
		q.Holds = b.Group.HasXVarTime(q.Key.Point, q.U1, q.U2, q.R)
	}
}

// LadderSwaps returns all the swaps of ladder.Run at once, for ladders that share their steps.
// Bit i + 1 is that of the step for bit i of k, and bit 0 is the one that is due at the end.
func LadderSwaps(k nat.Nat, bits int) (swaps nat.Nat) {
	k.Truncate(bits)
	swaps.Add(&k, &k, nat.Limbs)
	swaps.Xor(&swaps, &k, nat.Limbs)
	return swaps
}

// A LaneSource knows a curve's vector kernels. It is an interface, and not a function,
// because the linker drops a method that nothing calls.
type LaneSource interface {
	// NewBatcher returns nil if this CPU cannot run them.
	NewBatcher(c *Curve) LaneBatcher
}

// A LaneBatcher runs on kernels of its own, which Path names.
type LaneBatcher interface {
	Batcher
	Path() string
}

// InLanes returns the Batcher that runs c in the lanes of vectors, or nil.
func (c *Curve) InLanes() LaneBatcher {
	if !cpu.Lanes || c.Lanes == nil {
		return nil
	}
	return c.lanes.Get(func() LaneBatcher { return c.Lanes.NewBatcher(c) })
}

// Paths names the kernels of single calls, and the widest that batches use.
func (c *Curve) Paths() (single, batch string) {
	single = c.Arithmetic().Path()
	if b := c.InLanes(); b != nil {
		return single, b.Path()
	}
	return single, single
}

// batcher spares a single item the cost of setting up a batch.
func (c *Curve) batcher(items int) Batcher {
	if items == 1 {
		return OneByOne{c.Arithmetic()}
	}
	if b := c.InLanes(); b != nil {
		return b
	}
	return c.Arithmetic().Batcher()
}

// BaseMults is Batcher.BaseMult with fresh blinds. The results are still secret.
func (c *Curve) BaseMults(items []Product) { c.secretlyAll(items, c.batcher(len(items)).BaseMult) }

// MultXs is Batcher.MultX with fresh blinds.
func (c *Curve) MultXs(items []Product) { c.secretlyAll(items, c.batcher(len(items)).MultX) }

func (c *Curve) secretlyAll(items []Product, multiply func([]Product)) {
	const drawn = 8 // One long read of randomness costs less than many short ones.
	var buf [drawn * nat.Bytes]byte
	size := c.FieldSize()
	for some := range slices.Chunk(items, drawn) {
		secret.Random(buf[:len(some)*size])
		for i := range some {
			c.makeBlind(some[i].Blind.SetBytes(buf[i*size:][:size]))
		}
	}
	subtle.WithDataIndependentTiming(func() { multiply(items) })
}

// A Kind is what the public keys of one run of queries have in common.
type Kind struct {
	Curve  *Curve
	tabled bool
}

// Kind returns q's curve, and whether it has a table.
func (q *Public) Kind() Kind { return Kind{q.Curve, q.table != nil} }

// HasXsVarTime answers 1 to BatchSize queries whose keys are of this kind.
func (k Kind) HasXsVarTime(items []Query) {
	if !k.tabled {
		k.Curve.batcher(len(items)).HasXVarTime(items)
		return
	}
	for i := range items {
		q := &items[i]
		q.Holds = q.Key.HasXVarTime(&q.U1, &q.U2, &q.R)
	}
}

// UsesTable reports whether c.Shared would use q's table, which beats any batch.
func (c *Curve) UsesTable(q *Public) bool { return c.tableOf(q) != nil }
