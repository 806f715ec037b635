package keys

import (
	"bytes"
	"slices"
)

// MaxInput is the length in bytes of the longest input that is read.
const MaxInput = 1 << 20

// Options say what the input cannot. A nil *Options is the zero value.
type Options struct {
	// Curve is "X25519" or a name that [curves.ByName] knows. A bare scalar or point
	// needs it. If it is set, a key on any other curve is refused.
	Curve string
	// Password opens an encrypted key, and is otherwise ignored. Nil is no password;
	// an empty slice is the empty one.
	Password []byte
}

// ParsePrivate reads the private key in data, and passes over any parameters,
// certificates and public keys beside it.
//
// It refuses input with no private key or two different ones, a scalar that is
// out of range (on SM2, n − 1 too), a stored public point that is not the
// scalar's, and a bare scalar over four hex digits shorter than the curve's
// scalars. Errors never include the secret.
func ParsePrivate(data []byte, o *Options) (*Private, error) {
	p, err := newParser(data, o)
	if err != nil {
		return nil, err
	}
	if len(p.bare.Bytes) > 0 {
		return barePrivate(p.bare, p.curve)
	}
	return p.private()
}

// ParsePublic reads the public key in data. Of a chain of certificates it takes
// the first, and of a private key the public half. It does not verify a
// certificate or a request.
//
// It refuses input with no key or two different ones, and a point that is out of
// range, off the curve or outside the prime-order subgroup.
func ParsePublic(data []byte, o *Options) (*Public, error) {
	p, err := newParser(data, o)
	if err != nil {
		return nil, err
	}
	if len(p.bare.Bytes) > 0 {
		return barePublic(p.bare, p.curve)
	}
	return p.public()
}

// A parser chooses the key among the items of one input.
type parser struct {
	input
	curve    curve
	password []byte
}

func newParser(data []byte, o *Options) (*parser, error) {
	if len(data) > MaxInput {
		return nil, fail(ErrLimit, "key input is at most 1 MiB")
	}
	if o == nil {
		o = new(Options)
	}
	c, err := curveByName(o.Curve)
	if err != nil {
		return nil, err
	}
	in, err := readInput(data)
	if err != nil {
		return nil, err
	}
	for _, it := range in.items {
		if it.shape == shapeUnknown {
			return nil, it.err
		}
	}
	return &parser{in, c, o.Password}, nil
}

func (p *parser) private() (*Private, error) {
	if err := p.checkOneEncrypted(); err != nil {
		return nil, err
	}
	var found *Private
	expected := p.curve
	seen := map[string]bool{}
	for _, it := range p.items {
		var err error
		switch {
		case it.shape == shapeParameters:
			expected, err = parseParameters(it.der, p.curve)
		case it.shape.private() && (it.err != nil || !seen[string(it.der)]):
			seen[string(it.der)] = true
			var k *Private
			if k, err = it.private(expected, p.password); err == nil && found != nil && !found.public.equal(k.public) {
				err = fail(ErrAmbiguous, "the input holds two different private keys")
			}
			found, expected = k, p.curve
		}
		if err != nil {
			return nil, err
		}
	}
	if found == nil {
		return nil, p.noKey()
	}
	return found, nil
}

// checkOneEncrypted keeps the limits on password hashing from being multiplied.
func (p *parser) checkOneEncrypted() error {
	var first []byte
	for _, it := range p.items {
		if it.shape.encrypted() {
			if first != nil && !bytes.Equal(first, it.der) {
				return fail(ErrAmbiguous, "the input holds two encrypted private keys")
			}
			first = it.der
		}
	}
	return nil
}

func (p *parser) public() (*Public, error) {
	var found *Public
	inChain := false
	for _, it := range p.items {
		if !it.holdsPublic() || inChain && it.shape == shapeCertificate {
			continue
		}
		inChain = inChain || it.shape == shapeCertificate
		k, err := it.public(p.curve)
		if err != nil {
			return nil, err
		}
		if found != nil && !found.equal(k) {
			return nil, fail(ErrAmbiguous, "the input holds two different public keys")
		}
		found = k
	}
	// Beside a public key, an encrypted one is not worth asking a password for.
	if found != nil && !slices.ContainsFunc(p.items, func(it item) bool { return it.shape.private() && !it.shape.encrypted() }) {
		return found, nil
	}
	k, err := p.private()
	if err != nil {
		return nil, err
	}
	if found != nil && !found.equal(k.public) {
		return nil, fail(ErrAmbiguous, "the input holds a private key, and the public key of another")
	}
	return k.public, nil
}

// noKey says what the input holds instead of the key that was wanted.
func (p *parser) noKey() error {
	err := fail(ErrNoKey, "none of the PEM blocks is a key, a certificate or a request")
	for _, it := range p.items {
		if it.err != nil {
			return it.err
		}
		switch it.shape {
		case shapeSPKI:
			return fail(ErrNotPrivate, "this is a public key")
		case shapeCertificate:
			return fail(ErrNotPrivate, "this is a certificate, which holds only a public key")
		case shapeRequest:
			return fail(ErrNotPrivate, "this is a certificate request, which holds only a public key")
		case shapePKCS12:
			return fail(ErrUnsupported, `this is a PKCS #12 file; "openssl pkcs12" extracts its key`)
		case shapePKCS7:
			return fail(ErrUnsupported, `this is a PKCS #7 file; "openssl pkcs7 -print_certs" extracts its certificates`)
		case shapeTwoIntegers:
			return fail(ErrUnsupported, "this is a signature or an RSA public key, not an elliptic-curve key")
		default:
			err = fail(ErrNoKey, "the input holds curve parameters but no key")
		}
	}
	return err
}
