package primefield

import (
	"math/big"

	"github.com/ecc/ecc/internal/asm/gen/word"
)

// A round turns n limbs t into (t + q·p) / 2^64, for the word q that makes the
// division exact. The result is at most max(t, p), so it has n limbs too.
type round func(b *word.Builder, t []word.Word) []word.Word

// montgomery returns a number congruent to x / 2^(64n) modulo p, where p has n limbs.
func montgomery(b *word.Builder, x word.Int, p *big.Int, r round) word.Int {
	n := word.Width(p)
	low := x.Low(n).Padded(n)
	for range n {
		low = r(b, low)
	}
	// low is now (x mod R + Q·p) / R for some Q < R = 2^(64n), which is at most p.
	return b.Add(word.Bounded(low, p), x.High(n))
}

// round returns the cheapest round for this prime. The choice is in how to write
// p as a difference: a sparse side costs few products, or only shifts.
func (f *field) round() round {
	word64 := word.Shifted(one, 64)
	inverse := word.Difference(word64, new(big.Int).ModInverse(f.p, word64)).Uint64()

	// If p = −1 modulo 2^64, then q is the low limb of t, which drops out beforehand.
	m, skip := f.p, 0
	if inverse == 1 {
		m, skip = word.Shifted(word.Sum(f.p, one), -64), 1
	}
	width := f.n + 1 - skip

	var best round
	least := 0
	for _, plus := range []*big.Int{m, word.Shifted(one, m.BitLen()), positiveDigits(m)} {
		minus := word.Constant(word.Difference(plus, m)).Limbs
		r := func(b *word.Builder, t []word.Word) []word.Word {
			q := b.Do(word.Times, t[0], word.Const(inverse))
			t = b.AddRow(t[skip:], word.Constant(plus).Limbs, q, width)
			return b.SubWords(t, b.AddRow(nil, minus, q, width), width)[1-skip:]
		}
		cost := word.Cost(func(b *word.Builder) { r(b, b.Load(word.Memory{}, f.n)) })
		if best == nil || cost < least {
			best, least = r, cost
		}
	}
	return best
}

// positiveDigits returns the sum of the positive digits in the non-adjacent form of x.
func positiveDigits(x *big.Int) *big.Int {
	triple := word.Product(x, big.NewInt(3))
	return word.Shifted(new(big.Int).AndNot(triple, x), -1)
}
