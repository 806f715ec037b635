// Httpecdh runs a service and a client on the loopback interface. They agree a
// key with ECDH, derive from it with HKDF, and talk under AES-GCM.
//
// The client knows the service's public key beforehand, and uses a new key of its
// own for each request. That authenticates the service only. It neither stops a
// replay nor protects old traffic if the service's key leaks: use TLS where you can.
package main

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/ecc/ecc/curves"
	"github.com/ecc/ecc/ecdh"
)

const (
	shareHeader = "Client-Share"
	maxBody     = 1 << 16
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	key, err := ecdh.For(curves.B283()).GenerateKey(nil)
	if err != nil {
		return err
	}
	server := httptest.NewServer(service{key})
	defer server.Close()

	// The client meets this key in every request, so a table pays for itself.
	c := client{server.Client(), server.URL, key.PublicKey().Precompute()}
	for _, name := range []string{"Alice", "Bob"} {
		reply, err := c.call([]byte(name))
		if err != nil {
			return err
		}
		fmt.Printf("sent %q, received %q\n", name, reply)
	}
	return nil
}

type service struct{ key *ecdh.PrivateKey }

func (s service) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, maxBody)
	reply, err := s.answer(r)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	if _, err := w.Write(reply); err != nil {
		log.Print(err)
	}
}

func (s service) answer(r *http.Request) ([]byte, error) {
	share, err := hex.DecodeString(r.Header.Get(shareHeader))
	if err != nil {
		return nil, err
	}
	peer, err := s.key.Curve().NewPublicKey(share) // This checks range, curve and subgroup.
	if err != nil {
		return nil, err
	}
	keys, err := newSession(s.key, peer, peer, s.key.PublicKey())
	if err != nil {
		return nil, err
	}
	name, err := open(keys.request, r.Body)
	if err != nil {
		return nil, err
	}
	return keys.reply.Seal(nil, nil, fmt.Appendf(nil, "Hello, %s", name), nil), nil
}

type client struct {
	http    *http.Client
	url     string
	service *ecdh.PublicKey
}

func (c client) call(message []byte) ([]byte, error) {
	key, err := c.service.Curve().GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	keys, err := newSession(key, c.service, key.PublicKey(), c.service)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequest(http.MethodPost, c.url, bytes.NewReader(keys.request.Seal(nil, nil, message, nil)))
	if err != nil {
		return nil, err
	}
	request.Header.Set(shareHeader, hex.EncodeToString(key.PublicKey().BytesCompressed()))
	response, err := c.http.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the service answered %s", response.Status)
	}
	return open(keys.reply, io.LimitReader(response.Body, 2*maxBody))
}
