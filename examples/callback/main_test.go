package main

import (
	"encoding/hex"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/ecc/ecc/sm2"
)

func TestRun(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(&out))
	require.Equal(t, `order "A-1001" paid: 10000 fen
genuine notice: 200 ok
repeated notice: 200 ok
altered notice: 401 sm2: signature does not verify with this key, ID and message
stale notice: 401 the notice's time is missing or too far from now
`, out.String())
}

func TestBadNoticesFulfilNothing(t *testing.T) {
	gateway, err := sm2.GenerateKey()
	require.NoError(t, err)
	m, err := newMerchant(hex.EncodeToString(gateway.PublicKey().Bytes()), func(p payment) { t.Error("fulfilled", p) })
	require.NoError(t, err)

	for _, c := range []struct{ body, header, value, want string }{
		{"{}", signatureHeader, "", "malformed signature"},
		{"{}", signatureHeader, "?", "not base64"},
		{"{}", timeHeader, "", "time is missing"},
		{"{}", timeHeader, strconv.FormatInt(time.Now().Unix()+60, 10), "does not verify"},
		{"{", "Other", "", "JSON"},
		{strings.Repeat(" ", maxBody) + "{}", "Other", "", "too large"},
	} {
		request, reply := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(c.body)), httptest.NewRecorder()
		require.NoError(t, sign(gateway, request.Header, time.Now(), []byte(c.body)))
		request.Header.Set(c.header, c.value)
		m.ServeHTTP(reply, request)
		require.NotEqual(t, http.StatusOK, reply.Code)
		require.Contains(t, reply.Body.String(), c.want)
	}

	_, err = newMerchant("not a key", nil)
	require.Error(t, err)
}
