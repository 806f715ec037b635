package jacobian

import (
	"github.com/ecc/ecc/internal/asm/kernel"
	"github.com/ecc/ecc/internal/base/nat"
	"github.com/ecc/ecc/internal/group"
	"github.com/ecc/ecc/internal/group/sliced"
)

// Two points with the same Z add by the affine formulas, and their sum has that Z too.
// With a shared inversion that takes two products fewer than letting Z grow. So a batch
// gives every entry of an item's comb its blind as Z, and adds them up in rounds.

const (
	// roundSize is the most additions that share an inversion.
	roundSize = 512
	// FewestInRounds is the least batch that gains more than it spends on inversions.
	FewestInRounds = 16
)

// rounds is the room for the multiples of one table's point in one batch.
type rounds struct {
	*primeTable
	items  int
	digits [][group.BatchSize / sliced.Width]sliced.Digit // for each block
	powers [group.BatchSize]kernel.Entry                  // the square and the cube of each blind
	// Each item holds its partial sums in slots. They are packed by slot, and then by item.
	points  []uint64
	entries [sliced.Width]kernel.Entry
	slices  *sliced.Block
}

func (t *primeTable) newRounds() *rounds {
	return &rounds{
		primeTable: t,
		digits:     make([][group.BatchSize / sliced.Width]sliced.Digit, t.shape.Blocks),
		points:     make([]uint64, 2*roundSize*2*t.k.Limbs+len(kernel.Entry{})),
		slices:     sliced.NewBlock(t.size, 2*t.k.Limbs),
	}
}

// multiplyInRounds is multiply for each item. It leaves X and Y in the item, and Z in z.
func (t *primeTable) multiplyInRounds(items []group.Product, z []nat.Nat) {
	r, ok := t.spare.Get().(*rounds)
	if !ok {
		r = t.newRounds()
	}
	r.multiply(items, z)
	t.spare.Put(r)
}

func (r *rounds) multiply(items []group.Product, z []nat.Nat) {
	r.start(items)
	// Sums over different blocks below the top one never collide, for the reason that package
	// comb gives. So no denominator is zero, whatever the scalars are.
	top, slots := r.shape.Blocks-1, slotsFor(r.items)
	for block, held := 0, 0; block < top || held > 1; held -= held / 2 {
		for ; block < top && held < slots; block, held = block+1, held+1 {
			r.read(block, func(i int, entry *kernel.Entry, negate uint64) {
				r.k.GiveZ(r.point(held*r.items+i), entry, &r.powers[i], negate)
			})
		}
		r.addPairs(held/2*r.items, (held-held/2)*r.items)
	}
	r.read(top, func(i int, entry *kernel.Entry, negate uint64) {
		var acc kernel.Jacobian
		r.unpack(&acc, r.point(i), 0, &items[i].Blind)
		r.addComplete(&acc, entry, negate)
		items[i].P.X, items[i].P.Y, z[i] = acc.X, acc.Y, acc.Z
	})
	r.forget()
}

// slotsFor returns how many sums each of so many items may hold.
func slotsFor(items int) int { return roundSize / items * 2 }

// forget clears all that depends on a secret, since the room outlives the batch.
func (r *rounds) forget() {
	clear(r.digits)
	clear(r.powers[:r.items])
	clear(r.points)
	clear(r.entries[:])
	r.items = 0
}

// start finds each item's digits, and the powers of its blind.
func (r *rounds) start(items []group.Product) {
	r.items = len(items)
	for i := range items {
		r.run(&items[i].K, func(block, index int, negate uint64) {
			d := &r.digits[block][i/sliced.Width]
			d.Index[i%sliced.Width], d.Negate[i%sliced.Width] = uint32(index), uint8(negate)
		})
		var p kernel.Jacobian
		r.f.Square(&p.X, &items[i].Blind)
		r.f.Mul(&p.Y, &p.X, &items[i].Blind)
		r.pack(&r.powers[i], &p)
	}
}

func (r *rounds) point(i int) *kernel.Entry { return (*kernel.Entry)(r.points[i*2*r.k.Limbs:]) }

// read calls use with each item's entry of a block.
func (r *rounds) read(block int, use func(i int, entry *kernel.Entry, negate uint64)) {
	r.slices.Fill(r.block(block), r.stride)
	for i := range r.items {
		d, lane := &r.digits[block][i/sliced.Width], i%sliced.Width
		if lane == 0 {
			r.slices.Select(&r.entries, d, min(sliced.Width, r.items-i))
		}
		use(i, &r.entries[lane], uint64(d.Negate[lane]))
	}
}

// addPairs adds to each of the first count points the one that is distance further on.
func (r *rounds) addPairs(count, distance int) {
	product := r.f.R
	for i := range count {
		r.k.BeginSum(r.point(i), r.point(i+distance), &product)
	}
	r.f.Invert(&product, &product)
	for i := count - 1; i >= 0; i-- {
		r.k.EndSum(r.point(i), r.point(i+distance), &product)
	}
}
