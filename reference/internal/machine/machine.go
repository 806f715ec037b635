package machine

import (
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/ecc/ecc/reference"
)

// A Machine is a datapath in the middle of a run. Go code plays its controller:
// it drives inputs, starts programs and tests registers.
//
// The first fault stops the machine. From then on nothing executes, registers
// read as zero, and [Machine.Finish] returns the fault.
type Machine struct {
	spec      Spec
	registers []*register
	byName    map[string]*register
	units     []*unit
	ops       map[string]instr // each operation and its units, without operands
	observers []observer

	now     int
	phase   string
	state   int
	reading []*register // File registers read in this cycle
	stats   Stats
	err     error
}

type register struct {
	Register
	value   *big.Int // nil until written; replaced, never modified
	pending bool     // a unit is working on its next value
}

type unit struct {
	reference.Usage
	bits int // of its widest result

	instr  *instr // nil when idle
	result *big.Int
	work   Work
	done   int // cycles of work that the clock has passed
}

// Stats is what a run executed.
type Stats struct {
	Cycles  int
	Phases  map[string]int
	Units   []reference.Usage
	Counts  map[string]int
	Outside []string
}

// New returns an idle machine, which streams to trace and vcd if they are not nil.
func New(spec Spec, trace, vcd io.Writer) *Machine {
	m := &Machine{
		spec:   spec,
		byName: map[string]*register{},
		ops:    map[string]instr{},
		stats:  Stats{Phases: map[string]int{}, Counts: map[string]int{}},
	}
	for c := range int64(2) {
		name := strconv.FormatInt(c, 10)
		m.byName[name] = &register{Register: Register{name, 1, Input}, value: big.NewInt(c)}
	}
	for _, r := range spec.Registers {
		m.byName[r.Name] = &register{Register: r}
		m.registers = append(m.registers, m.byName[r.Name])
	}
	for _, u := range spec.Units {
		m.addUnit(u)
	}
	if trace != nil {
		m.observers = append(m.observers, newTracer(m, trace))
	}
	if vcd != nil {
		m.observers = append(m.observers, newWaveform(m, vcd))
	}
	return m
}

func (m *Machine) addUnit(u Unit) {
	copies := make([]*unit, max(u.Copies, 1))
	bits := 0
	for i, op := range u.Ops {
		m.ops[op.Name] = instr{op: &u.Ops[i], units: copies}
		bits = max(bits, op.Bits)
	}
	for i := range copies {
		copies[i] = &unit{Usage: reference.Usage{Name: u.Name}, bits: bits}
		if u.Copies > 1 {
			copies[i].Name += strconv.Itoa(i + 1)
		}
	}
	m.units = append(m.units, copies...)
}

func (m *Machine) failf(format string, args ...any) {
	if m.err == nil {
		m.err = fmt.Errorf("%s, cycle %d: %w", m.spec.Name, m.now, fmt.Errorf(format, args...))
	}
}

// Phase names the phase that the coming cycles belong to.
func (m *Machine) Phase(name string) { m.phase = name }

// Outside records that the controller is doing what the published design cannot.
func (m *Machine) Outside(why string) {
	m.stats.Outside = append(m.stats.Outside, why)
	for _, o := range m.observers {
		o.outside(why)
	}
}

// Set drives an input. It takes no time.
func (m *Machine) Set(name string, v *big.Int) {
	r, ok := m.byName[name]
	if !ok || r.Kind != Input {
		m.failf("the design has no input %s", name)
		return
	}
	m.write(r, v)
}

// SetInt is Set for a small number.
func (m *Machine) SetInt(name string, v int) { m.Set(name, big.NewInt(int64(v))) }

// Read returns a register's value, which the caller must not modify.
func (m *Machine) Read(name string) *big.Int {
	r, ok := m.byName[name]
	if !ok {
		m.failf("the design has no register %s", name)
	} else if err := r.ready(); err != nil {
		m.failf("the controller %w", err)
	}
	if m.err != nil {
		return new(big.Int)
	}
	return r.value
}

// IsZero reports whether a register holds zero.
func (m *Machine) IsZero(name string) bool { return m.Read(name).Sign() == 0 }

func (r *register) ready() error {
	switch {
	case r.pending:
		return fmt.Errorf("reads %s before it is ready", r.Name)
	case r.value == nil:
		return fmt.Errorf("reads %s, which was never written", r.Name)
	}
	return nil
}

func (m *Machine) write(r *register, v *big.Int) {
	if v.Sign() < 0 || v.BitLen() > r.Bits {
		m.failf("%x does not fit the %d bits of %s", v, r.Bits, r.Name)
		return
	}
	r.value, r.pending = v, false
	for _, o := range m.observers {
		o.wrote(r)
	}
}

// Exec assembles a program that is not counted, and runs it.
func (m *Machine) Exec(text string) { m.Run(m.Assemble("", text)) }

// Run executes a program.
func (m *Machine) Run(p *Program) {
	if p.name != "" {
		m.stats.Counts[p.name]++
	}
	start := m.now
	for i := range p.lines {
		l := &p.lines[i]
		for range l.repeat {
			if l.at != whenIdle {
				m.advanceTo(start + l.at)
			} else {
				m.Wait()
			}
			if m.err != nil {
				return
			}
			m.issue(l)
		}
	}
	if n := len(p.lines); n > 0 && p.lines[n-1].at == whenIdle {
		m.Wait()
	}
}

// issue starts a line's instructions, which all read before any of them writes.
func (m *Machine) issue(l *line) {
	m.state = l.state
	operands := make([][]*big.Int, len(l.instrs))
	for i := range l.instrs {
		operands[i] = m.fetch(&l.instrs[i])
	}
	for i := range l.instrs {
		if m.err != nil {
			return
		}
		if err := m.start(&l.instrs[i], operands[i]); err != nil {
			m.failf("%q: %w", l.instrs[i].text, err)
		}
	}
}

func (m *Machine) fetch(in *instr) []*big.Int {
	values := make([]*big.Int, len(in.src))
	for i, r := range in.src {
		if err := r.ready(); err != nil {
			m.failf("%q %w", in.text, err)
		}
		if r.Kind == File && !slices.Contains(m.reading, r) {
			m.reading = append(m.reading, r)
		}
		values[i] = r.value
	}
	if ports := m.spec.ReadPorts; ports > 0 && len(m.reading) > ports {
		m.failf("%q needs %d read ports, and the design has %d", in.text, len(m.reading), ports)
	}
	return values
}

// start computes the result at once, and holds it back until the clock has
// passed each cycle that the computation ticked.
func (m *Machine) start(in *instr, operands []*big.Int) error {
	free := slices.IndexFunc(in.units, func(u *unit) bool { return u.instr == nil })
	if free < 0 {
		return errors.New("its unit is busy")
	}
	if in.dst.pending {
		return fmt.Errorf("%s is already being written", in.dst.Name)
	}
	u := in.units[free]
	u.work = Work{watched: len(m.observers) > 0, ticks: u.work.ticks[:0], counts: m.stats.Counts}
	result, err := in.op.eval(&u.work, operands)
	if err != nil {
		return err
	}
	u.Operations++
	u.instr, u.result, u.done, in.dst.pending = in, result, 0, true
	if u.work.cycles == 0 {
		for _, o := range m.observers {
			o.combinational(u)
		}
		m.retire(u)
	}
	return nil
}

func (m *Machine) retire(u *unit) {
	m.write(u.instr.dst, u.result)
	u.instr = nil
}

// Wait runs the clock until every unit is idle.
func (m *Machine) Wait() {
	for m.err == nil && m.step(math.MaxInt) {
	}
}

func (m *Machine) advanceTo(cycle int) {
	if cycle < m.now {
		m.failf("a line is scheduled for cycle %d, which has passed", cycle)
	}
	for m.err == nil && m.now < cycle {
		if !m.step(cycle - m.now) {
			m.failf("the program pads: no unit has work in this cycle")
		}
	}
}

// step runs the clock for at most n cycles, and no further than the next
// result. If no unit has work the clock stays, and step returns false.
func (m *Machine) step(n int) bool {
	busy := false
	for _, u := range m.units {
		if u.instr != nil {
			busy, n = true, min(n, u.work.cycles-u.done)
		}
	}
	if !busy {
		return false
	}
	for _, o := range m.observers {
		n = 1
		if err := o.cycle(); err != nil {
			m.failf("%w", err)
		}
	}
	writes := 0
	for _, u := range m.units {
		if u.instr == nil {
			continue
		}
		u.Busy += n
		u.done += n
		if u.done == u.work.cycles {
			if u.instr.dst.Kind == File {
				writes++
			}
			m.retire(u)
		}
	}
	if ports := m.spec.WritePorts; ports > 0 && writes > ports {
		m.failf("the results need %d write ports, and the design has %d", writes, ports)
	}
	m.now += n
	m.stats.Phases[m.phase] += n
	m.reading = m.reading[:0]
	return true
}

// Finish drains the units, ends the trace and the waveform, and returns what
// was executed or the first fault.
func (m *Machine) Finish() (Stats, error) {
	m.Wait()
	for _, o := range m.observers {
		if err := o.close(); err != nil {
			m.failf("%w", err)
		}
	}
	m.stats.Cycles = m.now
	for _, u := range m.units {
		m.stats.Units = append(m.stats.Units, u.Usage)
	}
	return m.stats, m.err
}
