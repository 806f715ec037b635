package comb_test

import (
	"fmt"
	"log"

	"github.com/ecc/ecc/reference/comb"
)

func Example() {
	r, err := comb.New().ScalarMult([]byte{0}, nil, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Infinity)
	fmt.Println(r.Outside[0])
	// Output:
	// true
	// an addition met opposite points, so the model takes Z = 0 as infinity
}
