package digitserial_test

import (
	"fmt"
	"log"

	"github.com/ecc/ecc/reference"
	"github.com/ecc/ecc/reference/digitserial"
)

func Example() {
	r, err := digitserial.New().ScalarMult([]byte{0x12, 0x34}, nil, &reference.Options{Digit: 5})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Cycles, "cycles")
	// Output:
	// 65334 cycles
}
