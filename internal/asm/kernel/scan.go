package kernel

// A Select8 sets the first 2·count words of dst[i] to those of entry index[i] of a table.
// The table is sliced: it has a row with the low 32 bits of every entry's first word, then
// one with their high bits, and so on. Only count is public.
type Select8 func(dst *[8]Entry, rows *uint64, count int, index *[8]uint32)

// Scan8 has a Select8 for tables of 32 and of 64 entries. Both are nil on a path that
// cannot permute a vector.
type Scan8 struct{ Of32, Of64 Select8 }
