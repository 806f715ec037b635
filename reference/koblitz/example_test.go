package koblitz_test

import (
	"fmt"
	"log"

	"github.com/ecc/ecc/reference/koblitz"
)

func Example() {
	r, err := koblitz.New().ScalarMult([]byte{0x12, 0x34}, nil, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Counts["reduction steps"], "reduction steps,", r.Counts["expansion steps"], "digits")
	// Output:
	// 283 reduction steps, 289 digits
}
