package keys

import (
	"encoding/asn1"
	"fmt"
)

// Object identifiers, in dotted form so that they can be constants.
const (
	oidECPublicKey = "1.2.840.10045.2.1"
	oidECDH        = "1.3.132.1.12"
	oidECMQV       = "1.3.132.1.13"
	oidX25519      = "1.3.101.110"
	oidSM2         = "1.2.156.10197.1.301"

	oidPrimeField  = "1.2.840.10045.1.1"
	oidBinaryField = "1.2.840.10045.1.2"
	oidTrinomial   = "1.2.840.10045.1.2.3.2"
	oidPentanomial = "1.2.840.10045.1.2.3.3"

	oidPBES2      = "1.2.840.113549.1.5.13"
	oidPBKDF2     = "1.2.840.113549.1.5.12"
	oidScrypt     = "1.3.6.1.4.1.11591.4.11"
	oidHMACSHA1   = "1.2.840.113549.2.7"
	oidHMACSHA256 = "1.2.840.113549.2.9"
	oidAES256CBC  = "2.16.840.1.101.3.4.1.42"
)

// describe prints an identifier from the input, which may be of any length.
func describe(oid asn1.ObjectIdentifier) string {
	return fmt.Sprintf("%.64s", oid)
}

// foreignAlgorithm names a key algorithm that this package does not read.
func foreignAlgorithm(oid asn1.ObjectIdentifier) error {
	switch oid.String() {
	case "1.2.840.113549.1.1.1", "1.2.840.113549.1.1.10":
		return notElliptic("RSA")
	case "1.2.840.10040.4.1":
		return notElliptic("DSA")
	case "1.2.840.113549.1.3.1", "1.2.840.10046.2.1":
		return notElliptic("Diffie-Hellman")
	case "1.3.101.111":
		return fail(ErrUnsupported, "this is an X448 key")
	case "1.3.101.112":
		return fail(ErrUnsupported, "this is an Ed25519 key")
	case "1.3.101.113":
		return fail(ErrUnsupported, "this is an Ed448 key")
	}
	return fail(ErrUnsupported, "the key's algorithm is %s", describe(oid))
}

func notElliptic(algorithm string) error {
	return fail(ErrUnsupported, "this is %s, not an elliptic-curve key", algorithm)
}
