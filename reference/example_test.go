package reference_test

import (
	"fmt"
	"log"
	"os"

	"github.com/ecc/ecc/reference"
	"github.com/ecc/ecc/reference/coprocessor"
)

func Example() {
	model := coprocessor.New()
	r, err := model.ScalarMult([]byte{1}, nil, &reference.Options{Curve: "B-163"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("x = %x after %d %s\n", r.X, r.Cycles, model.Info().Measure)
	// Output: x = 03f0eba16286a2d57ea0991168d4994637e8343e36 after 9842 cycles
}

func Example_vectors() {
	if err := coprocessor.New().WriteVectors(os.Stdout, "squarer", 1, &reference.Options{Seed: 7}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// // The squarer of the coprocessor design on B-163, seed 7
	// // op 0: sqr a
	// // columns: op in0 result cycles
	// // reg [163:0] vectors [0:4*1-1];
	// 00000000000000000000000000000000000000000 652c7b8e067a6d953907c420482a49fe6144c54be 71b475bf9d3ebfa91b63cd9654460bb0be031bc60 00000000000000000000000000000000000000001
}
