package gf2m

import (
	"fmt"
	"strings"
)

// chains returns a shortest addition chain for m − 1, without its leading 1,
// and the one member that is needed again later, if any.
func chains(m int) (chain []int, kept int) {
	switch m {
	case 163:
		return []int{2, 4, 5, 10, 20, 40, 80, 81, 162}, 0
	case 233:
		return []int{2, 3, 6, 7, 14, 28, 29, 58, 116, 232}, 0
	case 283:
		return []int{2, 4, 8, 16, 17, 34, 35, 70, 140, 141, 282}, 0
	case 409:
		return []int{2, 3, 6, 12, 24, 48, 51, 102, 204, 408}, 3
	case 571:
		return []int{2, 3, 6, 7, 14, 28, 56, 57, 114, 228, 285, 570}, 57
	}
	return nil, 0
}

// Invert returns the Itoh-Tsujii program for dst = 1/z in GF(2^m). It
// overwrites T2, and T3 if m is 409 or 571.
//
// With β(i) = z^(2^i − 1), a link of the chain is β(i+j) = β(i)^(2^j)·β(j), and 1/z = β(m−1)².
func Invert(m int, dst, z string) string {
	var text strings.Builder
	chain, kept := chains(m)
	beta := map[int]string{1: z} // the register of each β
	i := 1
	for _, next := range chain {
		j := next - i
		beta[next] = dst
		if next == kept {
			beta[next] = "T3"
		}
		fmt.Fprintf(&text, "T2 = sqr %s\n%d* T2 = sqr T2\n%s = mul T2 %s\n", beta[i], j-1, beta[next], beta[j])
		i = next
	}
	fmt.Fprintf(&text, "%s = sqr %[1]s\n", dst)
	return text.String()
}
