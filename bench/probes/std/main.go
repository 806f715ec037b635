// This program only signs and verifies with crypto/ecdsa. The benchmark
// measures its size.
package main

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
)

func main() {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		panic(err)
	}
	digest := make([]byte, 32)
	sig, err := ecdsa.SignASN1(rand.Reader, key, digest)
	if err != nil {
		panic(err)
	}
	if !ecdsa.VerifyASN1(&key.PublicKey, digest, sig) {
		panic("the signature does not verify")
	}
}
