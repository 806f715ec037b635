package machine

import (
	"errors"
	"io"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// toy has three 8-bit registers, two one-cycle adders and a multiplier that
// takes a cycle for each unit of its second operand.
func toy(trace, vcd io.Writer) *Machine {
	add := func(in []*big.Int) *big.Int { return new(big.Int).Add(in[0], in[1]) }
	mul := func(w *Work, in []*big.Int) *big.Int {
		acc := new(big.Int)
		for range in[1].Int64() {
			acc.Add(acc, in[0])
			w.Tick("sum", func() *big.Int { return acc })
		}
		return acc
	}
	fail := func(w *Work, _ []*big.Int) *big.Int {
		w.Failf("a limit is broken")
		return nil
	}
	m := New(Spec{
		Name:      "toy",
		Registers: slices.Concat(Bank(File, 8, "A", "B", "C"), Bank(Latch, 1, "flag"), Bank(Input, 8, "x", "big")),
		Units: []Unit{
			{Name: "adder", Copies: 2, Ops: []Op{
				{Name: "add", In: Wide(8, "a", "b"), Bits: 8, Run: OneCycle(add)},
				{Name: "wire", In: Wide(8, "a", "b"), Bits: 8, Run: Free(add)},
			}},
			{Name: "multiplier", Ops: []Op{
				{Name: "mul", In: Wide(4, "a", "b"), Bits: 8, Run: mul},
				{Name: "fail", Run: fail},
			}},
		},
		ReadPorts: 2, WritePorts: 1,
	}, trace, vcd)
	m.SetInt("x", 3)
	m.SetInt("big", 200)
	return m
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		"D = add x x":                    "no register D",
		"x = add 1 1":                    "x is read-only",
		"A = div x x":                    "no unit has the operation div",
		"A add x x":                      "an instruction is",
		"@soon A = add x x":              "is not a state",
		"A = add x":                      "takes 2 operands, not 1",
		"A = add B x":                    "B, which was never written",
		"@0 A = mul x x\n@2 B = add A x": "reads A before it is ready",
		"@0 A = mul x x\n@1 B = mul x x": "its unit is busy",
		"@0 A = mul x x\n@1 A = add x x": "A is already being written",
		"@0 A = mul x x\n@4 B = add A x": "the program pads",
		"2* A = mul x x\n@1 B = add x x": "which has passed",
		"A = add x x; B = add x x":       "need 2 write ports",
		"@0 A = mul x x\n@2 B = add x x": "need 2 write ports",
		"A = mul big x":                  "operand a of mul is out of range",
		"A = add big big":                "does not fit 8 bits",
		"flag = add 1 1":                 "does not fit the 1 bits of flag",
		"A = fail":                       "a limit is broken",
		"A = add 1 1\nB = add 1 1\nC = add 1 1\nA = mul A B; C = add C x": "needs 3 read ports",
	} {
		m := toy(nil, nil)
		m.Exec(text)
		_, err := m.Finish()
		assert.ErrorContains(t, err, want, text)
	}
}

func TestControllerFaults(t *testing.T) {
	for want, control := range map[string]func(m *Machine){
		"controller reads A before it is ready": func(m *Machine) { m.Exec("@0 A = mul x x"); m.Read("A") },
		"no register Q":                         func(m *Machine) { m.Read("Q") },
		"no input A":                            func(m *Machine) { m.SetInt("A", 1) },
	} {
		m := toy(nil, nil)
		control(m)
		m.Exec("B = add x x")
		assert.True(t, m.IsZero("x"), "a stopped machine reads as zero")
		stats, err := m.Finish()
		assert.ErrorContains(t, err, want)
		assert.Zero(t, stats.Cycles)
	}
}

const overlapping = `
	let P=A
	@0 5: P = mul x x   # ready in cycle 3
	@1 B = add x 1
	@3 C = add P B
	6: C = wire C 1`

func TestTrace(t *testing.T) {
	var trace strings.Builder
	m := toy(&trace, nil)
	m.Phase("work")
	m.Run(m.Assemble("runs", overlapping))
	m.Outside("a reason")
	stats, err := m.Finish()
	require.NoError(t, err)

	_, body, _ := strings.Cut(trace.String(), "\n")
	assert.Equal(t, `# inputs | -> x=3 | -> big=c8
0 work state 5 | multiplier: A = mul x x [1/3 sum 3]
1 work state 5 | adder1: B = add x 1 | multiplier: A = mul x x [2/3 sum 6] | -> B=4
2 work state 5 | multiplier: A = mul x x [3/3 sum 9] | -> A=9
3 work state 5 | adder1: C = add A B | -> C=d | adder1: C = wire C 1 [no time] | -> C=e
# outside the design: a reason
`, body)
	assert.Equal(t, map[string]int{"work": 4}, stats.Phases)
	assert.Equal(t, map[string]int{"runs": 1}, stats.Counts)
	assert.Equal(t, []string{"a reason"}, stats.Outside)
	var usage [][2]int
	for _, u := range stats.Units {
		usage = append(usage, [2]int{u.Operations, u.Busy})
	}
	assert.Equal(t, [][2]int{{3, 2}, {0, 0}, {1, 3}}, usage)
}

func TestWaveform(t *testing.T) {
	var vcd strings.Builder
	m := toy(nil, &vcd)
	m.Exec(overlapping)
	_, err := m.Finish()
	require.NoError(t, err)

	names, changes, now := map[string]string{}, map[string][]string{}, ""
	for line := range strings.Lines(vcd.String()) {
		switch words := strings.Fields(line); {
		case words[0] == "$var":
			names[words[3]] = words[4]
		case line[0] == '#':
			now = words[0]
		case line[0] == 'b':
			changes[names[words[1]]] = append(changes[names[words[1]]], now+" "+words[0])
		}
	}
	assert.Equal(t, []string{"#0 bx", "#30 b1001"}, changes["A"])
	assert.Equal(t, []string{"#0 bx", "#20 b100"}, changes["B"])
	assert.Equal(t, []string{"#0 bx", "#40 b1101", "#40 b1110"}, changes["C"])
}

type fullDisk struct{}

var errFull = errors.New("disk full")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestWriteErrorStopsTheRun(t *testing.T) {
	for _, program := range []string{"A = add x x", "10000* A = add x x"} {
		for _, m := range []*Machine{toy(fullDisk{}, nil), toy(nil, fullDisk{})} {
			m.Exec(program)
			stats, err := m.Finish()
			require.ErrorIs(t, err, errFull)
			assert.Less(t, stats.Cycles, 5000, "it stops at the first full buffer")
		}
	}
}
