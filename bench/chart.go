package main

import (
	"bytes"
	"fmt"
	"math"
)

// chart draws each curve's ratios as bars from 1, on a logarithmic scale.
func chart(lines []line) []byte {
	const width, left, right, top, barHeight, lineHeight = 860.0, 230.0, 50.0, 76.0, 10.0, 50.0
	colours := []string{"#0072b2", "#e69f00", "#009e73", "#cc79a7"} // distinct to colour-blind readers
	labels := []string{"Key generation", "ECDH", "Sign", "Verify"}

	low, high := 1.0, 2.0
	for _, l := range lines {
		for _, m := range l.Cells {
			low, high = min(low, m.Ratio()), max(high, m.Ratio())
		}
	}
	x := func(ratio float64) float64 { return left + (width-left-right)*math.Log(ratio/low)/math.Log(high/low) }
	bottom := top + lineHeight*float64(len(lines))

	var svg bytes.Buffer
	text := func(x, y float64, anchor string, size int, s string) {
		fmt.Fprintf(&svg, `<text x="%.1f" y="%.1f" text-anchor="%s" font-size="%d">%s</text>`+"\n", x, y, anchor, size, s)
	}
	box := func(x, y, w, h float64, colour string) {
		fmt.Fprintf(&svg, `<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" fill="%s"/>`+"\n", x, y, w, h, colour)
	}
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]g" height="%[2]g" viewBox="0 0 %[1]g %[2]g" font-family="sans-serif">`+"\n",
		width, bottom+10)
	box(0, 0, width, bottom+10, "#fff")
	text(left, 22, "start", 15, "The peer's time over ours (more is faster)")
	for i, label := range labels {
		box(left+140*float64(i), 34, 12, 12, colours[i])
		text(left+140*float64(i)+17, 44, "start", 12, label)
	}
	for _, tick := range []float64{0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200} {
		if low <= tick && tick <= high {
			box(x(tick), top-6, 1, bottom-top+6, "#ddd")
			text(x(tick), top-10, "middle", 11, fmt.Sprintf("%g×", tick))
		}
	}
	for i, l := range lines {
		y := top + lineHeight*float64(i)
		text(left-10, y+barHeight*float64(len(l.Cells))/2+4, "end", 12, l.Curve+" against "+l.Peer)
		for j, m := range l.Cells {
			from, to := x(min(1, m.Ratio())), x(max(1, m.Ratio()))
			box(from, y+barHeight*float64(j), to-from, barHeight-1, colours[j])
			text(to+4, y+barHeight*float64(j+1)-2, "start", 9, figure(m.Ratio()))
		}
	}
	svg.WriteString("</svg>\n")
	return svg.Bytes()
}
