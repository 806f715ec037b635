package x25519serial_test

import (
	"fmt"
	"log"

	"github.com/ecc/ecc/reference"
	"github.com/ecc/ecc/reference/x25519serial"
)

func Example() {
	r, err := x25519serial.New().ScalarMult(make([]byte, 32), nil, &reference.Options{Digit: 8})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Counts["word products"], "word products in", r.Cycles, "cycles")
	// Output:
	// 186432 word products in 745728 cycles
}
