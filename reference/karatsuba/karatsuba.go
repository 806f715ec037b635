// Package karatsuba models the B-409 and B-571 datapath of "Large Field-Size
// Elliptic Curve Processor for Area-Constrained Applications".
//
// A Montgomery ladder runs at one instruction a cycle on eight registers with
// two read ports and one write port, an adder, and one combinational multiplier
// that also squares: four Karatsuba levels over 81 schoolbook leaves, then a
// reducer that works on 32-bit words.
//
// The model runs in variable time and is not for secrets.
package karatsuba

import (
	"math/big"

	"github.com/ecc/ecc/reference"
	"github.com/ecc/ecc/reference/internal/curve"
	"github.com/ecc/ecc/reference/internal/design"
	"github.com/ecc/ecc/reference/internal/gf2"
	"github.com/ecc/ecc/reference/internal/gf2m"
	"github.com/ecc/ecc/reference/internal/machine"
)

// New returns the model.
func New() reference.Model {
	return &design.Design{
		Name:    "karatsuba",
		Summary: "Montgomery ladder on a one-cycle, four-level Karatsuba multiplier",
		Measure: "cycles",
		Curves:  []string{"B-409", "B-571"},
		Build:   build,
	}
}

type figures struct{ loop, inversion, total int }

func published(m int) figures {
	if m == 409 {
		return figures{loop: 5698, inversion: 4080, total: 13903}
	}
	return figures{loop: 7966, inversion: 6270, total: 20551}
}

func build(c *curve.Curve, _ int) design.Datapath {
	m, paper := c.Bits, published(c.Bits)
	mul := machine.OneCycle(func(in []*big.Int) *big.Int {
		product := gf2.New(2 * m)
		multiply(product, gf2.FromInt(in[0], m), gf2.FromInt(in[len(in)-1], m), m, levels, schoolbook)
		return reduce(product, m)
	})
	reducer := machine.Free(func(in []*big.Int) *big.Int { return reduce(gf2.FromInt(in[0], 2*m), m) })
	return design.Datapath{
		Spec: machine.Spec{
			Registers: gf2m.LadderRegisters(m, "T3", "T4"),
			Units: []machine.Unit{
				{Name: "multiplier", Ops: []machine.Op{
					{Name: "mul", In: machine.Wide(m, "a", "b"), Bits: m, Run: mul},
					{Name: "sqr", In: machine.Wide(m, "a"), Bits: m, Run: mul},
				}},
				gf2m.Adder(c.Field),
			},
			ReadPorts: 2, WritePorts: 1,
		},
		Blocks: []machine.Unit{{Name: "reducer", Ops: []machine.Op{{Name: "reduce", In: machine.Wide(2*m-1, "c"), Bits: m, Run: reducer}}}},
		Phases: []reference.Phase{
			{Name: gf2m.Start, Published: 4},
			{Name: gf2m.Steps, Published: paper.loop},
			{Name: gf2m.Inversion, Published: 2 * paper.inversion},
			{Name: gf2m.Recovery, Published: 41},
		},
		Published: paper.total,
		Control:   gf2m.Ladder{Curve: c}.Control,
	}
}
