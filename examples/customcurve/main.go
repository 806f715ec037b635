// Customcurve agrees a key and signs on brainpoolP320r1 (RFC 5639), which the
// library does not name, and shows that a mistyped parameter is refused.
package main

import (
	"bytes"
	"crypto/sha512"
	"encoding/hex"
	"fmt"
	"log"

	"github.com/ecc/ecc/curves"
	"github.com/ecc/ecc/ecdh"
	"github.com/ecc/ecc/ecdsa"
)

func main() {
	params := curves.PrimeParams{
		Name: "brainpoolP320r1",
		P:    number("d35e472036bc4fb7e13c785ed201e065f98fcfa6f6f40def4f92b9ec7893ec28fcd412b1f1b32e27"),
		A:    number("3ee30b568fbab0f883ccebd46d3f3bb8a2a73513f5eb79da66190eb085ffa9f492f375a97d860eb4"),
		B:    number("520883949dfdbc42d3ad198640688a6fe13f41349554b49acc31dccd884539816f5eb4ac8fb1f1a6"),
		Gx:   number("43bd7e9afb53d8b85289bcc48ee5bfe6f20137d10a087eb6e7871e2a10a599c710af8d0d39e20611"),
		Gy:   number("14fdd05545ec1cc8ab4093247f77275e0743ffed117182eaa9c77877aaac6ac7d35245d1692e8ee1"),
		N:    number("d35e472036bc4fb7e13c785ed201e065f98fcfa5b68f12a32d482ec7ee8658e98691555b44c59311"),
	}
	c := must(curves.NewPrime(params))
	fmt.Printf("%v has %d bits of security\n", c, c.SecurityLevel())

	alice, bob := must(ecdh.For(c).GenerateKey(nil)), must(ecdh.For(c).GenerateKey(nil))
	fmt.Println("the secrets agree:", bytes.Equal(must(alice.ECDH(bob.PublicKey())), must(bob.ECDH(alice.PublicKey()))))

	key, digest := must(ecdsa.GenerateKey(c)), sha512.Sum384([]byte("a message"))
	sig := must(ecdsa.SignDigest(key, digest[:]))
	fmt.Println("the signature verifies:", ecdsa.VerifyDigest(key.PublicKey(), digest[:], sig) == nil)

	params.B[0]++
	_, err := curves.NewPrime(params)
	fmt.Println("with a typo in B:", err)
}

func number(digits string) []byte { return must(hex.DecodeString(digits)) }

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
