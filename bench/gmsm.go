package main

import (
	"bytes"
	"crypto/rand"
	"errors"

	gmecdh "github.com/emmansun/gmsm/ecdh"
	gmsm2 "github.com/emmansun/gmsm/sm2"
	gmsm3 "github.com/emmansun/gmsm/sm3"

	"github.com/ecc/ecc/sm2"
	"github.com/ecc/ecc/sm3"
)

type gmsmSigner struct{}

// sm2Pair returns one fresh key in both libraries' types.
func sm2Pair() (*sm2.PrivateKey, *gmsm2.PrivateKey, error) {
	ours, err := sm2.GenerateKey()
	if err != nil {
		return nil, nil, err
	}
	theirs, err := gmsm2.NewPrivateKey(ours.Bytes())
	return ours, theirs, err
}

func (gmsmSigner) newSigner() ([]byte, signFunc, error) {
	ours, key, err := sm2Pair()
	if err != nil {
		return nil, nil, err
	}
	return ours.PublicKey().Bytes(),
		func(digest []byte) ([]byte, error) { return gmsm2.SignASN1(rand.Reader, key, digest, nil) }, nil
}

func (gmsmSigner) newVerifier(public []byte) (verifyFunc, error) {
	key, err := gmsm2.NewPublicKey(public)
	return func(digest, sig []byte) error { return succeeded(gmsm2.VerifyASN1(key, digest, sig)) }, err
}

func encryptionContest(op string) (contest, error) {
	ours, theirs, err := sm2Pair()
	if err != nil {
		return contest{}, err
	}
	message := random(32)
	fromUs, err1 := sm2.Encrypt(ours.PublicKey(), message, sm2.C1C3C2)
	fromThem, err2 := gmsm2.Encrypt(rand.Reader, &theirs.PublicKey, message, nil)
	theyRead, err3 := gmsm2.Decrypt(theirs, fromUs)
	weRead, err4 := sm2.Decrypt(ours, fromThem, sm2.C1C3C2)
	if err := errors.Join(err1, err2, err3, err4); err != nil {
		return contest{}, err
	}
	if !bytes.Equal(theyRead, message) || !bytes.Equal(weRead, message) {
		return contest{}, errDisagree
	}
	if op == opEncrypt {
		return contest{
			ours:   func() error { return dropResult(sm2.Encrypt(ours.PublicKey(), message, sm2.C1C3C2)) },
			theirs: func() error { return dropResult(gmsm2.Encrypt(rand.Reader, &theirs.PublicKey, message, nil)) },
		}, nil
	}
	return contest{
		ours:   func() error { return dropResult(sm2.Decrypt(ours, fromThem, sm2.C1C3C2)) },
		theirs: func() error { return dropResult(gmsm2.Decrypt(theirs, fromUs)) },
	}, nil
}

// exchangeContest times the initiator's whole share: its ephemeral key, and
// the agreed key.
func exchangeContest() (contest, error) {
	const initiator, responder, length = "initiator", "responder", 16
	const static, ephemeral, peerStatic, peerEphemeral = 0, 1, 2, 3
	var ours [4]*sm2.PrivateKey
	var theirs [4]*gmecdh.PrivateKey
	for i := range ours {
		var err error
		if ours[i], err = sm2.GenerateKey(); err != nil {
			return contest{}, err
		}
		if theirs[i], err = gmecdh.P256().NewPrivateKey(ours[i].Bytes()); err != nil {
			return contest{}, err
		}
	}
	peer := sm2.Peer{ID: responder, Key: ours[peerStatic].PublicKey(), Ephemeral: ours[peerEphemeral].PublicKey()}
	ourExchange := func(e *sm2.PrivateKey) (*sm2.Agreement, error) {
		return sm2.Exchange(sm2.Initiator, initiator, ours[static], e, peer, length)
	}
	theirExchange := func(e *gmecdh.PrivateKey) ([]byte, error) {
		shared, err := theirs[static].SM2MQV(e, theirs[peerStatic].PublicKey(), theirs[peerEphemeral].PublicKey())
		if err != nil {
			return nil, err
		}
		return shared.SM2SharedKey(false, length,
			theirs[static].PublicKey(), theirs[peerStatic].PublicKey(), []byte(initiator), []byte(responder))
	}

	got, err1 := ourExchange(ours[ephemeral])
	want, err2 := theirExchange(theirs[ephemeral])
	if err := errors.Join(err1, err2); err != nil {
		return contest{}, err
	}
	if !bytes.Equal(got.UnconfirmedKey(), want) {
		return contest{}, errDisagree
	}
	return contest{
		ours: func() error {
			e, err := sm2.GenerateKey()
			if err != nil {
				return err
			}
			return dropResult(ourExchange(e))
		},
		theirs: func() error {
			e, err := gmecdh.P256().GenerateKey(rand.Reader)
			if err != nil {
				return err
			}
			return dropResult(theirExchange(e))
		},
		counted: func() error { return dropResult(ourExchange(ours[ephemeral])) },
	}, nil
}

func hashContest() (contest, error) {
	data := random(16 << 10)
	want := gmsm3.Sum(data)
	check := func(got [32]byte) error {
		if got != want {
			return errDisagree
		}
		return nil
	}
	c := contest{
		ours:   func() error { return check(sm3.Sum(data)) },
		theirs: func() error { return check(gmsm3.Sum(data)) },
	}
	return c, c.ours()
}
