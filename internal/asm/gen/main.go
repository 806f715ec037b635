// Gen writes the library's kernels, in assembly and in Go, and its named curves.
//
// Run it in its own directory: go run .
package main

import (
	"fmt"
	"os"

	"github.com/ecc/ecc/internal/asm/gen/binaryfield"
	"github.com/ecc/ecc/internal/asm/gen/primefield"
	"github.com/ecc/ecc/internal/asm/gen/radix52"
	"github.com/ecc/ecc/internal/asm/gen/sliced"
	"github.com/ecc/ecc/internal/asm/gen/sm3"
	"github.com/ecc/ecc/internal/asm/gen/sm4"
	"github.com/ecc/ecc/internal/asm/gen/source"
)

func main() {
	var tree source.Tree
	namedCurves(&tree)
	primefield.Generate(&tree)
	radix52.Generate(&tree)
	binaryfield.Generate(&tree)
	sliced.Generate(&tree)
	sm3.Generate(&tree)
	sm4.Generate(&tree)
	if err := tree.Write("../../.."); err != nil {
		fmt.Fprintln(os.Stderr, "gen:", err)
		os.Exit(1)
	}
}
