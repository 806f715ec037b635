package kernel

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// growStack uses enough stack to make the runtime move it.
//
//go:noinline
func growStack(depth int) byte {
	var frame [512]byte
	if depth > 0 {
		frame[depth%len(frame)] = growStack(depth - 1)
	}
	return frame[0]
}

var increment = func(p *int) { *p++ }

func TestHiddenPointerFollowsTheStack(t *testing.T) {
	result := make(chan int)
	go func() {
		count := 0
		p := Hide(&count)
		increment(p)
		growStack(200)
		increment(p)
		growStack(2000)
		increment(Hide(&count))
		result <- count
	}()
	require.Equal(t, 3, <-result)
}

func TestHiddenPointerStaysOnTheStack(t *testing.T) {
	require.Zero(t, testing.AllocsPerRun(10, func() {
		count := 0
		increment(Hide(&count))
	}))
}
