package asmflow

import "maps"

const wordSize = 8

// A kind is what is known of a word.
type kind int

const (
	secret  kind = iota // the default, for all that was never set
	public              // a constant, a counter, or a pointer outside the frame
	slot                // a known address in the frame
	inFrame             // some public address in the frame
)

// A value is a kind, and for a slot its place.
type value struct {
	kind kind
	place
}

// A place is an offset from an anchor.
type place struct {
	anchor anchor
	offset int
}

// An anchor is an address from SP + base − slack to SP + base, so that the zero
// anchor is SP, and others are aligned copies of it. Or it is that of the arguments.
type anchor struct {
	arguments   bool
	base, slack int
}

// overlaps reports whether width bytes at p may touch the word at q.
func (p place) overlaps(width int, q place) bool {
	if p.anchor == q.anchor {
		return p.offset < q.offset+wordSize && q.offset < p.offset+width
	}
	pTop, qTop := p.anchor.base+p.offset, q.anchor.base+q.offset
	return p.anchor.arguments == q.anchor.arguments &&
		pTop-p.anchor.slack < qTop+wordSize && qTop-q.anchor.slack < pTop+width
}

// combine returns what is known of a word that is computed from two others.
func combine(a, b value) value {
	switch {
	case a.kind == secret || b.kind == secret:
		return value{}
	case a.kind == public && b.kind == public:
		return value{kind: public}
	}
	return value{kind: inFrame}
}

// A state is what is known at one point of a function. The flags count as registers.
type state struct {
	registers map[string]value
	words     map[place]value // of the frame and the arguments
}

func entryState(fn *function) *state {
	s := &state{words: map[place]value{}, registers: map[string]value{
		"SP":  {kind: slot},
		"RSP": {kind: slot},
		"FP":  {slot, place{anchor: anchor{arguments: true}}},
		"SB":  {kind: public},
	}}
	for _, in := range fn.code {
		for _, o := range in.operands {
			if o.memory && o.registers[0] == "FP" && fn.publicArguments[o.symbol] {
				s.words[s.address(o).place] = value{kind: public}
			}
		}
	}
	return s
}

func (s *state) clone() *state {
	if s == nil {
		return nil
	}
	return &state{maps.Clone(s.registers), maps.Clone(s.words)}
}

// merge makes s true of other too, and reports whether that changed it.
func (s *state) merge(other *state) bool {
	registers, words := mergeValues(s.registers, other.registers), mergeValues(s.words, other.words)
	return registers || words
}

func mergeValues[K comparable](into, from map[K]value) (changed bool) {
	for k, v := range into {
		if merged := combine(v, from[k]); v != from[k] && v != merged {
			into[k], changed = merged, true
		}
	}
	return changed
}

// address returns where a memory operand points.
func (s *state) address(o operand) value {
	v := s.fromRegisters(o)
	if v.kind != slot {
		return v
	}
	if o.inexact || (o.symbol != "" && !v.anchor.arguments) {
		return value{kind: inFrame}
	}
	v.offset += o.number
	return v
}

func (s *state) fromRegisters(o operand) value {
	if len(o.registers) == 1 {
		return s.registers[o.registers[0]]
	}
	v := value{kind: public}
	for _, r := range o.registers {
		v = combine(v, s.registers[r])
	}
	return v
}

func (s *state) read(o operand, width int) value {
	if !o.memory {
		return s.fromRegisters(o)
	}
	if at := s.address(o); at.kind == slot && width <= wordSize {
		return s.words[at.place]
	}
	return value{}
}

func (s *state) write(o operand, v value, width int) {
	if !o.memory {
		for _, r := range o.registers {
			if !isVector(r) {
				s.registers[r] = v
			}
		}
		return
	}
	at := s.address(o)
	if at.kind == public {
		return
	}
	maps.DeleteFunc(s.words, func(word place, _ value) bool { return at.kind != slot || at.overlaps(width, word) })
	if at.kind == slot && width == wordSize && v.kind != secret {
		s.words[at.place] = v
	}
}
