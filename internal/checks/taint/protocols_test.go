package taint

import (
	"crypto"
	"crypto/sha256"

	"github.com/ecc/ecc/curves"
	"github.com/ecc/ecc/ecdh"
	"github.com/ecc/ecc/ecdsa"
	"github.com/ecc/ecc/ecqv"
	"github.com/ecc/ecc/internal/checks/subject"
	"github.com/ecc/ecc/internal/protocol/bridge"
	"github.com/ecc/ecc/sm2"
)

var digest = sha256.Sum256([]byte("a public message"))

// checkVariant checks all that can be done with a secret on one curve.
func checkVariant(t *tracker, v subject.Variant) {
	checkECDH(t, ecdh.For(v.Curve))
	checkPoints(t, v.Curve)
	// Under another pair they would add only the multiplications just checked.
	if v.Backend == curves.Tuned && v.Multiplier == curves.Fastest {
		checkImplicit(t, ecdh.For(v.Curve))
		checkBatches(t, v.Curve)
	}
	if v.Multiplier == curves.Fastest && !bridge.Inner(v.Curve).Binary {
		checkRounds(t, v.Curve)
	}
	if v.Curve.Equal(curves.SM2()) {
		checkSM2(t, v)
	} else {
		checkECDSA(t, v.Curve)
	}
}

func checkECDH(t *tracker, c ecdh.Curve) {
	fresh := must(c.GenerateKey(nil))
	t.gave(fresh.Bytes(), "ecdh.Curve.GenerateKey", "ecdh.PrivateKey.Bytes")
	size := len(fresh.Bytes())
	key := must(c.NewPrivateKey(secretBytes(size)))
	if c != ecdh.X25519() {
		refused(c.NewPrivateKey(tooLarge(size)))
	}
	t.ran("ecdh.Curve.NewPrivateKey")

	peer := must(c.NewPublicKey(fresh.PublicKey().Bytes()))
	_, _, _ = key.Public(), key.Curve(), key.Equal(fresh)
	t.ran("ecdh.PrivateKey.PublicKey", "ecdh.PrivateKey.Public", "ecdh.PrivateKey.Curve", "ecdh.PrivateKey.Equal")
	t.gave(must(key.ECDH(peer)), "ecdh.PrivateKey.ECDH")
	t.gave(must(key.CofactorECDH(peer.Precompute())), "ecdh.PrivateKey.CofactorECDH", "ecdh.PublicKey.Precompute")
}

// checkImplicit checks the protocols that add a peer's points.
func checkImplicit(t *tracker, c ecdh.Curve) {
	ca, request := must(c.GenerateKey(nil)), must(c.GenerateKey(nil))
	point, contribution, err := ecqv.Issue(ca, request.PublicKey(), func([]byte) ([]byte, error) { return digest[:], nil })
	t.gave(must(ca, err).Bytes(), "ecqv.Issue")
	key := must(ecqv.PrivateKey(request, ca.PublicKey(), point, digest[:], contribution))
	t.gave(key.Bytes(), "ecqv.PrivateKey")
	t.gave(must(key.MQV(request, ca.PublicKey(), ca.PublicKey())), "ecdh.PrivateKey.MQV")
}

func checkPoints(t *tracker, c *curves.Curve) {
	k := secretBytes(c.ScalarSize())
	p := must(c.ScalarBaseMult(k))
	t.gave(p.Bytes(), "curves.Curve.ScalarBaseMult", "curves.Point.Bytes")
	q := must(p.ScalarMult(k))
	t.gave(q.BytesCompressed(), "curves.Point.ScalarMult", "curves.Point.BytesCompressed")
	// Valgrind follows the taint and not the values, so one sum stands for all.
	sum := must(p.Add(q.Negate()))
	t.gave(sum.Bytes(), "curves.Point.Add", "curves.Point.Negate")
	t.gave(must(sum.Sub(p)).Bytes(), "curves.Point.Sub")
	_, _, _ = sum.Equal(p), sum.IsInfinity(), sum.Curve()
	t.ran("curves.Point.Equal", "curves.Point.IsInfinity", "curves.Point.Curve")
}

func checkECDSA(t *tracker, c *curves.Curve) {
	fresh := must(ecdsa.GenerateKey(c))
	t.gave(fresh.Bytes(), "ecdsa.GenerateKey", "ecdsa.PrivateKey.Bytes")
	key := must(ecdsa.NewPrivateKey(c, secretBytes(c.ScalarSize())))
	refused(ecdsa.NewPrivateKey(c, tooLarge(c.ScalarSize())))
	t.ran("ecdsa.NewPrivateKey")
	_, _, _, _ = key.PublicKey(), key.Public(), key.Curve(), key.Equal(fresh)
	t.ran("ecdsa.PrivateKey.PublicKey", "ecdsa.PrivateKey.Public", "ecdsa.PrivateKey.Curve", "ecdsa.PrivateKey.Equal")

	must(ecdsa.SignDigest(key, digest[:])) // It calls the method.
	t.ran("ecdsa.SignDigest", "ecdsa.PrivateKey.Sign")
	raw, _, err := ecdsa.SignRecoverable(key, digest[:])
	must(raw, err)
	t.ran("ecdsa.SignRecoverable")
	if c.OID() != nil {
		must(ecdsa.SignDeterministic(key, crypto.SHA256, digest[:]))
		t.ran("ecdsa.SignDeterministic")
	}
	if signer, err := key.StdSigner(); err == nil {
		must(signer.Sign(nil, digest[:], crypto.SHA256))
		t.ran("ecdsa.PrivateKey.StdSigner")
	}
	t.gave(key.Bytes(), "ecdsa.PrivateKey.Bytes") // Signing has not declassified the key.
}

func checkSM2(t *tracker, v subject.Variant) {
	with := func(k *sm2.PrivateKey) *sm2.PrivateKey { return must(k.With(v.Backend, v.Multiplier)) }
	fresh := with(must(sm2.GenerateKey()))
	t.gave(fresh.Bytes(), "sm2.GenerateKey", "sm2.PrivateKey.With", "sm2.PrivateKey.Bytes")
	key := with(must(sm2.NewPrivateKey(secretBytes(32))))
	refused(sm2.NewPrivateKey(tooLarge(32)))
	t.ran("sm2.NewPrivateKey")
	_, _, _, _ = key.PublicKey(), key.Public(), key.Curve(), key.Equal(fresh)
	t.ran("sm2.PrivateKey.PublicKey", "sm2.PrivateKey.Public", "sm2.PrivateKey.Curve", "sm2.PrivateKey.Equal")

	must(sm2.Sign(key, sm2.DefaultID, digest[:]))
	t.ran("sm2.Sign")
	must(sm2.SignDigest(key, digest[:]))
	t.ran("sm2.SignDigest")
	must(key.Sign(nil, digest[:], crypto.Hash(0)))
	t.ran("sm2.PrivateKey.Sign")
	must(key.SignMessage(nil, digest[:], sm2.SignerOpts{ID: sm2.DefaultID}))
	t.ran("sm2.PrivateKey.SignMessage")

	checkEncryption(t, key, key.PublicKey(), sm2.ASN1)
	checkEncryption(t, key, key.PublicKey().Precompute(), sm2.C1C2C3)
	checkExchange(t, key, fresh, with(must(sm2.GenerateKey())), with(must(sm2.GenerateKey())))
	t.gave(key.Bytes(), "sm2.PrivateKey.Bytes")
}

func checkEncryption(t *tracker, key *sm2.PrivateKey, to *sm2.PublicKey, layout sm2.Layout) {
	ciphertext := published(must(sm2.Encrypt(to, secretBytes(300), layout)))
	t.ran("sm2.Encrypt")
	t.gave(must(sm2.Decrypt(key, ciphertext, layout)), "sm2.Decrypt")
	ciphertext[len(ciphertext)-1] ^= 1
	refused(sm2.Decrypt(key, ciphertext, sm2.AnyLayout))
	t.ran("sm2.Decrypt")
}

func checkExchange(t *tracker, a, aEphemeral, b, bEphemeral *sm2.PrivateKey) {
	first := must(sm2.Exchange(sm2.Initiator, "a", a, aEphemeral,
		sm2.Peer{ID: "b", Key: b.PublicKey(), Ephemeral: bEphemeral.PublicKey()}, 48))
	second := must(sm2.Exchange(sm2.Responder, "b", b, bEphemeral,
		sm2.Peer{ID: "a", Key: a.PublicKey().Precompute(), Ephemeral: aEphemeral.PublicKey()}, 48))
	t.gave(first.UnconfirmedKey(), "sm2.Exchange", "sm2.Agreement.UnconfirmedKey")
	t.gave(must(first.Confirm(published(second.Tag()))), "sm2.Agreement.Confirm", "sm2.Agreement.Tag")
	refused(second.Confirm(published(second.Tag())))
	t.ran("sm2.Agreement.Confirm")
}
