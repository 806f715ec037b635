package main

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func Example() {
	main()
	// Output:
	// the secrets agree: true
	// with the point of order 2: no point of the subgroup has this x
}

// These throwaway keys and their secret were made with the openssl command.
func TestAgreesWithOpenSSL(t *testing.T) {
	g := sect163r1()
	key := must(g.order.NewScalar(number("0230ae67297c0f03bcb472e133acdff2494a914b0e")))
	peer := number("02d97f8b24c15ca978b9d13e08033969db9d8abedb")
	require.Equal(t, number("05aabf6ae51bbe10c86dad3e43f345e84295fb2848"), must(g.multiply(key, g.generator)))
	require.Equal(t, number("065af5eeb4f38a9f917662a6684ab1502d1b271269"), must(g.multiply(key, peer)))
}

// (n − 1)·P has the x of P only if P has order n.
func TestOnlyTheSubgroupIsAccepted(t *testing.T) {
	g, accepted := sect163r1(), 0
	minusOne := g.order.One()
	minusOne.Negate(minusOne)
	for i := range byte(64) {
		x := slices.Concat(g.generator[:20], []byte{i})
		if product, err := g.multiply(minusOne, x); err == nil {
			require.Equal(t, x, product)
			accepted++
		}
	}
	require.InDelta(t, 16, accepted, 10)
}
