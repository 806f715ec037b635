//go:build timing

package timing

import (
	"crypto/rand"
	"flag"
	"math"
	"math/bits"
	mathrand "math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/ecc/ecc/curves"
	"github.com/ecc/ecc/ecdh"
	"github.com/ecc/ecc/ecdsa"
	"github.com/ecc/ecc/sm2"
)

var samples = flag.Int("samples", 40_000, "how many calls to time for each operation")

// threshold is well above the usual 4.5, since each run takes the largest of
// hundreds of statistics.
const threshold = 10

// An operation prepares a call with the given secret. Only the call is timed.
type operation func(secret []byte) (call func())

// statistic returns the largest |t| between a sparse fixed secret and random ones.
func statistic(size int, op operation) float64 {
	const batch = 500
	var times [2][]float64
	for range (*samples + batch - 1) / batch {
		// Every call has a key of its own, so that neither class is warmer in the cache.
		var calls [batch]func()
		var classes [batch]int
		for i := range calls {
			secret := make([]byte, size)
			if classes[i] = mathrand.N(2); classes[i] == 1 {
				_, _ = rand.Read(secret[1:]) // It never fails, and the zero byte keeps the scalar in range.
			}
			secret[size-1] |= 1
			calls[i] = op(secret)
		}
		for i, call := range calls {
			start := time.Now()
			call()
			elapsed := time.Since(start)
			times[classes[i]] = append(times[classes[i]], float64(elapsed))
		}
	}

	// Interruptions only add time, so the faster calls show a difference best.
	all := slices.Sorted(slices.Values(slices.Concat(times[0], times[1])))
	largest := 0.0
	for _, share := range []float64{0.5, 0.75, 0.9, 0.99, 1} {
		limit := all[int(share*float64(len(all)-1))]
		meanA, errorA := meanUpTo(times[0], limit)
		meanB, errorB := meanUpTo(times[1], limit)
		if t := math.Abs(meanA-meanB) / math.Sqrt(errorA+errorB); t > largest { // An empty class gives NaN.
			largest = t
		}
	}
	return largest
}

// meanUpTo returns the mean of the times up to a limit, and the variance of that mean.
func meanUpTo(times []float64, limit float64) (mean, variance float64) {
	var n, squares float64
	for _, x := range times {
		if x <= limit {
			n++
			step := x - mean
			mean += step / n
			squares += step * (x - mean)
		}
	}
	return mean, squares / (n - 1) / n
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func agreeing(c ecdh.Curve) operation {
	peer := must(c.GenerateKey(nil)).PublicKey()
	return func(secret []byte) func() {
		key := must(c.NewPrivateKey(secret))
		return func() { must(key.ECDH(peer)) }
	}
}

// deriving times the fixed-base multiplication, which signing does with its nonce.
func deriving(c ecdh.Curve) operation {
	return func(secret []byte) func() { return func() { must(c.NewPrivateKey(secret)) } }
}

func signing(c *curves.Curve) operation {
	digest := make([]byte, 32)
	return func(secret []byte) func() {
		if c.Equal(curves.SM2()) {
			key := must(sm2.NewPrivateKey(secret))
			return func() { must(sm2.SignDigest(key, digest)) }
		}
		key := must(ecdsa.NewPrivateKey(c, secret))
		return func() { must(ecdsa.SignDigest(key, digest)) }
	}
}

func TestSecretsTakeTheSameTime(t *testing.T) {
	check := func(name string, size int, op operation) {
		t.Run(name, func(t *testing.T) {
			got := statistic(size, op)
			t.Logf("|t| = %.1f", got)
			require.Less(t, got, float64(threshold))
		})
	}
	check("X25519/derive", 32, deriving(ecdh.X25519()))
	check("X25519/ecdh", 32, agreeing(ecdh.X25519()))
	for _, c := range curves.All() {
		check(c.Name()+"/derive", c.ScalarSize(), deriving(ecdh.For(c)))
		check(c.Name()+"/ecdh", c.ScalarSize(), agreeing(ecdh.For(c)))
		check(c.Name()+"/sign", c.ScalarSize(), signing(c))
	}
}

var sink uint64

// The control is a real ECDH, and a few multiplications for each bit that is set in the key.
func TestLeakyControlIsCaught(t *testing.T) {
	agree := agreeing(ecdh.For(curves.SM2()))
	got := statistic(32, func(secret []byte) func() {
		call := agree(secret)
		return func() {
			call()
			for _, b := range secret {
				for range 8 * bits.OnesCount8(b) {
					sink = sink*sink + 1
				}
			}
		}
	})
	t.Logf("|t| = %.1f", got)
	require.Greater(t, got, float64(threshold), "the machine is too noisy, or the samples too few, for this test to mean anything")
}
