package ecdh_test

import (
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecc/ecc/curves"
	"github.com/ecc/ecc/ecdh"
	"github.com/ecc/ecc/internal/checks/curvetest"
	"github.com/ecc/ecc/internal/checks/subject"
)

func ExampleBatch() {
	keys, err := ecdh.GenerateKeys(ecdh.P256(), 3)
	if err != nil {
		log.Fatal(err)
	}
	secrets, errs := ecdh.Batch([]ecdh.Pair{
		{Private: keys[0], Peer: keys[1].PublicKey()},
		{Private: keys[0], Peer: nil},
		{Private: keys[0], Peer: keys[2].PublicKey()},
	})
	for i := range secrets {
		fmt.Println(len(secrets[i]), errs[i] == nil)
	}
	// Output:
	// 32 true
	// 0 false
	// 32 true
}

func requireLikeALoop(t *testing.T, pairs []ecdh.Pair) {
	t.Helper()
	secrets, errs := ecdh.Batch(pairs)
	require.Len(t, secrets, len(pairs))
	require.Len(t, errs, len(pairs))
	for i, p := range pairs {
		want, err := p.Private.ECDH(p.Peer)
		require.Equal(t, err, errs[i], "item %d of %d", i, len(pairs))
		require.Equal(t, want, secrets[i], "item %d of %d", i, len(pairs))
	}
}

// ring pairs each of n new keys with the next.
func ring(c ecdh.Curve, n int) []ecdh.Pair {
	keys, pairs := curvetest.Must(ecdh.GenerateKeys(c, n)), make([]ecdh.Pair, n)
	for i, k := range keys {
		pairs[i] = ecdh.Pair{Private: k, Peer: keys[(i+1)%n].PublicKey()}
	}
	return pairs
}

// requireSoundBatches generates n keys in one batch, and agrees with them in another.
func requireSoundBatches(t *testing.T, c ecdh.Curve, n int) {
	t.Helper()
	pairs, seen := ring(c, n), map[string]bool{}
	for _, p := range pairs {
		again := curvetest.Must(c.NewPrivateKey(p.Private.Bytes()))
		require.True(t, again.PublicKey().Equal(p.Private.PublicKey()), "%v, %d keys", c, n)
		require.True(t, p.Private.Curve() == c)
		seen[string(p.Private.Bytes())] = true
	}
	require.Len(t, seen, n)
	requireLikeALoop(t, pairs)
}

func TestBatchesOfEverySize(t *testing.T) {
	all := []ecdh.Curve{ecdh.X25519(), ecdh.For(curvetest.Must(curves.NewPrime(subject.Custom())))}
	for _, p := range subject.CustomBinary() {
		all = append(all, ecdh.For(curvetest.Must(curves.NewBinary(p))))
	}
	for _, c := range curvetest.Named() {
		all = append(all, ecdh.For(c))
	}
	for _, c := range all {
		everySize := slices.Contains([]ecdh.Curve{ecdh.X25519(), ecdh.P256(), ecdh.For(curves.K163())}, c)
		for _, n := range curvetest.BatchSizes(!everySize) {
			requireSoundBatches(t, c, n)
		}
	}
}

func TestBatchesUnderEveryChoice(t *testing.T) {
	for _, c := range []*curves.Curve{curves.SM2(), curves.K233()} {
		for _, v := range curvetest.Variants(c) {
			requireSoundBatches(t, ecdh.For(v.Curve), 17)
		}
	}
}

// inEachPlace puts each odd pair in each of eight neighbouring places, with ordinary pairs between.
func inEachPlace(c ecdh.Curve, odd []ecdh.Pair) []ecdh.Pair {
	ordinary := ring(c, 2)
	var pairs []ecdh.Pair
	for _, p := range odd {
		for range 8 {
			pairs = append(pairs, p, ordinary[0], ordinary[1])
		}
	}
	return pairs
}

func TestEdgeScalarsAndPointsInABatch(t *testing.T) {
	for _, named := range []*curves.Curve{curves.SM2(), curves.Secp256k1(), curves.K163()} {
		c := ecdh.For(named)
		var odd []ecdh.Pair
		for _, d := range curvetest.EdgeScalars(named) {
			k := curvetest.Must(c.NewPrivateKey(d))
			odd = append(odd, ecdh.Pair{Private: k, Peer: k.PublicKey()})
		}
		if testing.Short() {
			odd = odd[:2]
		}
		requireLikeALoop(t, inEachPlace(c, odd))
	}
}

func TestALowOrderPointSpoilsNoNeighbour(t *testing.T) {
	c := ecdh.X25519()
	k := curvetest.Must(c.GenerateKey(nil))
	var odd []ecdh.Pair
	// 0, 1, and p − 1, p and p + 1.
	nearP := func(low byte) []byte {
		return slices.Concat([]byte{low}, slices.Repeat([]byte{0xff}, 30), []byte{0x7f})
	}
	for _, u := range [][]byte{make([]byte, 32), append([]byte{1}, make([]byte, 31)...), nearP(0xec), nearP(0xed), nearP(0xee)} {
		odd = append(odd, ecdh.Pair{Private: k, Peer: curvetest.Must(c.NewPublicKey(u))})
	}
	_, errs := ecdh.Batch(odd)
	for _, err := range errs {
		require.ErrorIs(t, err, curves.ErrNotInSubgroup)
	}
	requireLikeALoop(t, inEachPlace(c, odd))
}

func TestAMixedBatch(t *testing.T) {
	ladder := ecdh.For(curvetest.Must(curves.P256().With(curves.Tuned, curves.Ladder)))
	var pairs []ecdh.Pair
	for _, c := range []ecdh.Curve{ecdh.P256(), ladder, ecdh.X25519(), ecdh.For(curves.B163())} {
		pairs = append(pairs, ring(c, 20)...)
	}
	p256, x25519 := pairs[0], pairs[40]
	pairs = append(pairs, ecdh.Pair{}, ecdh.Pair{Private: p256.Private}, ecdh.Pair{Private: new(ecdh.PrivateKey), Peer: p256.Peer},
		ecdh.Pair{Private: p256.Private, Peer: x25519.Peer}, ecdh.Pair{Private: x25519.Private, Peer: p256.Peer},
		ecdh.Pair{Private: p256.Private, Peer: p256.Peer.Precompute()}, ecdh.Pair{Private: pairs[20].Private, Peer: p256.Peer})
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
	requireLikeALoop(t, pairs)

	_, errs := ecdh.Batch(pairs)
	require.ErrorIs(t, errors.Join(errs...), curves.ErrCurveMismatch)
}

func TestGenerateKeysRefuses(t *testing.T) {
	for _, c := range []ecdh.Curve{nil, ecdh.For(nil)} {
		_, err := ecdh.GenerateKeys(c, 0)
		require.ErrorIs(t, err, curves.ErrUnknownCurve)
	}
	for _, n := range []int{-1, 1<<22 + 1} {
		_, err := ecdh.GenerateKeys(ecdh.P256(), n)
		require.ErrorIs(t, err, curves.ErrOutOfRange)
	}
}

func TestABatchAllocatesOnlyItsResults(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector allocates too")
	}
	pairs := ring(ecdh.For(curves.P192()), 640)
	allocated := func(n int) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		ecdh.Batch(pairs[:n])
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	// A result is a slice, its 24 bytes and an error, in sizes that the allocator rounds up.
	require.Less(t, allocated(640), allocated(64)+(640-64)*100)
}
