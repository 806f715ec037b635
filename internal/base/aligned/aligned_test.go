package aligned

import (
	"testing"
	"unsafe"

	"github.com/stretchr/testify/require"
)

func TestValueIsAlignedAndWithinItsRoom(t *testing.T) {
	var rooms [8]Room[[5]uint64] // Their size takes them through every offset.
	for i := range rooms {
		room, value := uintptr(unsafe.Pointer(&rooms[i])), uintptr(unsafe.Pointer(rooms[i].Value()))
		require.Zero(t, value%32)
		require.LessOrEqual(t, value-room+5*8, unsafe.Sizeof(rooms[i]))
	}
}
