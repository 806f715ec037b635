package keys

import (
	"encoding/pem"

	tag "golang.org/x/crypto/cryptobyte/asn1"

	"github.com/ecc/ecc/curves"
	"github.com/ecc/ecc/ecdh"
	"github.com/ecc/ecc/ecdsa"
	"github.com/ecc/ecc/sm2"
)

// MarshalDER writes a private key as PKCS #8, or a public key as
// SubjectPublicKeyInfo, with the curve's name and an uncompressed point.
//
// The key is a [*Private], a [*Public], or a *PrivateKey or *PublicKey of this
// module's ecdh, ecdsa or sm2. It refuses other types with [ErrUnsupported], a nil
// or zero key with [ErrNoKey], and a custom curve with [curves.ErrUnknownCurve].
func MarshalDER(key any) ([]byte, error) {
	m, err := materialOf(key)
	if err != nil {
		return nil, err
	}
	if m.scalar == nil {
		return encode(m.spki())
	}
	return encode(m.pkcs8())
}

// MarshalPEM is [MarshalDER] in a PRIVATE KEY or PUBLIC KEY block.
func MarshalPEM(key any) ([]byte, error) {
	m, err := materialOf(key)
	if err != nil {
		return nil, err
	}
	if m.scalar == nil {
		return encodePEM("PUBLIC KEY", m.spki())
	}
	return encodePEM("PRIVATE KEY", m.pkcs8())
}

// MarshalSEC1PEM writes a private key in an EC PRIVATE KEY block. Besides what
// [MarshalDER] refuses, it refuses a public key with [ErrNotPrivate], and X25519,
// which has no such form, with [ErrUnsupported].
func MarshalSEC1PEM(key any) ([]byte, error) {
	m, err := privateMaterialOf(key)
	if err != nil {
		return nil, err
	}
	if m.curve.x25519 {
		return nil, fail(ErrUnsupported, "an X25519 key has no SEC 1 form; use PKCS #8")
	}
	return encodePEM("EC PRIVATE KEY", sequence(integer(1), octets(m.scalar),
		tagged(explicit0, m.curveOID()), tagged(explicit1, bitString(m.point))))
}

// MarshalEncryptedPEM writes a private key as PKCS #8, encrypted with AES-256-CBC
// under 600,000 rounds of PBKDF2 with HMAC-SHA-256. Besides what [MarshalDER]
// refuses, it refuses a public key with [ErrNotPrivate], and an empty password
// with [ErrPasswordNeeded].
func MarshalEncryptedPEM(key any, password []byte) ([]byte, error) {
	m, err := privateMaterialOf(key)
	if err != nil {
		return nil, err
	}
	if len(password) == 0 {
		return nil, fail(ErrPasswordNeeded, "an empty password protects nothing")
	}
	der, err := encode(m.pkcs8())
	if err != nil {
		return nil, err
	}
	if der, err = encryptPBES2(der, password, writtenIterations); err != nil {
		return nil, err
	}
	return pem.EncodeToMemory(&pem.Block{Type: "ENCRYPTED PRIVATE KEY", Bytes: der}), nil
}

func encodePEM(label string, e element) ([]byte, error) {
	der, err := encode(e)
	if err != nil {
		return nil, err
	}
	return pem.EncodeToMemory(&pem.Block{Type: label, Bytes: der}), nil
}

// material is what a key file holds.
type material struct {
	curve  curve
	point  []byte
	scalar []byte // nil for a public key
}

func (m material) curveOID() element {
	return oid(m.curve.named.OID().String())
}

func (m material) algorithm() element {
	if m.curve.x25519 {
		return sequence(oid(oidX25519))
	}
	return sequence(oid(oidECPublicKey), m.curveOID())
}

func (m material) spki() element { return sequence(m.algorithm(), bitString(m.point)) }

func (m material) pkcs8() element {
	inner := octets(m.scalar)
	if !m.curve.x25519 {
		inner = sequence(integer(1), inner, tagged(explicit1, bitString(m.point)))
	}
	return sequence(integer(0), m.algorithm(), tagged(tag.OCTET_STRING, inner))
}

func privateMaterialOf(key any) (material, error) {
	m, err := materialOf(key)
	if err == nil && m.scalar == nil {
		err = fail(ErrNotPrivate, "this is a public key")
	}
	return m, err
}

func materialOf(key any) (material, error) {
	var scalar []byte
	switch k := key.(type) {
	case *Private:
		key, scalar = k.Public(), k.Bytes()
	case *ecdh.PrivateKey:
		key, scalar = k.PublicKey(), k.Bytes()
	case *ecdsa.PrivateKey:
		key, scalar = k.PublicKey(), k.Bytes()
	case *sm2.PrivateKey:
		key, scalar = k.PublicKey(), k.Bytes()
	}
	// A custom curve may borrow a name, so curves are matched by their parameters.
	var (
		point []byte
		isOn  func(curve) bool
	)
	switch k := key.(type) {
	case *Public:
		point, isOn = k.Bytes(), func(c curve) bool { return c == k.curve }
	case *ecdh.PublicKey:
		point, isOn = k.Bytes(), func(c curve) bool {
			same, err := c.ecdh().NewPublicKey(point)
			return err == nil && same.Equal(k)
		}
	case *ecdsa.PublicKey:
		point, isOn = k.Bytes(), func(c curve) bool { return !c.x25519 && c.named.Equal(k.Curve()) }
	case *sm2.PublicKey:
		point, isOn = k.Bytes(), curve.isSM2
	case nil:
	default:
		return material{}, fail(ErrUnsupported, "%T is not a key of this module's keys, ecdh, ecdsa or sm2", key)
	}
	if len(point) == 0 {
		return material{}, errZeroKey()
	}
	for _, c := range allCurves() {
		if isOn(c) {
			return material{c, point, scalar}, nil
		}
	}
	return material{}, fail(curves.ErrUnknownCurve, "a key file cannot name a custom curve")
}
