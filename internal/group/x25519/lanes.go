package x25519

import (
	"crypto/subtle"
	"math"
	"sync"

	"github.com/ecc/ecc/internal/asm/curve25519x8"
	"github.com/ecc/ecc/internal/asm/kernel"
	"github.com/ecc/ecc/internal/base/cpu"
	"github.com/ecc/ecc/internal/base/nat"
	"github.com/ecc/ecc/internal/group"
	"github.com/ecc/ecc/internal/group/lanes"
)

// Lanes runs batches eight items at a time. Its methods do what they can of BaseMults and
// Mults, and return the items that they leave.
type Lanes struct {
	k       *kernel.Curve25519x8
	workers sync.Pool
	base    group.Lazy[*lanes.Comb]
}

// NewLanes returns the lanes of some kernels, or nil without kernels.
func NewLanes(k *kernel.Curve25519x8) *Lanes {
	if k == nil {
		return nil
	}
	l := &Lanes{k: k}
	l.workers.New = func() any { return &worker{l, new(workspace), lanes.NewField(&k.Field8)} }
	return l
}

var fastestLanes group.Lazy[*Lanes]

// Paths names the kernels of single calls, and those of batches.
func Paths() (single, batch string) {
	c := fastest()
	if single = c.k.Path; c.ifma.Curve25519x4 != nil {
		single = c.ifma.Path
	}
	if l := inLanes(); l != nil {
		return single, l.k.Path
	}
	return single, single
}

// inLanes returns the lanes that batches run in, or nil.
func inLanes() *Lanes {
	if !cpu.Lanes {
		return nil
	}
	return fastestLanes.Get(func() *Lanes { return NewLanes(kernel.LanePath(curve25519x8.Paths())) })
}

// BaseMults runs the comb.
func (l *Lanes) BaseMults(items []Product) (rest []Product) {
	return l.run(items, lanes.Fewest, (*worker).runComb)
}

// Mults runs the ladder.
func (l *Lanes) Mults(items []Product) (rest []Product) {
	return l.run(items, lanes.FewestOverIFMA, (*worker).runLadder)
}

// A worker is the room for one batch.
type worker struct {
	*Lanes
	*workspace
	f *lanes.Field
}

type workspace struct {
	blind  lanes.Element
	x, z   [lanes.Rounds]lanes.Element // each result is x/z
	r      kernel.Ladder8
	swaps  [ladderBits + 2]kernel.Words8 // the last stays 0
	acc    kernel.Extended8
	entry  kernel.Niels8
	digits lanes.Digits
}

func (l *Lanes) run(items []Product, fewest int, fractions func(w *worker, items []Product, round int)) (rest []Product) {
	if items, rest = lanes.Divide(items, fewest); len(items) == 0 {
		return rest
	}
	w := l.workers.Get().(*worker)
	defer l.workers.Put(w)
	f, rounds := w.f, lanes.RoundsOf(items)
	subtle.WithDataIndependentTiming(func() {
		for round := range rounds {
			for lane := range lanes.Count {
				blind := newBlind()
				f.Put(&w.blind, lane, &blind)
			}
			fractions(w, items, round)
		}
		f.InvertAll(w.z[:rounds]) // A point of low order gives z = 0, and so a result of 0.
		for round := range rounds {
			f.Mul(&w.x[round], &w.x[round], &w.z[round])
			f.Export(&w.x[round], &w.x[round])
		}
		for i := range items {
			items[i].U = encode(f.Get(&w.x[i/lanes.Count], i%lanes.Count))
		}
	})
	return rest
}

// runLadder is curve.fraction in each lane.
func (w *worker) runLadder(items []Product, round int) {
	f, r := w.f, &w.r
	var swaps [lanes.Count]nat.Nat
	for lane := range lanes.Count {
		item := lanes.Item(items, round, lane)
		u := decode(&item.U)
		f.Put(&r.U, lane, &u)
		swaps[lane] = group.LadderSwaps(ladderScalar(&item.K), ladderBits)
	}
	for i := range ladderBits + 1 {
		for lane := range swaps {
			w.swaps[i][lane] = swaps[lane].Bit(ladderBits - i)
		}
	}
	never := &w.swaps[ladderBits+1]
	f.Import(&r.X2, &r.U)
	f.Mul(&r.X2, &r.X2, &w.blind)
	f.Set(&r.Z2, &w.blind)
	r.X3, r.Z3 = r.X2, r.Z2
	w.k.Double(r, never)
	r.X2, r.Z2, r.X3, r.Z3 = r.X3, r.Z3, r.X2, r.Z2
	for i := range ladderBits {
		w.k.Step(r, &w.swaps[i])
	}
	for _, swap := range [...]*kernel.Words8{&w.swaps[ladderBits], never, never} {
		w.k.Double(r, swap)
	}
	f.Set(&w.x[round], &r.X2)
	f.Set(&w.z[round], &r.Z2)
}

// runComb is curve.baseFraction in each lane.
func (w *worker) runComb(items []Product, round int) {
	f, table := w.f, w.base.Get(w.newComb)
	var buffers [lanes.Count][32]byte
	var odd [lanes.Count][]byte
	for lane := range odd {
		odd[lane] = combScalar(&buffers[lane], &lanes.Item(items, round, lane).K)
	}
	table.Recode(&w.digits, &odd, &kernel.Words8{})
	w.acc = kernel.Extended8{Y: w.blind, Z: w.blind}
	for block := range table.Blocks {
		digit := &w.digits[block]
		for i, coordinate := range w.coordinates() {
			f.Lookup(coordinate, table.Rows(block, i), &digit.Index)
		}
		w.k.AddNiels(&w.acc, &w.entry, &digit.Negate)
	}
	f.Add(&w.x[round], &w.acc.Z, &w.acc.Y)
	f.Sub(&w.z[round], &w.acc.Z, &w.acc.Y)
}

func (w *worker) coordinates() [3]*lanes.Element {
	return [3]*lanes.Element{&w.entry.Sum, &w.entry.Difference, &w.entry.Product}
}

// newComb converts the table of single calls, which has the same shape.
func (w *worker) newComb() *lanes.Comb {
	c, coordinates := fastest(), w.coordinates()
	c.tableOnce.Do(c.buildTable)
	table := w.f.NewComb(scalarBits, len(coordinates), math.MaxInt)
	for first := 0; first < blocks*blockSize; first += lanes.Count {
		for i, coordinate := range coordinates {
			for lane := range lanes.Count {
				var x nat.Nat
				copy(x[:limbs], c.table[(first+lane)*stride+i*limbs:])
				w.f.Put(coordinate, lane, &x)
			}
			w.f.Import(coordinate, coordinate)
		}
		for lane := range lanes.Count {
			table.Set(first/blockSize, first%blockSize+lane, lane, coordinates[:]...)
		}
	}
	return table
}
