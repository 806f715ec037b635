package lanes

import (
	"github.com/ecc/ecc/internal/asm/kernel"
	"github.com/ecc/ecc/internal/base/nat"
	"github.com/ecc/ecc/internal/group"
	"github.com/ecc/ecc/internal/group/jacobian"
)

// A worker's multiples of G.

// recode finds the comb's digits of the scalars.
func (w *worker) recode() {
	var buffers [Count][nat.Bytes]byte
	var odd [Count][]byte
	var flips kernel.Words8
	for lane, k := range w.scalars {
		odd[lane], flips[lane] = w.curve.OddScalar(&buffers[lane], k)
	}
	w.comb().Recode(&w.digits, &odd, &flips)
}

// runColumn sets entry to each of a column's points, and calls add. Their sum must then be
// doubled column times.
func (w *worker) runColumn(column int, add func(block int, negate *kernel.Words8)) {
	table := w.comb()
	for block := range table.Blocks {
		if first, spacing := table.span(block); column < spacing {
			digit := &w.digits[first+column]
			w.f.Lookup(&w.entry.X, table.Rows(block, 0), &digit.Index)
			w.f.Lookup(&w.entry.Y, table.Rows(block, 1), &digit.Index)
			add(block, &digit.Negate)
		}
	}
}

// runComb sets acc to the scalars' multiples of G.
func (w *worker) runComb() {
	w.recode()
	table := w.comb()
	for column := table.Spacing - 1; column >= 0; column-- {
		w.runColumn(column, func(block int, negate *kernel.Words8) {
			switch {
			case block == 0 && column == table.Spacing-1:
				w.begin(negate)
			case block == table.Blocks-1:
				w.addComplete(negate)
			default:
				w.addDistinct(negate) // Comb shows why.
			}
		})
		if column > 0 {
			w.k.Double(&w.acc)
		}
	}
}

// comb returns the table of G. Another worker builds it, since this one may be in mid-sum.
func (w *worker) comb() *Comb {
	return w.base.Get(func() *Comb { return newWorker(w.batcher).newComb() })
}

// newComb computes eight blocks at a time, one in each lane.
func (w *worker) newComb() *Comb {
	table := w.f.NewComb(w.curve.OrderBits, 2, jacobian.RoomBesideTable(w.curve.Arithmetic()))
	next, teeth := w.curve.Generator(), new([Teeth]kernel.Affine8)
	for first := 0; first < table.Blocks; first += Count {
		var points [Count][Teeth]group.Point
		for lane := range points {
			var factor nat.Nat
			_, spacing := table.span(min(first+lane, table.Blocks-1))
			factor.Place(spacing, 1)
			for t := range Teeth {
				points[lane][t] = next
				next = w.curve.MultVarTime(&next, &factor)
			}
		}
		for t := range teeth {
			for lane := range points {
				w.points[lane] = &points[lane][t]
			}
			w.lift()
			w.setAffine(&teeth[t], &w.acc.Affine8)
		}
		w.combine(teeth)
		for lane := range min(Count, table.Blocks-first) {
			for i := range kernel.LookupEntries {
				table.Set(first+lane, i, lane, &w.table[i].X, &w.table[i].Y)
			}
		}
	}
	return table
}

// combine fills the table with the signed sums of the teeth.
func (w *worker) combine(teeth *[Teeth]kernel.Affine8) {
	for i := range kernel.LookupEntries {
		w.setAffine(&w.acc.Affine8, &teeth[Teeth-1])
		w.f.Set(&w.acc.Z, &w.f.One)
		for t := range Teeth - 1 {
			for lane := range Count {
				w.digit.Negate[lane] = uint64(^i >> t & 1)
			}
			w.k.AddAffine(&w.acc, &teeth[t], &w.digit.Negate)
		}
		w.setAffine(&w.table[i], &w.acc.Affine8)
		w.f.Set(&w.ratios[i], &w.acc.Z)
	}
	for first := 0; first < kernel.LookupEntries; first += Rounds {
		w.f.InvertAll(w.ratios[first:][:Rounds])
	}
	for i := range kernel.LookupEntries {
		w.k.Scale(&w.table[i], &w.ratios[i])
	}
}
