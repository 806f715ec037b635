// Quickstart agrees keys on a binary curve and on SM2, and signs and verifies
// with SM2 and with ECDSA.
package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/ecc/ecc/curves"
	"github.com/ecc/ecc/ecdh"
	"github.com/ecc/ecc/ecdsa"
	"github.com/ecc/ecc/sm2"
)

func main() {
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(out io.Writer) error {
	return errors.Join(agree(out, curves.K283()), agree(out, curves.SM2()), signSM2(out), signECDSA(out, curves.P256()))
}

func agree(out io.Writer, c *curves.Curve) error {
	alice, err := ecdh.For(c).GenerateKey(nil)
	if err != nil {
		return err
	}
	bob, err := ecdh.For(c).GenerateKey(nil)
	if err != nil {
		return err
	}
	// Only the bytes of the public keys travel.
	aliceSecret, err := receive(alice, bob.PublicKey().Bytes())
	if err != nil {
		return err
	}
	bobSecret, err := receive(bob, alice.PublicKey().Bytes())
	if err != nil {
		return err
	}
	if !bytes.Equal(aliceSecret, bobSecret) {
		return errors.New("the two secrets differ")
	}
	_, err = fmt.Fprintf(out, "ECDH on %v: both sides have the same secret of %d bytes\n", c, len(aliceSecret))
	return err
}

// receive checks the peer's key and returns the shared secret, from which a real
// program derives its keys with crypto/hkdf.
func receive(key *ecdh.PrivateKey, share []byte) ([]byte, error) {
	peer, err := key.Curve().NewPublicKey(share)
	if err != nil {
		return nil, err
	}
	return key.ECDH(peer)
}

const message, forgery = "pay 100", "pay 900"

func signSM2(out io.Writer) error {
	key, err := sm2.GenerateKey()
	if err != nil {
		return err
	}
	sig, err := sm2.Sign(key, sm2.DefaultID, []byte(message))
	if err != nil {
		return err
	}
	return report(out, "SM2", func(text string) error {
		return sm2.Verify(key.PublicKey(), sm2.DefaultID, []byte(text), sig)
	})
}

func signECDSA(out io.Writer, c *curves.Curve) error {
	key, err := ecdsa.GenerateKey(c)
	if err != nil {
		return err
	}
	digest := sha256.Sum256([]byte(message))
	sig, err := ecdsa.SignDigest(key, digest[:])
	if err != nil {
		return err
	}
	return report(out, "ECDSA on "+c.Name(), func(text string) error {
		digest := sha256.Sum256([]byte(text))
		return ecdsa.VerifyDigest(key.PublicKey(), digest[:], sig)
	})
}

func report(out io.Writer, scheme string, verify func(text string) error) error {
	if err := verify(message); err != nil {
		return err
	}
	if verify(forgery) == nil {
		return errors.New("a forgery was accepted")
	}
	_, err := fmt.Fprintf(out, "%s: the signature verifies for %q, and not for %q\n", scheme, message, forgery)
	return err
}
