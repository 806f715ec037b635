package vectors

import (
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"hash"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecc/ecc/curves"
	"github.com/ecc/ecc/ecdh"
	"github.com/ecc/ecc/kdf"
	"github.com/ecc/ecc/sm3"
)

// hashNamed returns a hash by the name that the vectors give it, such as "SHA-256".
func hashNamed(t testing.TB, name string) func() hash.Hash {
	t.Helper()
	h := map[string]func() hash.Hash{
		"SHA-1": sha1.New, "SHA-224": sha256.New224, "SHA-256": sha256.New,
		"SHA-384": sha512.New384, "SHA-512": sha512.New, "SM3": sm3.New,
	}[name]
	require.NotNil(t, h, name)
	return h
}

type kdfCase struct {
	Name, KDF, Hash      string
	Secret, Info, Output hexBytes
	Length               int
}

func (c *kdfCase) check(t *testing.T) {
	t.Helper()
	derive := map[string]func(func() hash.Hash, []byte, []byte, int) ([]byte, error){
		"X9.63": kdf.X963[hash.Hash], "concat": kdf.Concat[hash.Hash],
	}[c.KDF]
	require.NotNil(t, derive, c.Name)
	got, err := derive(hashNamed(t, c.Hash), c.Secret, c.Info, c.Length)
	require.NoError(t, err, c.Name)
	equalBytes(t, c.Output, got, c.Name)
}

func TestKDFCAVP(t *testing.T) {
	for _, r := range readRecords(t, "conformance/cavp/ansx963_2001.rsp", "key_data", 100) {
		want := r.bytes(t, "key_data")
		c := kdfCase{r.text(t, "Z"), "X9.63", r.headers[0], r.bytes(t, "Z"), r.bytes(t, "SharedInfo"), want, len(want)}
		c.check(t)
	}
}

func TestKDFPartners(t *testing.T) {
	for _, c := range readCases[kdfCase](t, "interop/kdf.json", 24) {
		c.check(t)
	}
}

func TestKDFAfterECDH(t *testing.T) {
	for _, c := range readCases[struct {
		kdfCase
		Curve, Mode   string
		Private, Peer hexBytes
	}](t, "interop/ecdh_kdf.json", 16) {
		t.Run(c.Name, func(t *testing.T) {
			curve, err := curves.ByName(c.Curve)
			require.NoError(t, err)
			k, err := ecdh.For(curve).NewPrivateKey(c.Private)
			require.NoError(t, err)
			peer, err := ecdh.For(curve).NewPublicKey(c.Peer)
			require.NoError(t, err)
			agree := map[string]func(*ecdh.PublicKey) ([]byte, error){"plain": k.ECDH, "cofactor": k.CofactorECDH}[c.Mode]
			secret, err := agree(peer)
			require.NoError(t, err)
			equalBytes(t, c.Secret, secret)
			c.check(t)
		})
	}
}

func TestSM3Standard(t *testing.T) {
	cases := readJSON[struct {
		SM3 []struct{ Message, Digest hexBytes }
	}](t, "conformance/sm2_sm3.json").SM3
	require.Len(t, cases, 2)
	for _, c := range cases {
		sum := sm3.Sum(c.Message)
		equalBytes(t, c.Digest, sum[:])
	}
}
