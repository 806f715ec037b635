// This is a user's first program, which the install stage builds in a module of its own.
package main

import (
	"bytes"
	"fmt"

	"github.com/ecc/ecc/curves"
	"github.com/ecc/ecc/ecdh"
	"github.com/ecc/ecc/keys"
	"github.com/ecc/ecc/sm2"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	curve := ecdh.For(curves.K283())
	alice, bob := must(curve.GenerateKey(nil)), must(curve.GenerateKey(nil))
	if !bytes.Equal(must(alice.ECDH(bob.PublicKey())), must(bob.ECDH(alice.PublicKey()))) {
		panic("the secrets differ")
	}

	key, message := must(sm2.GenerateKey()), []byte("installed")
	sig := must(sm2.Sign(key, sm2.DefaultID, message))
	public := must(keys.ParsePublic(must(keys.MarshalPEM(key.PublicKey())), nil))
	if err := sm2.Verify(must(public.SM2()), sm2.DefaultID, message, sig); err != nil {
		panic(err)
	}
	fmt.Println("ECDH agrees and SM2 verifies")
}
