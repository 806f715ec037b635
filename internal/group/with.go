package group

import (
	"errors"
	"fmt"
	"sync"

	"github.com/ecc/ecc/internal/asm/kernel"
	"github.com/ecc/ecc/internal/field"
)

type variantKey struct {
	name       string
	backend    Backend
	multiplier Multiplier
}

// variants maps a variantKey to the one *Curve for that choice on a named curve,
// so that keys made at different times share tables.
var variants sync.Map

// With returns the same curve with other algorithms.
func (c *Curve) With(b Backend, m Multiplier) (*Curve, error) {
	if m < Fastest || m > Comb4 {
		return nil, fmt.Errorf("%w: there is no Multiplier(%d)", errors.ErrUnsupported, m)
	}
	backend, err := c.backendFor(b)
	if err != nil {
		return nil, err
	}
	if c.OID == nil {
		return c.variant(backend, m), nil
	}
	// Every variant descends from the static curve, so that one gets here first.
	original, _ := variants.LoadOrStore(variantKey{c.Name, Tuned, Fastest}, c)
	chosen, _ := variants.LoadOrStore(variantKey{c.Name, b, m}, original.(*Curve).variant(backend, m))
	return chosen.(*Curve), nil
}

// backendFor returns what makes c's field on b, which is nil for a binary field.
func (c *Curve) backendFor(b Backend) (func() *kernel.Prime, error) {
	var reason string
	switch {
	case b < Tuned || b > Interleaved:
		reason = fmt.Sprintf("there is no Backend(%d)", b)
	case c.Binary && b != Tuned:
		reason = "TwoStage and Interleaved are for prime fields, and the binary curve " + c.Name + " has only Tuned"
	case b == Tuned && c.OID == nil:
		reason = "Tuned is code generated for a named curve, and " + c.Name + " is a custom one: use Interleaved"
	case b == Tuned:
		return c.tuned, nil
	case b == Interleaved:
		return func() *kernel.Prime { return field.Interleaved(&c.P) }, nil
	case c.P != field.TwoStage().P:
		reason = "TwoStage reduces modulo SM2's prime only, and " + c.Name + " has another"
	default:
		return field.TwoStage, nil
	}
	return nil, fmt.Errorf("%w: %s", errors.ErrUnsupported, reason)
}

func (c *Curve) variant(backend func() *kernel.Prime, m Multiplier) *Curve {
	return &Curve{Spec: c.Spec, newOrder: c.newOrder, tuned: c.tuned, newGroup: func(v *Curve) Group {
		if c.Binary {
			return c.withBinary(m)
		}
		return newComposed(v, backend(), m)
	}}
}
