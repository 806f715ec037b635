package machine

import (
	"bufio"
	"io"
	"strconv"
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

func newStream(w io.Writer) stream { return stream{w: bufio.NewWriterSize(w, 1<<16)} }

func (s *stream) put(texts ...string) {
	for _, text := range texts {
		if s.err == nil {
			_, s.err = s.w.WriteString(text)
		}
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
	t := &tracer{newStream(w), m}
	t.put("# ", m.spec.Name, ": cycle, phase, state | unit: instruction [step/steps stage inner state] | -> register=value\n# inputs")
	return t
}

func (t *tracer) cycle() error {
	t.put("\n", strconv.Itoa(t.m.now), " ", t.m.phase)
	if t.m.state != 0 {
		t.put(" state ", strconv.Itoa(t.m.state))
	}
	for _, u := range t.m.units {
		if u.instr == nil {
			continue
		}
		t.put(" | ", u.Name, ": ", u.instr.text)
		if u.work.cycles == 1 {
			continue
		}
		tick := u.work.ticks[u.done]
		t.put(" [", strconv.Itoa(u.done+1), "/", strconv.Itoa(u.work.cycles), " ", tick.stage)
		if tick.state != nil {
			t.put(" ", tick.state.Text(16))
		}
		t.put("]")
	}
	return t.err
}

func (t *tracer) combinational(u *unit) { t.put(" | ", u.Name, ": ", u.instr.text, " [no time]") }

func (t *tracer) wrote(r *register) { t.put(" | -> ", r.Name, "=", r.value.Text(16)) }

func (t *tracer) outside(why string) { t.put("\n# outside the design: ", why) }

func (t *tracer) close() error {
	t.put("\n")
	return t.flush()
}
