//go:build interop

package interop

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecc/ecc/curves"
	"github.com/ecc/ecc/ecdh"
	"github.com/ecc/ecc/keys"
	"github.com/ecc/ecc/sm2"
)

func TestOpenSSL(t *testing.T) { exchangeEverything(t, openSSL{}) }

func TestOpenSSLX25519(t *testing.T) {
	var o openSSL
	ours, theirs := generate(t, ecdh.X25519()), o.generateWith(t, "-algorithm", "X25519")
	for _, pair := range [][2]keyPair{{ours, theirs}, {theirs, ours}} {
		k, peer := ecdhKeys(t, pair[0], pair[1])
		want := o.run(t, nil, "pkeyutl", "-derive", "-inkey", file(t, pair[1].private), "-peerkey", file(t, pair[0].public))
		require.Equal(t, want, must(k.ECDH(peer))(t))
	}
}

func TestOpenSSLKeyFiles(t *testing.T) {
	var o openSSL
	k, password := must(sm2.GenerateKey())(t), "pass word"
	public := must(keys.MarshalPEM(k.PublicKey()))(t)
	plain := must(keys.MarshalPEM(k))(t)
	for _, text := range [][]byte{plain, must(keys.MarshalSEC1PEM(k))(t), must(keys.MarshalEncryptedPEM(k, []byte(password)))(t)} {
		require.Equal(t, string(public), string(o.run(t, text, "pkey", "-pubout", "-passin", "pass:"+password)))
	}
	for _, args := range []string{"pkey", "ec", "ec -aes128", "pkcs8 -topk8 -v2 sm4-cbc", "pkcs8 -topk8 -scrypt"} {
		text := o.run(t, plain, append(strings.Fields(args), "-passout", "pass:"+password)...)
		require.Equal(t, k.Bytes(), must(keys.ParsePrivate(text, &keys.Options{Password: []byte(password)}))(t).Bytes(), args)
	}
}

// openSSL is the openssl command.
type openSSL struct{}

func file(t *testing.T, data []byte) string {
	name := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(name, data, 0o600))
	return name
}

func (openSSL) try(t *testing.T, input []byte, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "openssl", args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &stderr
	out, err := cmd.Output()
	if err != nil {
		return out, fmt.Errorf("%v: %w\n%s", cmd, err, &stderr)
	}
	return out, nil
}

func (o openSSL) run(t *testing.T, input []byte, args ...string) []byte {
	t.Helper()
	return must(o.try(t, input, args...))(t)
}

func (o openSSL) generate(t *testing.T, c *curves.Curve) keyPair {
	if c.Equal(curves.SM2()) {
		return o.generateWith(t, "-algorithm", "SM2")
	}
	return o.generateWith(t, "-algorithm", "EC", "-pkeyopt", "ec_paramgen_curve:"+c.Name())
}

func (o openSSL) generateWith(t *testing.T, args ...string) keyPair {
	text := o.run(t, nil, append([]string{"genpkey"}, args...)...)
	return keyPair{o.run(t, text, "pkcs8", "-topk8", "-nocrypt", "-outform", "DER"), o.run(t, text, "pkey", "-pubout", "-outform", "DER")}
}

func (o openSSL) agree(t *testing.T, private, peer []byte, cofactor bool) []byte {
	args := []string{"pkeyutl", "-derive", "-inkey", file(t, private), "-peerkey", file(t, peer)}
	if cofactor {
		args = append(args, "-pkeyopt", "ecdh_cofactor_mode:1")
	}
	return o.run(t, nil, args...)
}

func (s scheme) openSSLArgs(t *testing.T, msg []byte, more ...string) []string {
	args := append([]string{"pkeyutl", "-rawin", "-in", file(t, msg)}, more...)
	switch {
	case !s.sm2:
		return append(args, "-digest", "sha384")
	case s.id == "":
		return append(args, "-digest", "sm3", "-pkeyopt", "distid:")
	}
	return append(args, "-digest", "sm3", "-pkeyopt", fmt.Sprintf("hexdistid:%x", s.id))
}

func (o openSSL) sign(t *testing.T, s scheme, private, msg []byte) []byte {
	return o.run(t, nil, s.openSSLArgs(t, msg, "-sign", "-inkey", file(t, private))...)
}

func (o openSSL) verifies(t *testing.T, s scheme, public, msg, sig []byte) bool {
	out, err := o.try(t, nil, s.openSSLArgs(t, msg, "-verify", "-pubin", "-inkey", file(t, public), "-sigfile", file(t, sig))...)
	if err != nil {
		require.Contains(t, string(out), "Signature Verification Failure", err)
	}
	return err == nil
}

func (openSSL) layouts() []sm2.Layout { return []sm2.Layout{sm2.ASN1} }

func (o openSSL) encrypt(t *testing.T, public, msg []byte, _ sm2.Layout) []byte {
	return o.run(t, msg, "pkeyutl", "-encrypt", "-pubin", "-inkey", file(t, public))
}

func (o openSSL) decrypt(t *testing.T, private, ct []byte, _ sm2.Layout) []byte {
	return o.run(t, ct, "pkeyutl", "-decrypt", "-inkey", file(t, private))
}
