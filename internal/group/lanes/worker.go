package lanes

import (
	"github.com/ecc/ecc/internal/asm/kernel"
	"github.com/ecc/ecc/internal/base/nat"
	"github.com/ecc/ecc/internal/group"
	"github.com/ecc/ecc/internal/schedule/window"
)

// A window's table is the size that one selection reads.
const (
	windowWidth = 5
	windowSize  = kernel.SelectEntries
)

// A worker multiplies eight points, as package jacobian does one.
type worker struct {
	*batcher
	*workspace
	operands
	f *Field
}

// operands are what the next multiplication reads, besides the blind.
type operands struct {
	scalars [Count]*nat.Nat
	points  [Count]*group.Point
}

type workspace struct {
	acc, other  kernel.Jacobian8
	entry       kernel.Affine8 // what the next addition adds
	blind, beta Element

	table  [2 * windowSize]kernel.Affine8 // a block of the comb, or a window for each half of a scalar
	ratios [2 * windowSize]Element
	digit  Digit  // of the window
	digits Digits // of the comb

	results      [Rounds]kernel.Affine8
	denominators [Rounds]Element
}

func newWorker(b *batcher) *worker {
	w := &worker{batcher: b, workspace: new(workspace), f: NewField(&b.k.Field8)}
	if b.splitter != nil {
		w.f.Fill(&w.beta, &b.splitter.Beta)
		w.f.Import(&w.beta, &w.beta)
	}
	return w
}

func (w *worker) setAffine(z, p *kernel.Affine8) {
	w.f.Set(&z.X, &p.X)
	w.f.Set(&z.Y, &p.Y)
}

// lift sets acc to the points.
func (w *worker) lift() {
	for lane, p := range w.points {
		w.f.Put(&w.acc.X, lane, &p.X)
		w.f.Put(&w.acc.Y, lane, &p.Y)
	}
	w.f.Import(&w.acc.X, &w.acc.X)
	w.f.Import(&w.acc.Y, &w.acc.Y)
	w.f.Set(&w.acc.Z, &w.f.One)
}

// unpack sets p to the coordinates of ±entry, with the given Z.
func (w *worker) unpack(p *kernel.Jacobian8, negate *kernel.Words8, z *Element) {
	w.setAffine(&p.Affine8, &w.entry)
	w.f.Negate(&p.Y, negate)
	w.f.Set(&p.Z, z)
}

// begin sets acc to ±entry, in randomised coordinates.
func (w *worker) begin(negate *kernel.Words8) {
	w.k.Scale(&w.entry, &w.blind)
	w.unpack(&w.acc, negate, &w.blind)
}

// addDistinct adds ±entry to acc, which must not be O or have its x.
func (w *worker) addDistinct(negate *kernel.Words8) { w.k.AddAffine(&w.acc, &w.entry, negate) }

// addComplete adds ±entry to any acc. It computes what each exception calls for, and
// selects by the marks that the exceptions leave in the plain sum.
func (w *worker) addComplete(negate *kernel.Words8) {
	w.unpack(&w.other, negate, &w.f.One)
	wasInfinity := w.f.IsZero(&w.acc.Z)
	w.addDistinct(negate)
	w.chooseOther(&wasInfinity)
	w.k.Double(&w.other)
	wasEqual := w.f.IsZero(&w.acc.Z)
	for lane, bit := range w.f.IsZero(&w.acc.X) {
		wasEqual[lane] &= bit
	}
	w.chooseOther(&wasEqual)
}

func (w *worker) chooseOther(bits *kernel.Words8) {
	w.f.Choose(&w.acc.X, bits, &w.other.X)
	w.f.Choose(&w.acc.Y, bits, &w.other.Y)
	w.f.Choose(&w.acc.Z, bits, &w.other.Z)
}

// oddMultiples fills the first half of the table with P, 3P, 5P, …, for the finite P
// in acc, which it destroys. Each sum has the Z of the one before, times a ratio that the
// addition gives away.
func (w *worker) oddMultiples() {
	w.setAffine(&w.table[0], &w.acc.Affine8)
	w.k.Scale(&w.table[0], &w.acc.Y) // Doubling multiplies Z by Y.
	w.k.Double(&w.acc)
	for i := 1; i < windowSize; i++ {
		w.k.AddCoZ(&w.table[i], &w.acc, &w.table[i-1], &w.ratios[i])
	}
	inverse := &w.ratios[0]
	w.f.Set(inverse, &w.acc.Z)
	w.f.InvertAll(w.ratios[:1])
	for i := windowSize - 1; i > 0; i-- {
		w.k.Scale(&w.table[i], inverse)
		w.f.Mul(inverse, inverse, &w.ratios[i])
	}
	w.k.Scale(&w.table[0], inverse)
}

// runWindow sets acc to the products of the scalars and the points. It leaves the last
// window to addLast: window.Run shows why the others are safe for a whole scalar, and
// kernel.Endomorphism for two halves. After each doubling it tells doubled how many are left.
func (w *worker) runWindow(addLast func(negate *kernel.Words8), doubled func(left int)) {
	w.lift()
	w.oddMultiples()

	// Term t is in lane t mod 8. Those from 8 up are second halves.
	var buffers [2 * Count][nat.Bytes]byte
	var odd [2 * Count][]byte
	var flips [2 * Count]uint64
	terms, bits := Count, w.curve.OrderBits
	if w.splitter == nil {
		for lane, k := range w.scalars {
			odd[lane], flips[lane] = w.curve.OddScalar(&buffers[lane], k)
		}
	} else {
		terms, bits = 2*Count, w.splitter.Bits
		for lane, k := range w.scalars {
			sizes, signs := w.splitter.Split(k)
			for half := range sizes {
				t := half*Count + lane
				odd[t], flips[t] = sizes[half].FillBytes(buffers[t][:(bits+7)/8]), signs[half]
			}
		}
		for i := range windowSize {
			w.f.Mul(&w.table[windowSize+i].X, &w.table[i].X, &w.beta)
			w.f.Set(&w.table[windowSize+i].Y, &w.table[i].Y)
		}
	}

	digit, started, left := &w.digit, false, (bits-1)/windowWidth*windowWidth
	window.Run(odd[:terms], bits, windowWidth, func() {
		w.k.Double(&w.acc)
		left--
		doubled(left)
	}, func(position, t, index, negate int) {
		lane := t % Count
		digit.Index[lane], digit.Negate[lane] = uint64(index), uint64(negate)^flips[t]
		if lane < Count-1 {
			return
		}
		w.k.Select(&w.entry, (*[windowSize]kernel.Affine8)(w.table[t/Count*windowSize:]), &digit.Index)
		switch {
		case !started:
			w.begin(&digit.Negate)
			started = true
		case position == 0:
			addLast(&digit.Negate)
		default:
			w.addDistinct(&digit.Negate)
		}
	})
}
