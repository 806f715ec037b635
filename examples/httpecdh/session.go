package main

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/sha256"
	"io"
	"slices"

	"github.com/ecc/ecc/ecdh"
)

// A session protects one request and its reply, each under its own key.
type session struct{ request, reply cipher.AEAD }

// newSession agrees a secret, and binds the keys derived from it to both shares.
func newSession(own *ecdh.PrivateKey, peer, client, service *ecdh.PublicKey) (s session, err error) {
	secret, err := own.ECDH(peer)
	if err != nil {
		return s, err
	}
	shares := slices.Concat(client.Bytes(), service.Bytes())
	keys, err := hkdf.Key(sha256.New, secret, shares, "httpecdh example", 64)
	if err != nil {
		return s, err
	}
	if s.request, err = newGCM(keys[:32]); err != nil {
		return s, err
	}
	s.reply, err = newGCM(keys[32:])
	return s, err
}

// newGCM picks its own nonces, so that answering a replayed request repeats none.
func newGCM(key []byte) (cipher.AEAD, error) {
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}

func open(key cipher.AEAD, body io.Reader) ([]byte, error) {
	sealed, err := io.ReadAll(body)
	if err != nil {
		return nil, err
	}
	return key.Open(nil, nil, sealed, nil)
}
