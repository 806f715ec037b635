package main

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecc/ecc/curves"
	"github.com/ecc/ecc/ecdh"
)

func Example() {
	main()
	// Output:
	// sent "Alice", received "Hello, Alice"
	// sent "Bob", received "Hello, Bob"
}

func TestServiceRefuses(t *testing.T) {
	key, err := ecdh.For(curves.B283()).GenerateKey(nil)
	require.NoError(t, err)
	other, err := key.Curve().GenerateKey(nil)
	require.NoError(t, err)
	server := httptest.NewServer(service{key})
	defer server.Close()

	_, err = client{server.Client(), server.URL, other.PublicKey()}.call([]byte("for another service"))
	require.ErrorContains(t, err, "400")

	request, response := httptest.NewRequest(http.MethodPost, "/", nil), httptest.NewRecorder()
	request.Header.Set(shareHeader, "00")
	service{key}.ServeHTTP(response, request)
	require.Equal(t, http.StatusBadRequest, response.Code)
	require.Contains(t, response.Body.String(), "infinity")
}
