// Package modeltest has helpers for the models' tests.
//
// It is variable time and not for secrets.
package modeltest

import (
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecc/ecc/reference"
	"github.com/ecc/ecc/reference/internal/curve"
	"github.com/ecc/ecc/reference/internal/design"
)

// Run multiplies the generator by k.
func Run(t testing.TB, m reference.Model, k *big.Int, o reference.Options) *reference.Result {
	t.Helper()
	r, err := m.ScalarMult(append([]byte{0}, k.Bytes()...), nil, &o)
	require.NoError(t, err)
	return r
}

// Ordinary returns a full-size scalar with nothing special about it.
func Ordinary(name string) *big.Int { return design.NewRandom(1).Below(curve.ByName(name).N) }

// BelowOrder returns n − d.
func BelowOrder(name string, d int64) *big.Int {
	return new(big.Int).Sub(curve.ByName(name).N, big.NewInt(d))
}

// Phases returns the executed count of each phase.
func Phases(r *reference.Result) map[string]int {
	cycles := map[string]int{}
	for _, p := range r.Phases {
		cycles[p.Name] = p.Cycles
	}
	return cycles
}

// Size returns n, or a tenth of it with -short.
func Size(n int) int {
	if testing.Short() {
		return max(n/10, 1)
	}
	return n
}

// Vectors returns the rows that WriteVectors writes.
func Vectors(t testing.TB, m reference.Model, unit string, n int, o reference.Options) [][]*big.Int {
	t.Helper()
	var text strings.Builder
	require.NoError(t, m.WriteVectors(&text, unit, n, &o))
	var rows [][]*big.Int
	for line := range strings.Lines(text.String()) {
		if strings.HasPrefix(line, "//") {
			continue
		}
		var row []*big.Int
		for word := range strings.FieldsSeq(line) {
			v, ok := new(big.Int).SetString(word, 16)
			require.True(t, ok, word)
			row = append(row, v)
		}
		rows = append(rows, row)
	}
	require.Len(t, rows, n)
	return rows
}

// Equal fails the test unless the numbers are equal.
func Equal(t testing.TB, want, got *big.Int, msgAndArgs ...any) {
	t.Helper()
	require.Equal(t, want.Text(16), got.Text(16), msgAndArgs...)
}

// BinaryMod reduces a polynomial modulo the curve's, one bit at a time.
func BinaryMod(name string, v *big.Int) *big.Int {
	f := curve.ByName(name).Field
	v = new(big.Int).Set(v)
	for v.BitLen() > f.M {
		shift := v.BitLen() - 1 - f.M
		v.SetBit(v, shift+f.M, 0)
		for _, e := range f.Tail {
			v.SetBit(v, shift+e, v.Bit(shift+e)^1)
		}
	}
	return v
}

// BinaryMul multiplies in the curve's field, one bit at a time.
func BinaryMul(name string, a, b *big.Int) *big.Int {
	v := new(big.Int)
	for i := b.BitLen() - 1; i >= 0; i-- {
		if v.Lsh(v, 1); b.Bit(i) == 1 {
			v.Xor(v, a)
		}
	}
	return BinaryMod(name, v)
}
