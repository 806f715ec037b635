package x25519serial

import (
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"

	"github.com/ecc/ecc/reference/internal/machine"
	"github.com/ecc/ecc/reference/internal/montladder"
)

const (
	words           = 8
	accumulatorBits = 67
)

// An element is any 256-bit number, lowest word first. Results are below 2p.
type element [words]uint32

func split(v *big.Int) (e element) {
	var b [4 * words]byte
	v.FillBytes(b[:])
	for i := range e {
		e[words-1-i] = binary.BigEndian.Uint32(b[4*i:])
	}
	return e
}

func (e *element) number() *big.Int {
	var b [4 * words]byte
	for i := range e {
		binary.BigEndian.PutUint32(b[4*i:], e[words-1-i])
	}
	return new(big.Int).SetBytes(b[:])
}

// An alu is the accumulator and the word multiplier during one operation.
type alu struct {
	work     *machine.Work
	digit    uint
	lo, hi   uint64
	products int
}

func (u *alu) state() *big.Int {
	v := new(big.Int).SetUint64(u.hi)
	return v.Lsh(v, 64).Or(v, new(big.Int).SetUint64(u.lo))
}

func (u *alu) accumulate(v uint64) {
	var carry uint64
	u.lo, carry = bits.Add64(u.lo, v, 0)
	if u.hi += carry; u.hi>>(accumulatorBits-64) != 0 {
		u.work.Failf("the accumulator overflows its %d bits", accumulatorBits)
	}
}

// multiplyAdd accumulates a·b, one digit of b a cycle.
func (u *alu) multiplyAdd(a, b uint32) {
	u.products++
	for at := uint(0); at < 32; at += u.digit {
		digit := b >> at & (1<<u.digit - 1)
		u.accumulate(uint64(a) * uint64(digit) << at)
		u.work.Tick("digit", u.state)
	}
}

// emit shifts the lowest word out of the accumulator.
func (u *alu) emit() uint32 {
	word := uint32(u.lo)
	u.lo, u.hi = u.lo>>32|u.hi<<32, 0
	return word
}

func (u *alu) mul(a, b element) (c element) {
	u.work.Count("field products", 1)
	var product [2 * words]uint32
	for k := range product {
		for i := max(0, k-words+1); i <= min(k, words-1); i++ {
			u.multiplyAdd(a[i], b[k-i])
		}
		product[k] = u.emit()
	}
	for i := range c { // 2^256 = 38
		u.accumulate(uint64(product[i]))
		u.multiplyAdd(product[words+i], 38)
		c[i] = u.emit()
	}
	return u.fold(c)
}

func (u *alu) scale(a, _ element) (c element) {
	u.work.Count("constant products", 1)
	for i := range c {
		u.multiplyAdd(a[i], montladder.A24)
		c[i] = u.emit()
	}
	return u.fold(c)
}

func (u *alu) add(a, b element) (c element) {
	for i := range c {
		u.accumulate(uint64(a[i]) + uint64(b[i]))
		c[i] = u.emit()
	}
	return u.fold(c)
}

// sub adds 4p = 2^257 − 76 word by word, so that no column is negative.
func (u *alu) sub(a, b element) (c element) {
	offset := uint64(2*math.MaxUint32 - 74)
	for i := range c {
		u.accumulate(uint64(a[i]) + offset - uint64(b[i]))
		c[i] = u.emit()
		offset = 2 * math.MaxUint32
	}
	return u.fold(c)
}

// fold takes the bits from 255 up, of c and of what is left in the accumulator,
// and adds 19 times them to the rest. They are few, so that takes shifts and
// additions and not the multiplier.
func (u *alu) fold(c element) element {
	top := uint64(u.emit())<<1 | uint64(c[words-1]>>31)
	c[words-1] &= math.MaxInt32
	return u.addSmall(c, top<<4+top<<1+top)
}

func (u *alu) addSmall(c element, v uint64) element {
	u.accumulate(v)
	for i := range c {
		u.accumulate(uint64(c[i]))
		c[i] = u.emit()
	}
	return c
}

// freeze reduces fully: it subtracts p if adding 19 reaches 2^255.
func (u *alu) freeze(a, _ element) element {
	a = u.fold(a)
	if c := u.addSmall(a, 19); c[words-1]>>31 == 1 {
		c[words-1] &= math.MaxInt32
		return c
	}
	return a
}
