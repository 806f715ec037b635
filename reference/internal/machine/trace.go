package machine

import (
	"bufio"
	"fmt"
	"io"
)

// An observer is told of events as they happen, and keeps none past its cycle.
type observer interface {
	cycle() error          // a cycle begins; its results have not been written yet
	combinational(u *unit) // u has done an operation in no time
	wrote(r *register)
	outside(why string)
	close() error
}

// A stream is buffered text that remembers its first error.
type stream struct {
	w   *bufio.Writer
	err error
}

func (s *stream) printf(format string, args ...any) {
	if s.err == nil {
		_, s.err = fmt.Fprintf(s.w, format, args...)
	}
}

func (s *stream) flush() error {
	if s.err != nil {
		return s.err
	}
	return s.w.Flush()
}

// A tracer writes a line for each cycle. Results, and whatever takes no time,
// join the line of the cycle that they follow.
type tracer struct {
	stream
	m *Machine
}

func newTracer(m *Machine, w io.Writer) *tracer {
	t := &tracer{stream{w: bufio.NewWriter(w)}, m}
	t.printf("# %s: cycle, phase, state | unit: instruction [step/steps stage inner state] | -> register=value\n# inputs", m.spec.Name)
	return t
}

func (t *tracer) cycle() error {
	t.printf("\n%d %s", t.m.now, t.m.phase)
	if t.m.state != 0 {
		t.printf(" state %d", t.m.state)
	}
	for _, u := range t.m.units {
		if u.instr == nil {
			continue
		}
		t.printf(" | %s: %s", u.Name, u.instr)
		if u.work.cycles == 1 {
			continue
		}
		tick := u.work.ticks[u.done]
		t.printf(" [%d/%d %s", u.done+1, u.work.cycles, tick.stage)
		if tick.state != nil {
			t.printf(" %x", tick.state)
		}
		t.printf("]")
	}
	return t.err
}

func (t *tracer) combinational(u *unit) { t.printf(" | %s: %s [no time]", u.Name, u.instr) }

func (t *tracer) wrote(r *register) { t.printf(" | -> %s=%x", r.Name, r.value) }

func (t *tracer) outside(why string) { t.printf("\n# outside the design: %s", why) }

func (t *tracer) close() error {
	t.printf("\n")
	return t.flush()
}
