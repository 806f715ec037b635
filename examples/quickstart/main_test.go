package main

func Example() {
	main()
	// Output:
	// ECDH on K-283: both sides have the same secret of 36 bytes
	// ECDH on SM2: both sides have the same secret of 32 bytes
	// SM2: the signature verifies for "pay 100", and not for "pay 900"
	// ECDSA on P-256: the signature verifies for "pay 100", and not for "pay 900"
}
