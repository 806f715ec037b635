// This program only signs and verifies SM2. The benchmark measures its size.
package main

import "github.com/ecc/ecc/sm2"

func main() {
	key, err := sm2.GenerateKey()
	if err != nil {
		panic(err)
	}
	message := []byte("message")
	sig, err := sm2.Sign(key, sm2.DefaultID, message)
	if err != nil {
		panic(err)
	}
	if err := sm2.Verify(key.PublicKey(), sm2.DefaultID, message, sig); err != nil {
		panic(err)
	}
}
