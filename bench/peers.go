package main

import (
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"math/big"

	"github.com/cloudflare/circl/dh/x25519"
	gmecdh "github.com/emmansun/gmsm/ecdh"

	"github.com/ecc/ecc/internal/checks/subject"
)

func peerLibrary(peer, curve string) (library, error) {
	switch peer {
	case peerGo:
		return map[string]library{
			"P-256": {newAgreer(ecdh.P256()), goECDSA{elliptic.P256()}},
			"P-384": {newAgreer(ecdh.P384()), goECDSA{elliptic.P384()}},
		}[curve], nil
	case peerGmsm:
		return library{newAgreer(gmecdh.P256()), gmsmSigner{}}, nil
	case peerCircl:
		return library{agreer: &circlAgreer{}}, nil
	case peerElliptic:
		return library{agreer: newEllipticAgreer()}, nil
	case peerSecp256k1:
		return newSecp256k1(), nil
	default:
		return newOpenSSL(curve)
	}
}

type goECDSA struct{ curve elliptic.Curve }

func (g goECDSA) newSigner() ([]byte, signFunc, error) {
	key, err := ecdsa.GenerateKey(g.curve, rand.Reader)
	if err != nil {
		return nil, nil, err
	}
	public, err := key.PublicKey.Bytes()
	return public, func(digest []byte) ([]byte, error) { return ecdsa.SignASN1(rand.Reader, key, digest) }, err
}

func (g goECDSA) newVerifier(public []byte) (verifyFunc, error) {
	key, err := ecdsa.ParseUncompressedPublicKey(g.curve, public)
	return func(digest, sig []byte) error { return succeeded(ecdsa.VerifyASN1(key, digest, sig)) }, err
}

type circlAgreer struct{ secret, point x25519.Key }

func (a *circlAgreer) generate() error {
	_, err := rand.Read(a.secret[:])
	x25519.KeyGen(&a.point, &a.secret)
	return err
}

func (a *circlAgreer) public() []byte { return append([]byte(nil), a.point[:]...) }

func (a *circlAgreer) agree(peer []byte) ([]byte, error) {
	var shared x25519.Key
	return shared[:], succeeded(x25519.Shared(&shared, &a.secret, (*x25519.Key)(peer)))
}

// An ellipticAgreer runs the standard library's only code for custom curves.
type ellipticAgreer struct {
	curve         *elliptic.CurveParams
	secret, point []byte
}

func newEllipticAgreer() agreer {
	p := subject.Custom()
	number := func(b []byte) *big.Int { return new(big.Int).SetBytes(b) }
	return &ellipticAgreer{curve: &elliptic.CurveParams{
		P: number(p.P), N: number(p.N), B: number(p.B), Gx: number(p.Gx), Gy: number(p.Gy), BitSize: 8 * len(p.P),
	}}
}

//nolint:staticcheck // The deprecated code is the peer.
func (a *ellipticAgreer) generate() error {
	secret, x, y, err := elliptic.GenerateKey(a.curve, rand.Reader)
	if err == nil {
		a.secret, a.point = secret, elliptic.Marshal(a.curve, x, y)
	}
	return err
}

func (a *ellipticAgreer) public() []byte { return a.point }

//nolint:staticcheck // The deprecated code is the peer.
func (a *ellipticAgreer) agree(peer []byte) ([]byte, error) {
	x, y := elliptic.Unmarshal(a.curve, peer)
	if x == nil {
		return nil, errRefused
	}
	x, _ = a.curve.ScalarMult(x, y, a.secret)
	return x.FillBytes(make([]byte, a.curve.BitSize/8)), nil
}
