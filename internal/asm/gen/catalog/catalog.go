// Package catalog is the one place that lists the named curves. A new entry in
// Curves yields its field's kernels, its group and its constructor.
package catalog

import (
	"fmt"
	"math/big"
	"strings"
)

// A Curve is y² = x³ + Ax + B modulo the prime P or, if Binary,
// y² + xy = x³ + Ax² + B modulo the polynomial P.
type Curve struct {
	Name     string
	Aliases  []string
	OID      string
	Cofactor int
	Binary   bool

	P, A, B, Gx, Gy, N *big.Int
}

// Ident returns the curve's exported Go name, such as K283 or Secp256k1.
func (c Curve) Ident() string {
	return strings.ToUpper(c.Name[:1]) + strings.ReplaceAll(c.Name[1:], "-", "")
}

// FieldBits returns the length of a field element.
func (c Curve) FieldBits() int {
	if c.Binary {
		return c.P.BitLen() - 1
	}
	return c.P.BitLen()
}

// Package returns the name of the generated package that holds the curve's kernels.
func (c Curve) Package() string {
	if c.Binary {
		return fmt.Sprintf("gf%d", c.FieldBits())
	}
	if c.Name == "SM2" {
		return "sm2p256" // The plain name belongs to the protocol.
	}
	return strings.ToLower(c.Ident())
}

func hex(digits string) *big.Int {
	x, ok := new(big.Int).SetString(digits, 16)
	if !ok {
		panic("catalog: not hexadecimal: " + digits)
	}
	return x
}

func polynomial(exponents ...int) *big.Int {
	p := new(big.Int)
	for _, e := range exponents {
		p.SetBit(p, e, 1)
	}
	return p
}
