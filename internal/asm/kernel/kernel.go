// Package kernel describes what the generated packages beside it provide.
//
// Each generated package has one static table of functions for each CPU path.
// The layers above are written once, against such a table.
package kernel

import "unsafe"

// Hide returns p, out of sight of escape analysis.
//
// The compiler must assume that a function value keeps the pointers it is
// given, and so would move every temporary to the heap. No kernel keeps one.
// The result is an ordinary pointer, which the runtime adjusts when the stack
// moves; it must only be passed down the stack, never stored or returned.
//
//go:nosplit
func Hide[T any](p *T) *T {
	address := uintptr(unsafe.Pointer(p))
	return *(**T)(unsafe.Pointer(&address))
}
