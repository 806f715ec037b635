package group_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecc/ecc/internal/base/nat"
	"github.com/ecc/ecc/internal/group"
	"github.com/ecc/ecc/internal/group/named"
)

// A blindSpy is a group and a table that only records the blinds it is given.
type blindSpy struct {
	group.Group
	blinds []nat.Nat
}

func (s *blindSpy) BaseMult(_, blind nat.Nat) group.Point {
	s.blinds = append(s.blinds, blind)
	return group.Point{}
}

func (s *blindSpy) Mult(_ group.Point, k, blind nat.Nat) group.Point { return s.BaseMult(k, blind) }
func (s *blindSpy) MultX(_ group.Point, k, blind nat.Nat) nat.Nat    { return s.BaseMult(k, blind).X }

func (s *blindSpy) Precompute(group.Point) group.Table { return tableSpy{spy: s} }

func (s *blindSpy) Batcher() group.Batcher { return group.OneByOne{Group: s} }

type tableSpy struct {
	group.Table
	spy *blindSpy
}

func (s tableSpy) Mult(k, blind nat.Nat) group.Point { return s.spy.BaseMult(k, blind) }

// varying returns the bits that are set in some of the numbers and clear in others.
func varying(numbers []nat.Nat) (bits nat.Nat) {
	for _, x := range numbers {
		for i := range x {
			bits[i] |= x[i] ^ numbers[0][i]
		}
	}
	return bits
}

func lowBits(n int) (x nat.Nat) {
	x.Sub(&x, &nat.Nat{1}, nat.Limbs)
	x.Truncate(n)
	return x
}

// With so many draws, a fair bit stays the same less than once in 2^60 runs.
const draws = 128

func TestEverySecretMultiplicationGetsAFreshBlind(t *testing.T) {
	for _, spec := range []group.Spec{named.K163.Spec, named.P521.Spec, named.BrainpoolP256r1.Spec} {
		spy := &blindSpy{}
		c := &group.Curve{Spec: spec, NewGroup: func(*group.Curve) group.Group { return spy }}
		k, plain := &nat.Nat{1}, &group.Public{Curve: c, Point: c.Generator()}
		precomputed := plain.Precompute()
		want := lowBits(c.FieldBits - 1)
		want[0]-- // A blind is odd.

		for name, multiply := range map[string]func(){
			"BaseMult":            func() { c.BaseMult(k) },
			"Shared":              func() { c.Shared(plain, k) },
			"SharedX":             func() { c.SharedX(plain, k) },
			"Shared with a table": func() { c.Shared(&precomputed, k) },
		} {
			spy.blinds = nil
			for range draws {
				multiply()
			}
			require.Len(t, spy.blinds, draws)
			require.Equal(t, want, varying(spy.blinds), "%s: %s", c.Name, name)
		}
	}
}

func TestEveryItemOfABatchGetsAFreshBlind(t *testing.T) {
	for _, spec := range []group.Spec{named.K163.Spec, named.P521.Spec, named.BrainpoolP256r1.Spec} {
		spy := &blindSpy{}
		c := &group.Curve{Spec: spec, NewGroup: func(*group.Curve) group.Group { return spy }}
		want := lowBits(c.FieldBits - 1)
		want[0]--
		for n := 1; n <= group.BatchSize; n++ {
			items := make([]group.Product, n)
			c.BaseMults(items)
			c.MultXs(items)
		}
		seen := map[nat.Nat]bool{}
		for _, blind := range spy.blinds {
			seen[blind] = true
		}
		require.Len(t, seen, group.BatchSize*(group.BatchSize+1))
		require.Equal(t, want, varying(spy.blinds), c.Name)
	}
}

func TestRandomScalarsFillTheRange(t *testing.T) {
	// K-163's order is just above a power of two, so its top bit is all but never set.
	for c, bits := range map[*group.Curve]int{&named.K163: 162, &named.P521: 521, &named.BrainpoolP256r1: 256} {
		scalars := make([]nat.Nat, draws)
		for i := range scalars {
			scalars[i] = c.RandomScalar()
			require.EqualValues(t, 1, scalars[i].Less(&c.N))
		}
		require.Equal(t, lowBits(bits), varying(scalars), c.Name)
	}
}
