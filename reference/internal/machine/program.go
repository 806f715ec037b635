package machine

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A Program is a list of lines, assembled for one machine.
type Program struct {
	name  string
	lines []line
}

// A line is the instructions that issue together.
type line struct {
	state  int // of the controller; 0 if the design does not number them
	at     int // cycle within the program, or whenIdle
	repeat int
	instrs []instr
}

const whenIdle = -1

type instr struct {
	text  string // with the registers' own names
	dst   *register
	src   []*register
	op    *Op
	units []*unit // the copies that can execute op
}

// Assemble reads a program. Each line holds instructions that issue together:
//
//	let D=T1 G=T2                 # other names for registers, from here on
//	D = mul Z Z; G = mul Y Y      # waits until every unit is idle
//	8: X = add X D                # the controller is in state 8 from here on
//	5* X = sqr X                  # five times over
//	@6 D = mul D Z                # issues in the program's cycle 6, ready or not
//
// The operands 0 and 1 are constants. A program ends when its units are idle,
// unless its last line has a cycle: then the next program starts in that cycle.
//
// Each run of a program that has a name is counted. A fault in the text stops the machine.
func (m *Machine) Assemble(name, text string) *Program {
	a := assembler{m: m, aliases: map[string]string{}}
	for source := range strings.Lines(text) {
		source, _, _ = strings.Cut(source, "#")
		if err := a.line(source); err != nil {
			m.failf("line %q: %w", strings.TrimSpace(source), err)
		}
	}
	return &Program{name, a.lines}
}

type assembler struct {
	m       *Machine
	aliases map[string]string
	state   int
	lines   []line
}

func (a *assembler) line(source string) error {
	words := strings.Fields(source)
	if len(words) == 0 {
		return nil
	}
	if words[0] == "let" {
		for _, pair := range words[1:] {
			alias, name, _ := strings.Cut(pair, "=")
			a.aliases[alias] = name
		}
		return nil
	}
	l := line{state: a.state, at: whenIdle, repeat: 1}
	for ; len(words) > 0 && strings.ContainsAny(words[0], ":@*"); words = words[1:] {
		if err := l.prefix(words[0]); err != nil {
			return err
		}
	}
	for text := range strings.SplitSeq(strings.Join(words, " "), ";") {
		in, err := a.instr(strings.Fields(text))
		if err != nil {
			return err
		}
		l.instrs = append(l.instrs, in)
	}
	a.state = l.state
	a.lines = append(a.lines, l)
	return nil
}

func (l *line) prefix(word string) error {
	n, err := strconv.ParseUint(strings.Trim(word, ":@*"), 10, 16)
	switch {
	case err != nil:
		return fmt.Errorf("%q is not a state, a cycle or a count", word)
	case strings.HasPrefix(word, "@"):
		l.at = int(n)
	case strings.HasSuffix(word, "*"):
		l.repeat = int(n)
	default:
		l.state = int(n)
	}
	return nil
}

func (a *assembler) instr(words []string) (instr, error) {
	if len(words) < 3 || words[1] != "=" {
		return instr{}, errors.New("an instruction is: register = operation operands")
	}
	in, ok := a.m.ops[words[2]]
	if !ok {
		return instr{}, fmt.Errorf("no unit has the operation %s", words[2])
	}
	for i, name := range words {
		if i == 1 || i == 2 {
			continue
		}
		name = cmp.Or(a.aliases[name], name)
		words[i] = name
		r, ok := a.m.byName[name]
		if !ok {
			return instr{}, fmt.Errorf("the design has no register %s", name)
		}
		in.src = append(in.src, r)
	}
	in.text, in.dst, in.src = strings.Join(words, " "), in.src[0], in.src[1:]
	if in.dst.Kind == Input {
		return instr{}, fmt.Errorf("%s is read-only", in.dst.Name)
	}
	return in, nil
}
