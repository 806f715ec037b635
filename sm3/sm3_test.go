package sm3_test

import (
	"crypto/hmac"
	"encoding"
	"fmt"
	"hash"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecc/ecc/sm3"
)

func ExampleSum() {
	fmt.Printf("%x\n", sm3.Sum([]byte("abc")))
	// Output: 66c7f0f462eeedd9d1f2d46bdc10e4e24167c4875cf2f7a2297da02b8f4ba8e0
}

func ExampleNew_hmac() {
	mac := hmac.New(sm3.New, []byte("key"))
	mac.Write([]byte("message"))
	fmt.Printf("%x\n", mac.Sum(nil))
	// Output: 34c90b291a80b7fd7f2be43d683935bab9d149164666c4ef8857c815cf2ef832
}

func TestHash(t *testing.T) {
	head, tail := strings.Repeat("head", 25), strings.Repeat("tail", 30)
	want := sm3.Sum([]byte(head + tail))
	finish := func(h hash.Hash) {
		t.Helper()
		n, err := io.WriteString(h, tail)
		require.NoError(t, err)
		require.Len(t, tail, n)
		require.Equal(t, append([]byte("prefix"), want[:]...), h.Sum([]byte("prefix")))
	}

	h := sm3.New()
	require.Equal(t, [2]int{sm3.Size, sm3.BlockSize}, [2]int{h.Size(), h.BlockSize()})
	h.Write([]byte("forgotten"))
	h.Reset()
	h.Write([]byte(head))
	h.Sum(nil)
	clone, err := h.(hash.Cloner).Clone()
	require.NoError(t, err)
	state, err := h.(encoding.BinaryMarshaler).MarshalBinary()
	require.NoError(t, err)
	finish(h)
	finish(clone)

	restore := h.(encoding.BinaryUnmarshaler).UnmarshalBinary
	require.NoError(t, restore(state))
	for _, bad := range [][]byte{nil, state[:len(state)-1], append([]byte{'x'}, state[1:]...)} {
		require.Error(t, restore(bad))
	}
	finish(h)
}

func BenchmarkSum(b *testing.B) {
	data := make([]byte, 16<<10)
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		sm3.Sum(data)
	}
}
