package word

import (
	"fmt"
	"math/big"
	"strings"
	"testing"
)

func load(b *Builder, bound *big.Int) Int {
	return Bounded(b.Load(Memory{Param: "x"}, Width(bound)), bound)
}

func TestUnsoundDescriptionsAreRefused(t *testing.T) {
	p := Difference(Ones(128), big.NewInt(158))
	for want, describe := range map[string]func(*Builder){
		"a value that is stored":           func(b *Builder) { b.Add(load(b, p), load(b, p)).Padded(2) },
		"needs more than 2 limbs":          func(b *Builder) { Bounded(b.Load(Memory{}, 2), Ones(129)) },
		"the input of a final subtraction": func(b *Builder) { b.ReduceOnce(load(b, Shifted(p, 1)), Constant(p)) },
		"a subtrahend":                     func(b *Builder) { b.SubMod(load(b, p), load(b, Ones(128)), p) },
		"a wrapped sum":                    func(b *Builder) { b.AddMod(load(b, Ones(128)), load(b, Ones(128)), p) },
		"the multiplier of a row":          func(b *Builder) { b.MulAdd(load(b, p), load(b, p), load(b, p)) },
		"needs more than 1 limbs":          func(b *Builder) { b.Split(load(b, Ones(130)), 65) },
		"the flag holds": func(b *Builder) {
			x := b.AddWords(b.Load(Memory{}, 1), b.Load(Memory{}, 1), 1)
			b.Shift(ShiftLeft, x[0], 1)
			b.Mask()
		},
	} {
		t.Run(want, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("stopped with %q", got)
				}
			}()
			Cost(describe)
		})
	}
}

func TestResultsGetTheLimbsThatTheirBoundsNeed(t *testing.T) {
	Cost(func(b *Builder) {
		for name, c := range map[string]struct {
			got   Int
			limbs int
		}{
			"a sum with room":   {b.Add(load(b, Ones(127)), load(b, Ones(127))), 2},
			"a sum that spills": {b.Add(load(b, Ones(128)), Constant(big.NewInt(1))), 3},
			"a full row":        {b.MulAdd(load(b, Ones(128)), load(b, Ones(128)), load(b, Ones(64))), 3},
			"a row that spills": {b.MulAdd(load(b, Ones(129)), load(b, Ones(128)), load(b, Ones(64))), 4},
			"a short square":    {b.Square(load(b, Ones(521))), 17},
			"a product":         {b.Mul(load(b, Ones(256)), load(b, Ones(192))), 7},
		} {
			if len(c.got.Limbs) != c.limbs {
				t.Errorf("%s has %d limbs, want %d", name, len(c.got.Limbs), c.limbs)
			}
		}
	})
}
