// Package subject lists the curves, backends and multipliers that the checks
// and the benchmark run on.
package subject

import (
	"encoding/hex"

	"github.com/ecc/ecc/curves"
)

// A Variant is a curve under one backend and one multiplier.
type Variant struct {
	Curve      *curves.Curve
	Backend    curves.Backend
	Multiplier curves.Multiplier
}

// Pair names the backend and the multiplier, as in "Tuned+Ladder".
func (v Variant) Pair() string { return v.Backend.String() + "+" + v.Multiplier.String() }

// Backends and Multipliers hold every constant of their types.
var (
	Backends    = []curves.Backend{curves.Tuned, curves.TwoStage, curves.Interleaved}
	Multipliers = []curves.Multiplier{curves.Fastest, curves.Ladder, curves.Comb4}
)

// Variants returns c under every pair that Curve.With accepts for it.
func Variants(c *curves.Curve) (variants []Variant) {
	for _, b := range Backends {
		for _, m := range Multipliers {
			if with, err := c.With(b, m); err == nil {
				variants = append(variants, Variant{with, b, m})
			}
		}
	}
	return variants
}

// Custom returns brainpoolP256t1 of RFC 5639. It is not a named curve here, and
// has a = −3, so the generic code of crypto/elliptic can run it too.
func Custom() curves.PrimeParams {
	return curves.PrimeParams{
		Name: "brainpoolP256t1",
		P:    number("a9fb57dba1eea9bc3e660a909d838d726e3bf623d52620282013481d1f6e5377"),
		A:    number("a9fb57dba1eea9bc3e660a909d838d726e3bf623d52620282013481d1f6e5374"),
		B:    number("662c61c430d84ea4fe66a7733d0b76b7bf93ebc4af2f49256ae58101fee92b04"),
		Gx:   number("a3e8eb3cc1cfe7b7732213b23a656149afa142c47aafbc2b79a191562e1305f4"),
		Gy:   number("2d996c823439c56d7f7b22e14644417e69bcb6de39d027001dabe8f35b25c9be"),
		N:    number("a9fb57dba1eea9bc3e660a909d838d718c397aa3b561a6f7901e0e82974856a7"),
	}
}

func number(digits string) []byte {
	b, err := hex.DecodeString(digits)
	if err != nil {
		panic(err)
	}
	return b
}
