// Package concurrent tests that keys and curves can be shared, from their very
// first use. It is a package of its own so that no other test builds the tables
// first, and is at its sharpest under the race detector.
package concurrent

import (
	"crypto/sha256"
	"errors"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecc/ecc/curves"
	"github.com/ecc/ecc/ecdh"
	"github.com/ecc/ecc/ecdsa"
	"github.com/ecc/ecc/internal/checks/subject"
	"github.com/ecc/ecc/sm2"
)

const goroutines = 8

var digest = sha256.Sum256([]byte("shared"))

// atOnce releases the goroutines together, and returns their results.
func atOnce[T any](t *testing.T, work func() (T, error)) []T {
	t.Helper()
	results, errs := make([]T, goroutines), make([]error, goroutines)
	start := make(chan struct{})
	var wg sync.WaitGroup
	for i := range goroutines {
		wg.Go(func() {
			<-start
			results[i], errs[i] = work()
		})
	}
	close(start)
	wg.Wait()
	require.NoError(t, errors.Join(errs...))
	return results
}

func TestSharingFromFirstUse(t *testing.T) {
	list := []*curves.Curve{curves.K163(), curves.SM2()}
	if !testing.Short() {
		custom, err := curves.NewPrime(subject.Custom())
		require.NoError(t, err)
		list = append(curves.All(), custom)
		for _, c := range []*curves.Curve{curves.B163(), curves.P192()} {
			for _, v := range subject.Variants(c) {
				list = append(list, v.Curve)
			}
		}
	}
	t.Run("X25519", func(t *testing.T) { shareECDH(t, ecdh.X25519()) })
	for _, c := range list {
		t.Run(c.Name(), func(t *testing.T) {
			shareECDH(t, ecdh.For(c))
			if c.Equal(curves.SM2()) {
				shareSM2(t)
			} else {
				shareECDSA(t, c)
			}
		})
	}
}

func shareECDH(t *testing.T, c ecdh.Curve) {
	keys := atOnce(t, func() (*ecdh.PrivateKey, error) { return c.GenerateKey(nil) })
	for _, peer := range []*ecdh.PublicKey{keys[1].PublicKey(), keys[1].PublicKey().Precompute()} {
		secrets := atOnce(t, func() ([]byte, error) { return keys[0].ECDH(peer) })
		want, err := keys[1].ECDH(keys[0].PublicKey())
		require.NoError(t, err)
		for _, got := range secrets {
			assert.Equal(t, want, got)
		}
	}
}

func shareECDSA(t *testing.T, c *curves.Curve) {
	key, err := ecdsa.GenerateKey(c)
	require.NoError(t, err)
	sigs := atOnce(t, func() ([]byte, error) { return ecdsa.SignDigest(key, digest[:]) })
	atOnce(t, func() (int, error) { return 0, ecdsa.VerifyDigest(key.PublicKey(), digest[:], sigs[0]) })
	precomputed := key.PublicKey().Precompute()
	atOnce(t, func() (int, error) { return 0, ecdsa.VerifyDigest(precomputed, digest[:], sigs[1]) })
}

func shareSM2(t *testing.T) {
	key, err := sm2.GenerateKey()
	require.NoError(t, err)
	sigs := atOnce(t, func() ([]byte, error) { return sm2.Sign(key, sm2.DefaultID, digest[:]) })
	for _, public := range []*sm2.PublicKey{key.PublicKey(), key.PublicKey().Precompute()} {
		atOnce(t, func() (int, error) { return 0, sm2.Verify(public, sm2.DefaultID, digest[:], sigs[0]) })
		ciphertexts := atOnce(t, func() ([]byte, error) { return sm2.Encrypt(public, digest[:], sm2.C1C3C2) })
		for _, got := range atOnce(t, func() ([]byte, error) { return sm2.Decrypt(key, ciphertexts[0], sm2.AnyLayout) }) {
			assert.Equal(t, digest[:], got)
		}
	}
}
