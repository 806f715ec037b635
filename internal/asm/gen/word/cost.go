package word

// Cost estimates the micro-operations of a description, so that a generator can
// choose between equivalent ones.
func Cost(describe func(*Builder)) int {
	var c counter
	describe(NewBuilder(&c))
	return int(c)
}

type counter int

func (c *counter) Comment(string)                {}
func (c *counter) Arg(Word, string)              {}
func (c *counter) Load(Word, Memory, int)        {}
func (c *counter) Store(Memory, int, Word)       {}
func (c *counter) Do(Word, Op, Word, Word)       { *c++ }
func (c *counter) Add(_, _, _ Word, _ bool)      { *c++ }
func (c *counter) Sub(_, _, _ Word, _ bool)      { *c++ }
func (c *counter) Test(Flag, Word)               { *c++ }
func (c *counter) Mul(_, _, _, _ Word)           { *c += 2 }
func (c *counter) Mask(Word, Flag)               { *c++ }
func (c *counter) Select(Word, Flag, Word, Word) { *c++ }
func (c *counter) Halve(z, _ []Word)             { *c += counter(len(z)) }
