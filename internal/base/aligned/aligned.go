// Package aligned puts a value on the stack where vector code is fastest.
//
// Go aligns the stack only to a word. At about one depth in fifty, a vector of a ladder's
// state then lies across two pages, and every step waits for it.
package aligned

import "unsafe"

const boundary = 32

// A Room has space for a T, which must hold no pointer.
type Room[T any] struct {
	_ T
	_ [boundary]byte
}

// Value returns the T in r that starts on a multiple of 32 bytes. Call it once.
func (r *Room[T]) Value() *T {
	p := unsafe.Pointer(r)
	return (*T)(unsafe.Add(p, -uintptr(p)&(boundary-1)))
}
