package word

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Go returns the statements of a description in Go. They need math/bits.
func Go(describe func(*Builder)) string {
	var g golang
	describe(NewBuilder(&g))
	return g.text()
}

// golang keeps the flag in a variable that is 0 or 1, and selects with masks.
type golang struct {
	statements []statement
	flag, mask string
	flags      int
}

type statement struct {
	results []string
	text    string
}

func (w Word) String() string {
	if w.isConst() {
		return fmt.Sprintf("%#x", w.value)
	}
	return fmt.Sprintf("v%d", w.id)
}

func (g *golang) let(results []string, format string, args ...any) {
	g.statements = append(g.statements, statement{results, fmt.Sprintf(format, args...)})
}

var variable = regexp.MustCompile(`\b[vcm]\d+\b`)

// text leaves out what nothing reads, as Go demands.
func (g *golang) text() string {
	var lines []string
	read := map[string]bool{}
	for _, s := range slices.Backward(g.statements) {
		needed := len(s.results) == 0
		for i, name := range s.results {
			if !read[name] {
				s.results[i] = "_"
			}
			needed = needed || read[name]
		}
		if !needed {
			continue
		}
		for _, name := range variable.FindAllString(s.text, -1) {
			read[name] = true
		}
		if len(s.results) > 0 {
			s.text = strings.Join(s.results, ", ") + " := " + s.text
		}
		lines = append(lines, s.text)
	}
	slices.Reverse(lines)
	return strings.Join(lines, "\n")
}

func (m Memory) element(i int) string {
	if m.Field == "" {
		return fmt.Sprintf("%s[%d]", m.Param, m.Offset+i)
	}
	return fmt.Sprintf("%s.%s[%d]", m.Param, m.Field, i)
}

func (g *golang) Comment(text string)           { g.let(nil, "// %s", text) }
func (g *golang) Arg(z Word, name string)       { g.let([]string{z.String()}, "%s", name) }
func (g *golang) Load(z Word, m Memory, i int)  { g.let([]string{z.String()}, "%s", m.element(i)) }
func (g *golang) Store(m Memory, i int, x Word) { g.let(nil, "%s = %s", m.element(i), x) }

func (g *golang) Do(z Word, op Op, x, y Word) {
	switch op {
	case ShiftLeft:
		g.let([]string{z.String()}, "%s << %d", x, y.value)
	case ShiftRight:
		g.let([]string{z.String()}, "%s >> %d", x, y.value)
	case ShiftSigned:
		g.let([]string{z.String()}, "uint64(int64(%s) >> %d)", x, y.value)
	default:
		symbol := map[Op]string{Plus: "+", Minus: "-", Times: "*", And: "&", Or: "|", Xor: "^"}[op]
		g.let([]string{z.String()}, "%s %s %s", x, symbol, y)
	}
}

// setFlag defines the flag, with any other results, and its mask.
func (g *golang) setFlag(results []string, format string, args ...any) {
	g.flags++
	g.flag, g.mask = fmt.Sprintf("c%d", g.flags), fmt.Sprintf("m%d", g.flags)
	g.let(append(results, g.flag), format, args...)
	g.let([]string{g.mask}, "-%s", g.flag)
}

func (g *golang) carrying(function string, z, x, y Word, chained bool) {
	in := "0"
	if chained {
		in = g.flag
	}
	g.setFlag([]string{z.String()}, "bits.%s(%s, %s, %s)", function, x, y, in)
}

func (g *golang) Add(z, x, y Word, chained bool) { g.carrying("Add64", z, x, y, chained) }
func (g *golang) Sub(z, x, y Word, chained bool) { g.carrying("Sub64", z, x, y, chained) }

func (g *golang) Test(f Flag, x Word) {
	g.setFlag(nil, map[Flag]string{Odd: "%s & 1", Negative: "%s >> 63"}[f], x)
}

func (g *golang) Mul(hi, lo, x, y Word) {
	g.let([]string{hi.String(), lo.String()}, "bits.Mul64(%s, %s)", x, y)
}

func (g *golang) Mask(z Word, _ Flag) { g.let([]string{z.String()}, "%s", g.mask) }

func (g *golang) Select(z Word, _ Flag, set, unset Word) {
	g.let([]string{z.String()}, "%s ^ (%s & (%s ^ %s))", unset, g.mask, set, unset)
}

func (g *golang) Halve(z, x []Word) {
	for i := range z {
		above := g.flag
		if i+1 < len(x) {
			above = x[i+1].String()
		}
		g.let([]string{z[i].String()}, "%s>>1 | %s<<63", x[i], above)
	}
}
