// Package machine runs register-transfer programs on a described datapath, and
// fails when a program asks for more than the datapath has.
//
// It is variable time and not for secrets.
package machine

import (
	"fmt"
	"math/big"
)

// Spec describes a datapath.
type Spec struct {
	Name      string
	Registers []Register
	Units     []Unit

	// ReadPorts and WritePorts limit the File registers used in one cycle.
	// Zero means that the design states no limit.
	ReadPorts, WritePorts int
}

// A Kind says how a register is connected.
type Kind int

// The kinds of register.
const (
	File  Kind = iota // in the register file, behind its ports
	Latch             // outside the file: a flag or a pipeline register
	Input             // driven by the controller; programs only read it
)

// A Register holds an unsigned number of at most Bits bits.
type Register struct {
	Name string
	Bits int
	Kind Kind
}

// Bank describes registers of one kind and width.
func Bank(kind Kind, bits int, names ...string) []Register {
	bank := make([]Register, len(names))
	for i, name := range names {
		bank[i] = Register{name, bits, kind}
	}
	return bank
}

// A Unit executes one operation at a time in each of its copies.
type Unit struct {
	Name   string
	Copies int // 0 means 1
	Ops    []Op
}

// An Op is an operation of a unit.
type Op struct {
	Name string
	In   []Operand
	Bits int // of the result

	// Run computes the result and leaves in unchanged. Its latency is the number
	// of times that it calls [Work.Tick]. With none it is combinational, and
	// its result is ready at once.
	Run func(w *Work, in []*big.Int) *big.Int

	// Corners are operands that reach paths which random ones almost never do.
	Corners [][]*big.Int
}

// An Operand is an input of an operation, with its range.
type Operand struct {
	Name    string
	Limit   *big.Int // exclusive
	NonZero bool
}

// Below describes operands that are less than limit.
func Below(limit *big.Int, names ...string) []Operand {
	in := make([]Operand, len(names))
	for i, name := range names {
		in[i] = Operand{Name: name, Limit: limit}
	}
	return in
}

// Wide describes operands of at most the given number of bits.
func Wide(bits int, names ...string) []Operand { return Below(Pow2(bits), names...) }

// Pow2 returns 2^n.
func Pow2(n int) *big.Int { return new(big.Int).SetBit(new(big.Int), n, 1) }

// OneCycle makes an [Op.Run] of a function that takes one cycle.
func OneCycle(f func(in []*big.Int) *big.Int) func(*Work, []*big.Int) *big.Int {
	return func(w *Work, in []*big.Int) *big.Int {
		w.Tick("", nil)
		return f(in)
	}
}

// Free makes an [Op.Run] of a function that takes no counted time.
func Free(f func(in []*big.Int) *big.Int) func(*Work, []*big.Int) *big.Int {
	return func(_ *Work, in []*big.Int) *big.Int { return f(in) }
}

// Work is the record of one operation.
type Work struct {
	cycles  int
	watched bool
	ticks   []tick // kept only if watched
	counts  map[string]int
	err     error
}

type tick struct {
	stage string
	state *big.Int
}

// Tick records one cycle's work. The unit's inner state, which may be nil, is
// asked for only if someone is watching.
func (w *Work) Tick(stage string, state func() *big.Int) {
	w.cycles++
	if !w.watched {
		return
	}
	t := tick{stage: stage}
	if state != nil {
		t.state = new(big.Int).Set(state())
	}
	w.ticks = append(w.ticks, t)
}

// Count adds n to a tally of the run.
func (w *Work) Count(name string, n int) {
	if w.counts != nil {
		w.counts[name] += n
	}
}

// Failf stops the run: the operation has broken a limit of its unit.
func (w *Work) Failf(format string, args ...any) {
	if w.err == nil {
		w.err = fmt.Errorf(format, args...)
	}
}

// Eval runs the operation alone, and returns its result and its latency.
func (op *Op) Eval(in ...*big.Int) (result *big.Int, cycles int, err error) {
	var w Work
	result, err = op.eval(&w, in)
	return result, w.cycles, err
}

func (op *Op) eval(w *Work, in []*big.Int) (*big.Int, error) {
	if len(in) != len(op.In) {
		return nil, fmt.Errorf("%s takes %d operands, not %d", op.Name, len(op.In), len(in))
	}
	for i, o := range op.In {
		if in[i].Sign() < 0 || in[i].Cmp(o.Limit) >= 0 || o.NonZero && in[i].Sign() == 0 {
			return nil, fmt.Errorf("operand %s of %s is out of range: %x", o.Name, op.Name, in[i])
		}
	}
	result := op.Run(w, in)
	if w.err != nil {
		return nil, w.err
	}
	if result.Sign() < 0 || result.BitLen() > op.Bits {
		return nil, fmt.Errorf("the result of %s does not fit %d bits", op.Name, op.Bits)
	}
	return result, nil
}
