package main

/*
#cgo CFLAGS: -DOPENSSL_SUPPRESS_DEPRECATED
#cgo LDFLAGS: -lcrypto
#include <stdlib.h>
#include <openssl/crypto.h>
#include <openssl/ec.h>
#include <openssl/objects.h>

static EC_KEY *new_key(const char *curve) {
	int nid = EC_curve_nist2nid(curve);
	return EC_KEY_new_by_curve_name(nid != NID_undef ? nid : OBJ_sn2nid(curve));
}

// This pair of calls is OpenSSL at its fastest: it skips the subgroup check.
static int agree(EC_KEY *key, EC_POINT *point, BN_CTX *ctx, const unsigned char *peer, size_t size, unsigned char *out) {
	if (!EC_POINT_oct2point(EC_KEY_get0_group(key), point, peer, size, ctx)) return 0;
	return ECDH_compute_key(out, size / 2, point, key, NULL) == size / 2;
}
*/
import "C"

import (
	"fmt"
	"unsafe"
)

// maxEncoding holds any point or signature on a named curve.
const maxEncoding = 160

func opensslVersion() string { return C.GoString(C.OpenSSL_version(C.OPENSSL_VERSION_STRING)) }

func cBytes(b []byte) *C.uchar { return (*C.uchar)(unsafe.SliceData(b)) }

// An opensslKey is a key with the scratch objects that its ECDH reuses.
type opensslKey struct {
	curve string
	key   *C.EC_KEY
	point *C.EC_POINT
	ctx   *C.BN_CTX
}

func newOpenSSL(curve string) (library, error) {
	k, err := newOpenSSLKey(curve)
	return library{k, k}, err
}

// newOpenSSLKey returns an empty key. It lives until the program ends.
func newOpenSSLKey(curve string) (*opensslKey, error) {
	name := C.CString(curve)
	defer C.free(unsafe.Pointer(name))
	key := C.new_key(name)
	if key == nil {
		return nil, fmt.Errorf("this OpenSSL was built without %s", curve)
	}
	return &opensslKey{curve, key, C.EC_POINT_new(C.EC_KEY_get0_group(key)), C.BN_CTX_new()}, nil
}

func (k *opensslKey) generate() error { return succeeded(C.EC_KEY_generate_key(k.key) == 1) }

func (k *opensslKey) public() []byte {
	out := make([]byte, maxEncoding)
	return out[:C.EC_POINT_point2oct(C.EC_KEY_get0_group(k.key), C.EC_KEY_get0_public_key(k.key),
		C.POINT_CONVERSION_UNCOMPRESSED, cBytes(out), maxEncoding, k.ctx)]
}

func (k *opensslKey) agree(peer []byte) ([]byte, error) {
	out := make([]byte, len(peer)/2)
	return out, succeeded(C.agree(k.key, k.point, k.ctx, cBytes(peer), C.size_t(len(peer)), cBytes(out)) == 1)
}

func (k *opensslKey) newSigner() ([]byte, signFunc, error) {
	k, err := newOpenSSLKey(k.curve)
	if err != nil {
		return nil, nil, err
	}
	if err := k.generate(); err != nil {
		return nil, nil, err
	}
	return k.public(), func(digest []byte) ([]byte, error) {
		sig := make([]byte, maxEncoding)
		var size C.uint
		ok := C.ECDSA_sign(0, cBytes(digest), C.int(len(digest)), cBytes(sig), &size, k.key)
		return sig[:size], succeeded(ok == 1)
	}, nil
}

func (k *opensslKey) newVerifier(public []byte) (verifyFunc, error) {
	k, err := newOpenSSLKey(k.curve)
	if err != nil {
		return nil, err
	}
	return func(digest, sig []byte) error {
		return succeeded(C.ECDSA_verify(0, cBytes(digest), C.int(len(digest)), cBytes(sig), C.int(len(sig)), k.key) == 1)
	}, succeeded(C.EC_KEY_oct2key(k.key, cBytes(public), C.size_t(len(public)), k.ctx) == 1)
}
