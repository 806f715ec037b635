package main

func Example() {
	main()
	// Output:
	// brainpoolP320r1 has 128 bits of security
	// the secrets agree: true
	// the signature verifies: true
	// with a typo in B: invalid curve: the generator: point is not on the curve
}
