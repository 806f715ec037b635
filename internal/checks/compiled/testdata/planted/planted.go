// Package planted holds the leaks that the check must find, one in each function.
package planted

import "runtime"

var sink uint64

func Branch(secret uint64) {
	if runtime.GOARCH == "arm64" && secret&1 == 1 {
		sink++
	}
}

// SecondBranch hides its jump on a line that has a public one everywhere.
func SecondBranch(secret uint64, public bool) {
	if public && (runtime.GOARCH != "arm64" || secret&1 == 1) {
		sink++
	}
}

// Loop ends like the compiler's own loops, but starts from a secret.
func Loop(secret uint64) {
	for runtime.GOARCH == "arm64" {
		sink = 0
		if secret--; secret == 0 {
			break
		}
	}
}

func Quotient(secret, n uint32) uint32 { return secret / n }

// Remainder calls the runtime on 386.
func Remainder(secret, n uint64) uint64 {
	if runtime.GOARCH != "386" {
		return 0
	}
	return secret % n
}
