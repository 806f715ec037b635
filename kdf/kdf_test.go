package kdf_test

import (
	"crypto/sha256"
	"crypto/sha3"
	"errors"
	"fmt"
	"hash"
	"log"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecc/ecc/curves"
	"github.com/ecc/ecc/kdf"
)

func ExampleX963() {
	secret := []byte("the result of ECDH")
	key, err := kdf.X963(sha256.New, secret, []byte("orders v1"), 16)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%x\n", key)
	// Output: 2adc68a60601b3be48fa160388db7f77
}

func TestBlocksAndLimits(t *testing.T) {
	for _, c := range []struct {
		derive        func(func() hash.Hash, []byte, []byte, int) ([]byte, error)
		before, after string // the counter
	}{
		{kdf.X963[hash.Hash], "secret", "info"},
		{kdf.Concat[hash.Hash], "", "secretinfo"},
	} {
		secret, info := []byte("secret"), []byte("info")
		var want []byte
		for i := 1; i <= 257; i++ {
			block := sha256.Sum256(fmt.Appendf(nil, "%s\x00\x00%s%s", c.before, []byte{byte(i >> 8), byte(i)}, c.after))
			want = append(want, block[:]...)
		}
		for _, length := range []int{1, 31, 32, 33, len(want)} {
			key, err := c.derive(sha256.New, secret, info, length)
			require.NoError(t, err)
			require.Equal(t, want[:length], key[:cap(key)])
		}

		key, err := c.derive(sha256.New, secret, nil, 1<<20)
		require.NoError(t, err)
		require.Len(t, key, 1<<20)
		for _, length := range []int{math.MinInt, -1, 0, 1<<20 + 1, math.MaxInt} {
			_, err = c.derive(sha256.New, secret, info, length)
			require.ErrorIs(t, err, curves.ErrOutOfRange)
		}
		_, err = c.derive(sha256.New, nil, info, 16)
		require.ErrorContains(t, err, "secret is empty")
		require.ErrorIs(t, err, curves.ErrOutOfRange)
		for _, h := range []func() hash.Hash{nil, func() hash.Hash { return nil }, func() hash.Hash { return (*sha3.SHA3)(nil) }} {
			_, err = c.derive(h, secret, info, 16)
			require.ErrorContains(t, err, "hash is nil")
			require.ErrorIs(t, err, errors.ErrUnsupported)
		}
	}
}
