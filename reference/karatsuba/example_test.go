package karatsuba_test

import (
	"fmt"
	"log"

	"github.com/ecc/ecc/reference"
	"github.com/ecc/ecc/reference/karatsuba"
)

func Example() {
	r, err := karatsuba.New().ScalarMult([]byte{0x12, 0x34}, nil, &reference.Options{Curve: "B-409"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("executed", r.Cycles, "published", r.Published)
	// Output:
	// executed 6582 published 13903
}
