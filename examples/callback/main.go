// Callback shows a merchant who receives payment notices signed with SM2. The
// merchant has the gateway's public key as it was pasted into a settings page.
package main

import (
	"encoding/base64"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/ecc/ecc/sm2"
)

func main() {
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(out io.Writer) error {
	gateway, err := sm2.GenerateKey()
	if err != nil {
		return err
	}
	// Gateways often publish x and y as upper-case hex, without the 04.
	pasted := fmt.Sprintf("  %X\r\n", gateway.PublicKey().Bytes()[1:])
	m, err := newMerchant(pasted, func(p payment) { _, _ = fmt.Fprintf(out, "order %q paid: %d fen\n", p.Order, p.Fen) })
	if err != nil {
		return err
	}

	const body = `{"order":"A-1001","fen":10000}`
	for _, c := range []struct {
		name, sent string
		at         time.Time
	}{
		{"genuine", body, time.Now()},
		{"repeated", body, time.Now()},
		{"altered", strings.Replace(body, "10000", "99999", 1), time.Now()},
		{"stale", body, time.Now().Add(-time.Hour)},
	} {
		request := httptest.NewRequest(http.MethodPost, "/callback", strings.NewReader(c.sent))
		if err := sign(gateway, request.Header, c.at, []byte(body)); err != nil {
			return err
		}
		reply := httptest.NewRecorder()
		m.ServeHTTP(reply, request)
		_, _ = fmt.Fprintf(out, "%s notice: %d %s", c.name, reply.Code, reply.Body)
	}
	return nil
}

// sign is the gateway's half.
func sign(key *sm2.PrivateKey, header http.Header, at time.Time, body []byte) error {
	seconds := at.Unix()
	sig, err := sm2.Sign(key, sm2.DefaultID, signedText(seconds, body))
	if err != nil {
		return err
	}
	header.Set(timeHeader, strconv.FormatInt(seconds, 10))
	header.Set(signatureHeader, base64.StdEncoding.EncodeToString(sig))
	return nil
}
