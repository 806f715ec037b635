package taint

import (
	"errors"

	"github.com/ecc/ecc/curves"
	"github.com/ecc/ecc/ecdh"
	"github.com/ecc/ecc/ecdsa"
	"github.com/ecc/ecc/internal/group/jacobian"
	"github.com/ecc/ecc/sm2"
)

// Valgrind follows the taint and not the values, so two items stand for any number.

func checkAgreementBatches(t *tracker, c ecdh.Curve) {
	keys := must(ecdh.GenerateKeys(c, 2))
	t.gave(keys[1].Bytes(), "ecdh.GenerateKeys")
	secrets, errs := ecdh.Batch([]ecdh.Pair{{Private: keys[0], Peer: keys[1].PublicKey()}, {Private: keys[1], Peer: keys[0].PublicKey()}})
	t.gave(must(secrets[1], errors.Join(errs...)), "ecdh.Batch")
}

// checkRounds takes the one way to multiply that two items do not reach.
func checkRounds(t *tracker, c *curves.Curve) {
	keys := must(ecdh.GenerateKeys(ecdh.For(c), jacobian.FewestInRounds))
	t.gave(keys[1].Bytes(), "ecdh.GenerateKeys")
}

func checkBatches(t *tracker, c *curves.Curve) {
	checkAgreementBatches(t, ecdh.For(c))
	digests := [][]byte{digest[:], digest[:]}
	if c.Equal(curves.SM2()) {
		sigs, errs := sm2.SignBatch(must(sm2.GenerateKey()), digests)
		must(sigs, errors.Join(errs...))
		t.ran("sm2.SignBatch")
		return
	}
	sigs, errs := ecdsa.SignBatch(must(ecdsa.GenerateKey(c)), digests)
	must(sigs, errors.Join(errs...))
	t.ran("ecdsa.SignBatch")
}
