//go:build !amd64 || purego

package scan

import "github.com/ecc/ecc/internal/asm/kernel"

func scan(dst *kernel.Entry, table []uint64, stride, count, index int) {
	generic(dst, table, stride, count, index)
}
