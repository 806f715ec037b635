package keys

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func needOpenSSL(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("starts many processes")
	}
	version, err := exec.CommandContext(t.Context(), "openssl", "version").Output()
	if !bytes.HasPrefix(version, []byte("OpenSSL ")) || bytes.HasPrefix(version, []byte("OpenSSL 1.")) {
		require.NotEqual(t, "1", os.Getenv("ECC_REQUIRE_TOOLS"), "OpenSSL 3 or later is required: %q, %v", version, err)
		t.Skip("needs the openssl command, version 3 or later")
	}
	t.Parallel()
}

func openssl(t *testing.T, stdin []byte, line string) []byte {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "openssl", strings.Fields(line)...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(stdin), &stderr
	out, err := cmd.Output()
	require.NoError(t, err, "openssl %s: %s", line, &stderr)
	return bytes.ReplaceAll(out, []byte("\r\n"), []byte("\n"))
}

func TestOpenSSLOnEveryCurve(t *testing.T) {
	needOpenSSL(t)
	eachCurve(t, func(t *testing.T, c curve) {
		generate := "genpkey -algorithm EC -pkeyopt ec_paramgen_curve:" + c.name()
		if c.x25519 {
			generate = "genpkey -algorithm X25519"
		}
		theirs := openssl(t, nil, generate)
		k := must(ParsePrivate(theirs, nil))
		require.Equal(t, c.name(), k.CurveName())
		assert.Equal(t, string(theirs), string(must(MarshalPEM(k))))

		public := must(MarshalPEM(k.Public()))
		assert.Equal(t, string(public), string(openssl(t, encrypted(k, "pw"), "pkey -passin pass:pw -pubout")))
		if c.x25519 {
			return
		}
		requirePublic(t, k.Public(), openssl(t, public, "ec -pubin -conv_form compressed"), nil)
		requirePrivate(t, k, openssl(t, must(MarshalSEC1PEM(k)), "ec -param_enc explicit -conv_form hybrid"), nil)
	})
}

func TestOpenSSLEncryption(t *testing.T) {
	needOpenSSL(t)
	k := testKey("SM2", 0)
	plain := must(MarshalPEM(k))
	for _, line := range []string{
		"pkcs8 -topk8 -v2 aes128 -v2prf hmacWithSHA1",
		"pkcs8 -topk8 -v2 aes192 -v2prf hmacWithSHA224",
		"pkcs8 -topk8 -v2 aes256 -v2prf hmacWithSHA384",
		"pkcs8 -topk8 -v2 des3 -v2prf hmacWithSHA512",
		"pkcs8 -topk8 -v2 sm4 -v2prf hmacWithSHA256",
		"pkcs8 -topk8 -v2 aes256 -v2prf hmacWithSHA512-224",
		"pkcs8 -topk8 -v2 aes256 -v2prf hmacWithSHA512-256",
		"pkcs8 -topk8 -scrypt -scrypt_N 16 -scrypt_r 2 -scrypt_p 3",
		"ec -aes192", "ec -des3", "ec -sm4",
	} {
		requirePrivate(t, k, openssl(t, plain, line+" -passout pass:secret"), &Options{Password: []byte("secret")})
	}
	assert.Equal(t, string(plain), string(openssl(t, must(MarshalEncryptedPEM(k, []byte("secret"))), "pkey -passin pass:secret")))
}

func TestOpenSSLCertificates(t *testing.T) {
	needOpenSSL(t)
	for _, kind := range []string{"", "-x509"} {
		both := openssl(t, nil, "req -new -newkey ec -pkeyopt ec_paramgen_curve:K-283 -noenc -keyout - -subj /CN=test "+kind)
		_, signed, _ := bytes.Cut(both, []byte("-----END PRIVATE KEY-----"))
		requirePublic(t, must(ParsePrivate(both, nil)).Public(), signed, nil)
	}
}
