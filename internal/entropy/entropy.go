// Package entropy is the library's one source of secret randomness.
package entropy

import (
	"crypto/rand"

	"github.com/ecc/ecc/internal/ct"
)

// Read fills b from crypto/rand and marks it secret for the taint tracker.
func Read(b []byte) {
	_, _ = rand.Read(b) // It never returns an error: it stops the program instead.
	ct.Classify(b)
}
