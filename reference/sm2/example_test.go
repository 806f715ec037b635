package sm2_test

import (
	"fmt"
	"log"

	"github.com/ecc/ecc/reference/sm2"
)

func Example() {
	r, err := sm2.New().ScalarMult([]byte{16*7 + 1}, nil, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Counts["doublings"], "doublings and", r.Counts["additions"], "addition in", r.Cycles, "cycles")
	// Output:
	// 4 doublings and 1 addition in 217 cycles
}
