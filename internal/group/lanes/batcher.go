package lanes

import (
	"sync"

	"github.com/ecc/ecc/internal/asm/kernel"
	"github.com/ecc/ecc/internal/base/nat"
	"github.com/ecc/ecc/internal/group"
	"github.com/ecc/ecc/internal/group/jacobian"
)

// A batcher is the group.Batcher of a named prime curve.
type batcher struct {
	curve    *group.Curve
	k        *kernel.Weierstrass8
	splitter *jacobian.Splitter // nil without an endomorphism
	fewest   int                // to run in lanes, for any point but G
	workers  sync.Pool
	base     group.Lazy[*Comb]
}

// New returns the batches of c on its kernels. Without kernels it returns nil.
func New(c *group.Curve, k *kernel.Weierstrass8) group.LaneBatcher {
	if k == nil {
		return nil
	}
	b := &batcher{curve: c, k: k, splitter: jacobian.SplitterOf(c.Arithmetic()), fewest: Fewest}
	if c.Arithmetic().Path() == k.Path {
		b.fewest = FewestOverIFMA
	}
	b.workers.New = func() any { return newWorker(b) }
	return b
}

func (b *batcher) Path() string { return b.k.Path }

// run gives a worker the items that are worth its while, and leaves the rest to the curve's own group.
func run[T any](b *batcher, items []T, fewest int, inLanes func(*worker, []T), otherwise func(group.Batcher, []T)) {
	items, rest := Divide(items, fewest)
	if len(items) > 0 {
		w := b.workers.Get().(*worker)
		inLanes(w, items)
		w.operands = operands{}
		b.workers.Put(w)
	}
	if len(rest) > 0 {
		otherwise(b.curve.Arithmetic().Batcher(), rest)
	}
}

func (b *batcher) BaseMult(items []group.Product) {
	run(b, items, Fewest, (*worker).baseMults, group.Batcher.BaseMult)
}

func (b *batcher) MultX(items []group.Product) {
	run(b, items, b.fewest, (*worker).mults, group.Batcher.MultX)
}

func (b *batcher) HasXVarTime(items []group.Query) {
	run(b, items, b.fewest, (*worker).answerVarTime, group.Batcher.HasXVarTime)
}

func (w *worker) baseMults(items []group.Product) { w.products(items, w.runComb) }

func (w *worker) mults(items []group.Product) {
	w.products(items, func() { w.runWindow(w.addComplete, func(int) {}) })
}

// products sets each item's point to what multiply leaves in acc, with one inversion for all.
func (w *worker) products(items []group.Product, multiply func()) {
	f, rounds := w.f, RoundsOf(items)
	for round := range rounds {
		for lane := range Count {
			item := Item(items, round, lane)
			w.scalars[lane], w.points[lane] = &item.K, &item.P
			f.Put(&w.blind, lane, &item.Blind)
		}
		multiply()
		w.setAffine(&w.results[round], &w.acc.Affine8)
		f.Set(&w.denominators[round], &w.acc.Z)
	}
	f.InvertAll(w.denominators[:rounds])
	for round := range rounds {
		p := &w.results[round]
		w.k.Scale(p, &w.denominators[round])
		f.Export(&p.X, &p.X)
		f.Export(&p.Y, &p.Y)
	}
	for i := range items {
		p := &w.results[i/Count]
		items[i].P = group.Point{X: f.Get(&p.X, i%Count), Y: f.Get(&p.Y, i%Count)}
	}
}

// answerVarTime takes no care of exceptional additions. Each makes Z zero, as it then
// stays, and such an item goes to the curve's own group. So does one whose r + n is an x too.
func (w *worker) answerVarTime(items []group.Query) {
	f, c := w.f, w.curve
	var gap nat.Nat
	gap.Sub(&c.P, &c.N, nat.Limbs) // The generator checks that n < p.
	f.Set(&w.blind, &f.One)
	// The comb's columns go in between the window's last doublings.
	add := func(_ int, negate *kernel.Words8) { w.addDistinct(negate) }
	spacing := w.comb().Spacing
	for round := range RoundsOf(items) {
		x := &w.denominators[0]
		for lane := range Count {
			q := Item(items, round, lane)
			w.scalars[lane] = &q.U1
			f.Put(x, lane, &q.R)
		}
		w.recode()
		for lane := range Count {
			q := Item(items, round, lane)
			w.scalars[lane], w.points[lane] = &q.U2, &q.Key.Point
		}
		w.runWindow(w.addDistinct, func(left int) {
			if 0 < left && left < spacing {
				w.runColumn(left, add)
			}
		})
		w.runColumn(0, add)

		f.Import(x, x)
		f.Mul(x, x, &w.acc.Z)
		f.Mul(x, x, &w.acc.Z)
		f.Sub(x, x, &w.acc.X)
		equal, failed := f.IsZero(x), f.IsZero(&w.acc.Z)
		for lane := range min(Count, len(items)-round*Count) {
			q := Item(items, round, lane)
			if q.Holds = equal[lane] == 1; failed[lane] == 1 || q.R.Less(&gap) == 1 {
				q.Holds = c.Arithmetic().HasXVarTime(q.Key.Point, q.U1, q.U2, q.R)
			}
		}
	}
}
