// Package word describes integer arithmetic once, for Go, amd64 and arm64.
//
// A description is a Go function that drives a Builder. It works at two levels.
// Words and one condition flag are what a Machine can print. Ints are numbers of
// several words with a known upper bound; an operation on them derives the bound
// of its result, and gives it as many limbs as that bound needs.
//
// There is no branch and no computed address to be had here, so every
// description is constant time by construction.
package word

// A Word is a constant, or a 64-bit value that the generated code computes. The
// zero Word is the constant 0.
type Word struct {
	id    int
	value uint64
}

// Const returns a constant.
func Const(value uint64) Word { return Word{value: value} }

func (w Word) isConst() bool { return w.id == 0 }
func (w Word) isZero() bool  { return w == Word{} }

// An Op is an operation on two words that wraps around and destroys the flag.
type Op int

// The count of a shift must be a constant.
const (
	Plus Op = iota
	Minus
	Times
	And
	Or
	Xor
	ShiftLeft
	ShiftRight
	ShiftSigned
)

// A Flag says what the condition flag holds.
type Flag int

// A flag is set by an addition, a subtraction or a test.
const (
	none Flag = iota
	Carry
	Borrow
	Odd
	Negative
)

// Memory is an array of words behind a pointer parameter, or in one of its fields.
type Memory struct {
	Param, Field string
	Offset       int // in words, from the pointer
}

// A Machine prints operations in one language. Each writes the words that come
// first in its parameters.
type Machine interface {
	Comment(text string)
	Arg(z Word, name string)
	Load(z Word, m Memory, i int)
	Store(m Memory, i int, x Word)
	Do(z Word, op Op, x, y Word)

	// These set the flag; Add and Sub read it too if chained.
	Add(z, x, y Word, chained bool)
	Sub(z, x, y Word, chained bool)
	Test(f Flag, x Word)

	// These keep the flag.
	Mul(hi, lo, x, y Word)
	Mask(z Word, f Flag)
	Select(z Word, f Flag, set, unset Word)

	// Halve shifts x right by one bit, with the carry coming in at the top.
	Halve(z, x []Word)
}

// A rowAdder is a Machine with a faster way to compute z = acc + x·y, where z has
// len(x) or len(x)+1 limbs and acc has no more.
type rowAdder interface {
	AddRow(z, acc, x []Word, y Word)
}
