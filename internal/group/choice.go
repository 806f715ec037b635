package group

// A Backend is a way to multiply in a field.
type Backend int

// The backends. Package curves documents them.
const (
	Tuned Backend = iota
	TwoStage
	Interleaved
)

// A Multiplier is a way to multiply a point by a secret scalar.
type Multiplier int

// The multipliers. Ladder and Comb4 each run every secret multiplication, of
// the generator and of any other point.
const (
	Fastest Multiplier = iota
	Ladder
	Comb4
)
