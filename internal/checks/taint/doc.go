// Package taint runs every operation on a secret under valgrind, which reports
// each jump and address that depends on one. It holds only tests.
//
// Keys, nonces and blinds are marked secret where they enter the library. Run it
// with "bash .ci/run constant-time". Without valgrind, its tests make sure that no
// curve or operation is missing from those that it checks.
package taint
