package machine

import (
	"io"
	"math/big"
	"strconv"
	"strings"
)

const (
	phaseBits = 8 * 16 // the phase's name, in ASCII
	stateBits = 16
)

// A waveform writes a Value Change Dump (IEEE 1364). Cycle n lasts from 10n to
// 10n + 10 ns, and a result appears on the rising edge that ends its last cycle.
type waveform struct {
	stream
	m       *Machine
	signals []*signal

	clock, phase, state, stepped *signal
	registers                    map[*register]*signal
	busy, inner                  map[*unit]*signal
}

type signal struct {
	id    string
	bits  int
	value *big.Int // nil is unknown
}

func newWaveform(m *Machine, w io.Writer) *waveform {
	v := &waveform{
		stream: newStream(w), m: m,
		registers: map[*register]*signal{}, busy: map[*unit]*signal{}, inner: map[*unit]*signal{},
	}
	v.put("$timescale 1ns $end\n")
	v.scope(m.spec.Name)
	v.clock = v.declare("clk", 1)
	v.phase = v.declare("phase", phaseBits)
	v.state = v.declare("state", stateBits)
	v.stepped = v.declare("outside", 1)
	v.scope("registers")
	for _, r := range m.registers {
		v.registers[r] = v.declare(r.Name, r.Bits)
	}
	v.put("$upscope $end\n")
	for _, u := range m.units {
		v.scope(u.Name)
		v.busy[u] = v.declare("busy", 1)
		v.inner[u] = v.declare("inner", 2*u.bits) // room for an unreduced product
		v.put("$upscope $end\n")
	}
	v.put("$upscope $end\n$enddefinitions $end\n#0\n$dumpvars\n")
	for _, s := range v.signals {
		v.dump(s)
	}
	v.put("$end\n")
	v.setInt(v.stepped, 0)
	return v
}

func (v *waveform) scope(name string) {
	v.put("$scope module ", strings.ReplaceAll(name, "-", "_"), " $end\n")
}

// time moves on to ns after the start of the machine's current cycle.
func (v *waveform) time(ns int64) { v.put("#", strconv.FormatInt(10*int64(v.m.now)+ns, 10), "\n") }

func (v *waveform) declare(name string, bits int) *signal {
	s := &signal{id: "s" + strconv.Itoa(len(v.signals)), bits: bits}
	v.signals = append(v.signals, s)
	if bits > 1 {
		name += " [" + strconv.Itoa(bits-1) + ":0]"
	}
	v.put("$var reg ", strconv.Itoa(bits), " ", s.id, " ", name, " $end\n")
	return s
}

func (v *waveform) dump(s *signal) {
	digits := "x"
	if s.value != nil {
		digits = s.value.Text(2)
	}
	if s.bits == 1 {
		v.put(digits, s.id, "\n")
	} else {
		v.put("b", digits, " ", s.id, "\n")
	}
}

func (v *waveform) set(s *signal, value *big.Int) {
	if value == nil || s.value != nil && s.value.Cmp(value) == 0 {
		return
	}
	if value.Sign() < 0 || value.BitLen() > s.bits {
		v.m.failf("%x does not fit a waveform signal of %d bits", value, s.bits)
	}
	s.value = value
	v.dump(s)
}

func (v *waveform) setInt(s *signal, value int) {
	if s.value == nil || s.value.Int64() != int64(value) {
		v.set(s, big.NewInt(int64(value)))
	}
}

func (v *waveform) cycle() error {
	v.setInt(v.clock, 1)
	v.set(v.phase, new(big.Int).SetBytes([]byte(v.m.phase)))
	v.setInt(v.state, v.m.state)
	for _, u := range v.m.units {
		if u.instr == nil {
			v.setInt(v.busy[u], 0)
			continue
		}
		v.setInt(v.busy[u], 1)
		v.set(v.inner[u], u.work.ticks[u.done].state)
	}
	v.time(5)
	v.setInt(v.clock, 0)
	v.time(10)
	return v.err
}

func (v *waveform) combinational(u *unit) { v.set(v.inner[u], u.result) }

func (v *waveform) wrote(r *register) { v.set(v.registers[r], r.value) }

func (v *waveform) outside(string) { v.setInt(v.stepped, 1) }

// close adds a last edge and some time after it, so that viewers show the result.
func (v *waveform) close() error {
	v.setInt(v.clock, 1)
	for _, u := range v.m.units {
		v.setInt(v.busy[u], 0)
	}
	v.time(5)
	return v.flush()
}
