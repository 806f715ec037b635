package coprocessor_test

import (
	"fmt"
	"log"

	"github.com/ecc/ecc/reference/coprocessor"
)

func Example() {
	r, err := coprocessor.New().ScalarMult([]byte{0x12, 0x34}, nil, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range r.Phases {
		fmt.Println(p.Name, p.Cycles)
	}
	// Output:
	// start 4
	// bit tests 163
	// ladder 9128
	// inversion 468
	// recovery 79
}
