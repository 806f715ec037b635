// Package timing compares the time that a fixed secret takes with that of random
// ones, by Welch's t-test. It holds only tests, which need a quiet machine:
//
//	go test -tags timing -v ./internal/checks/timing -samples 200000
//
// Unlike the other checks it sees the real CPU, VPCLMULQDQ included, but it can
// miss a leak of a few hundred cycles.
package timing
