package main

import (
	"crypto/sha1" //nolint:gosec // old devices sign with it; it is never the default
	"crypto/sha256"
	"crypto/sha512"
	"errors"
	"flag"
	"hash"
	"io"
	"maps"
	"slices"

	"github.com/ecc/ecc/ecdsa"
	"github.com/ecc/ecc/keys"
	"github.com/ecc/ecc/sm2"
)

const (
	asRaw = "raw"
	asSKF = "skf"
)

// A scheme is SM2 or ECDSA, with one public key and the ID or hash to use.
type scheme interface {
	newHash() (hash.Hash, error)
	sign(key *keys.Private, digest []byte) ([]byte, error)
	verify(digest, der []byte) error
	toRaw(der []byte) ([]byte, error)
	// toDER converts a signature that has the given -format.
	toDER(sig []byte, format string) ([]byte, error)
	// explain says what would make a signature verify, if it can find out.
	explain(message, sig []byte, format string) string
}

type schemeFlags struct {
	fs       *flag.FlagSet
	id, hash *string
}

func declareSchemeFlags(fs *flag.FlagSet) schemeFlags {
	return schemeFlags{
		fs,
		fs.String("id", sm2.DefaultID, "for SM2, the signer's `ID`; -id= is the empty ID"),
		choiceFlag(fs, "hash", "", "for ECDSA, the `hash` (default sha256)", hashNames()...),
	}
}

func (f schemeFlags) scheme(key *keys.Public) (scheme, error) {
	switch key.CurveName() {
	case x25519Name:
		return nil, errors.New("an X25519 key is for ecdh, and cannot sign or verify")
	case sm2Name:
		if *f.hash != "" {
			return nil, usagef("-hash is for ECDSA; an SM2 key always signs with SM3")
		}
		public, err := key.SM2()
		return sm2Scheme{public, *f.id}, err
	}
	if isSet(f.fs, "id") {
		return nil, usagef("-id is for SM2, and the key is on %s", key.CurveName())
	}
	public, err := key.ECDSA()
	if *f.hash == "" {
		return ecdsaScheme{public, "sha256"}, err
	}
	return ecdsaScheme{public, *f.hash}, err
}

// digestOf hashes a message of any length in constant memory.
func digestOf(s scheme, message io.Reader) ([]byte, error) {
	h, err := s.newHash()
	if err != nil {
		return nil, err
	}
	if _, err := io.Copy(h, message); err != nil {
		return nil, err
	}
	return h.Sum(nil), nil
}

type sm2Scheme struct {
	key *sm2.PublicKey
	id  string
}

func (s sm2Scheme) newHash() (hash.Hash, error) { return sm2.NewHash(s.key, s.id) }

func (sm2Scheme) sign(key *keys.Private, digest []byte) ([]byte, error) {
	k, err := key.SM2()
	if err != nil {
		return nil, err
	}
	return sm2.SignDigest(k, digest)
}

func (s sm2Scheme) verify(digest, der []byte) error { return sm2.VerifyDigest(s.key, digest, der) }

func (sm2Scheme) toRaw(der []byte) ([]byte, error) { return sm2.SignatureToRaw(der) }

func (sm2Scheme) toDER(sig []byte, format string) ([]byte, error) {
	switch format {
	case asRaw:
		return sm2.SignatureFromRaw(sig)
	case asSKF:
		return sm2.SignatureFromSKF(sig)
	}
	return sig, nil
}

type ecdsaScheme struct {
	key  *ecdsa.PublicKey
	hash string
}

func hashes() map[string]func() hash.Hash {
	return map[string]func() hash.Hash{
		"sha1": sha1.New, "sha224": sha256.New224, "sha256": sha256.New, "sha384": sha512.New384, "sha512": sha512.New,
	}
}

func hashNames() []string { return slices.Sorted(maps.Keys(hashes())) }

func (s ecdsaScheme) newHash() (hash.Hash, error) { return hashes()[s.hash](), nil }

func (ecdsaScheme) sign(key *keys.Private, digest []byte) ([]byte, error) {
	k, err := key.ECDSA()
	if err != nil {
		return nil, err
	}
	return ecdsa.SignDigest(k, digest)
}

func (s ecdsaScheme) verify(digest, der []byte) error { return ecdsa.VerifyDigest(s.key, digest, der) }

func (s ecdsaScheme) toRaw(der []byte) ([]byte, error) {
	return ecdsa.SignatureToRaw(s.key.Curve(), der)
}

func (s ecdsaScheme) toDER(sig []byte, format string) ([]byte, error) {
	switch format {
	case asRaw:
		return ecdsa.SignatureFromRaw(s.key.Curve(), sig)
	case asSKF:
		return nil, usagef("-format skf is for SM2")
	}
	return sig, nil
}
