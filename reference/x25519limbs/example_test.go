package x25519limbs_test

import (
	"fmt"
	"log"

	"github.com/ecc/ecc/reference/x25519limbs"
)

func Example() {
	r, err := x25519limbs.New().ScalarMult(append([]byte{9}, make([]byte, 31)...), nil, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%x\n", r.X)
	// Output:
	// 422c8e7a6227d7bca1350b3e2bb7279f7897b87bb6854b783c60e80311ae3079
}
