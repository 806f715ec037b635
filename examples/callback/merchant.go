package main

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/ecc/ecc/keys"
	"github.com/ecc/ecc/sm2"
)

const (
	timeHeader      = "Gateway-Time"
	signatureHeader = "Gateway-Signature"
	maxBody         = 1 << 16
	maxAge          = 5 * time.Minute
)

// signedText covers the body's own bytes: JSON that is parsed and written again
// is seldom the same.
func signedText(seconds int64, body []byte) []byte { return fmt.Appendf(nil, "%d\n%s", seconds, body) }

type payment struct {
	Order string
	Fen   int64
}

type merchant struct {
	gateway *sm2.PublicKey
	fulfil  func(payment)
	paid    sync.Map // by order; a real merchant keeps this in its database
}

func newMerchant(pastedKey string, fulfil func(payment)) (*merchant, error) {
	parsed, err := keys.ParsePublic([]byte(pastedKey), &keys.Options{Curve: "SM2"})
	if err != nil {
		return nil, fmt.Errorf("the gateway's key: %w", err)
	}
	key, err := parsed.SM2()
	if err != nil {
		return nil, fmt.Errorf("the gateway's key: %w", err)
	}
	// Every notice is checked against this one key, so a table pays for itself.
	return &merchant{gateway: key.Precompute(), fulfil: fulfil}, nil
}

func (m *merchant) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	if err := m.authenticate(r.Header, body); err != nil {
		http.Error(w, err.Error(), http.StatusUnauthorized)
		return
	}
	var p payment
	if err := json.Unmarshal(body, &p); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	// A gateway repeats a notice until it is answered, each time with a new
	// signature. So the order, not the signature, tells a repeat.
	if _, repeat := m.paid.LoadOrStore(p.Order, true); !repeat {
		m.fulfil(p)
	}
	_, _ = io.WriteString(w, "ok\n")
}

func (m *merchant) authenticate(header http.Header, body []byte) error {
	seconds, err := strconv.ParseInt(header.Get(timeHeader), 10, 64)
	if err != nil || time.Since(time.Unix(seconds, 0)).Abs() > maxAge {
		return errors.New("the notice's time is missing or too far from now")
	}
	sig, err := base64.StdEncoding.DecodeString(header.Get(signatureHeader))
	if err != nil {
		return errors.New("the signature is not base64")
	}
	return sm2.Verify(m.gateway, sm2.DefaultID, signedText(seconds, body), sig)
}
