// Package keylen holds the limit on the length of a derived key.
package keylen

import (
	"fmt"

	"github.com/ecc/ecc/internal/errs"
)

// Check refuses a length outside 1 byte to 1 MiB.
func Check(length int) error {
	if length < 1 || length > 1<<20 {
		return fmt.Errorf("%w: a derived key has 1 byte to 1 MiB, not %d bytes", errs.ErrOutOfRange, length)
	}
	return nil
}
