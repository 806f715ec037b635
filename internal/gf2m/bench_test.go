package gf2m

import (
	"fmt"
	"testing"
)

func BenchmarkKernels(b *testing.B) {
	for _, s := range subjects() {
		for _, f := range s.paths {
			x, r, p, q := s.random(), new(BinaryLadder), new([2]Projective), new([2]Affine)
			table := make(Table, f.TableWords(16))
			run := func(name string, operation func()) {
				b.Run(fmt.Sprintf("%d/%s/%s", f.Degree(), f.kernels.Path, name), func(b *testing.B) {
					for b.Loop() {
						operation()
					}
				})
			}
			run("Mul", func() { f.Mul(&x, &x, &r.X) })
			run("Square", func() { f.Square(&x, &x) })
			run("Transform", func() { f.transform(&x, &x, f.powers[0].rows) })
			run("Invert", func() { f.Invert(&x, &x) })
			run("Lookup", func() { f.Lookup(&q[0], table, 16, 3, 1) })
			run("LadderStep", func() { f.LadderStep(r, 1) })
			run("AddAffinePair", func() { f.AddAffinePair(p, q) })
			run("FrobeniusPair", func() { f.FrobeniusPair(p) })
		}
	}
}
