package comb

import (
	"encoding/binary"
	"math/big"
	"math/bits"

	"github.com/ecc/ecc/reference/internal/machine"
)

// A wide number is a multiplier's accumulator: 256 bits and the two that 3p needs.
type wide struct{ w0, w1, w2, w3, w4 uint64 }

func widen(v *big.Int) wide {
	var b [32]byte
	v.FillBytes(b[:])
	be := binary.BigEndian
	return wide{w0: be.Uint64(b[24:]), w1: be.Uint64(b[16:]), w2: be.Uint64(b[8:]), w3: be.Uint64(b[:])}
}

func (a *wide) number() *big.Int {
	b := make([]byte, 0, 40)
	for _, w := range [...]uint64{a.w4, a.w3, a.w2, a.w1, a.w0} {
		b = binary.BigEndian.AppendUint64(b, w)
	}
	return new(big.Int).SetBytes(b)
}

func (a *wide) add(b *wide) {
	var carry uint64
	a.w0, carry = bits.Add64(a.w0, b.w0, 0)
	a.w1, carry = bits.Add64(a.w1, b.w1, carry)
	a.w2, carry = bits.Add64(a.w2, b.w2, carry)
	a.w3, carry = bits.Add64(a.w3, b.w3, carry)
	a.w4, _ = bits.Add64(a.w4, b.w4, carry)
}

// trySub subtracts b unless that would leave a negative, and reports whether it did.
func (a *wide) trySub(b *wide) bool {
	w0, borrow := bits.Sub64(a.w0, b.w0, 0)
	w1, borrow := bits.Sub64(a.w1, b.w1, borrow)
	w2, borrow := bits.Sub64(a.w2, b.w2, borrow)
	w3, borrow := bits.Sub64(a.w3, b.w3, borrow)
	w4, borrow := bits.Sub64(a.w4, b.w4, borrow)
	if borrow == 0 {
		*a = wide{w0, w1, w2, w3, w4}
	}
	return borrow == 0
}

// multipliers take one bit of a each cycle, top first. Then c ← 2c + bit·b is
// below 3p, and they keep whichever of c, c − p and c − 2p is in [0, p).
func multipliers(prime *big.Int) machine.Unit {
	p, twoP := widen(prime), widen(prime)
	twoP.add(&p)
	run := func(w *machine.Work, in []*big.Int) *big.Int {
		a, b := in[0], widen(in[1])
		var c wide
		w.Tick("load", c.number)
		for i := 255; i >= 0; i-- {
			c.add(&c)
			if a.Bit(i) == 1 {
				c.add(&b)
			}
			if !c.trySub(&twoP) {
				c.trySub(&p)
			}
			w.Tick("bit", c.number)
		}
		w.Tick("store", c.number)
		return c.number()
	}
	return machine.Unit{Name: "multiplier", Copies: 3, Ops: []machine.Op{{Name: "mul", In: machine.Below(prime, "a", "b"), Bits: 256, Run: run}}}
}

// The recoder's output has five bits a column, lowest first: four of the table
// entry, then 1 for minus. Above them is the parity of k.
const (
	columnBits  = teeth + 1
	parityBit   = columns * columnBits
	recodedBits = parityBit + 1
)

func column(recoded *big.Int, i int) (entry, sign int) {
	for tooth := range teeth {
		entry |= int(recoded.Bit(i*columnBits+tooth)) << tooth
	}
	return entry, int(recoded.Bit(i*columnBits + teeth))
}

// recoder adds 1 or 2 to k to make it odd, then writes one column a cycle. A
// zero column copies the one below it, which turns negative: 2T − T = T.
func recoder(n *big.Int) machine.Unit {
	run := func(w *machine.Work, in []*big.Int) *big.Int {
		parity := in[0].Bit(0)
		k := new(big.Int).Add(in[0], big.NewInt(int64(1+parity)))
		out := new(big.Int).SetBit(new(big.Int), parityBit, parity)
		var entry uint
		for i := range columns {
			var next uint
			for tooth := range teeth {
				next |= k.Bit(tooth*columns+i) << tooth
			}
			if next != 0 {
				entry = next
			} else { // never column 0, as k is odd
				out.SetBit(out, i*columnBits-1, 1)
			}
			for tooth := range teeth {
				out.SetBit(out, i*columnBits+tooth, entry>>tooth&1)
			}
			w.Tick("column", func() *big.Int { return out })
		}
		return out
	}
	return machine.Unit{Name: "recoder", Ops: []machine.Op{{Name: "recode", In: machine.Below(n, "k"), Bits: recodedBits, Run: run}}}
}
