package primefield

import (
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/ecc/ecc/internal/asm/gen/asm"
	"github.com/ecc/ecc/internal/asm/gen/catalog"
	"github.com/ecc/ecc/internal/asm/gen/dispatch"
	"github.com/ecc/ecc/internal/asm/gen/formula"
	"github.com/ecc/ecc/internal/asm/gen/radix25"
	"github.com/ecc/ecc/internal/asm/gen/source"
	"github.com/ecc/ecc/internal/asm/gen/word"
)

// Generate writes the packages of every prime curve, and those they share.
func Generate(tree *source.Tree) {
	var imports []string
	var fields string
	for _, c := range catalog.Curves {
		if !c.Binary {
			weierstrass(c, newField(c.P)).write(tree)
			imports = append(imports, "internal/asm/"+c.Package())
			fields += c.Package() + ".Paths(),\n"
		}
	}
	curve25519().write(tree)
	anyModulus().write(tree)
	twoStage().write(tree)
	sm2Ladder().write(tree)
	interleaved().write(tree)
	unfused(tree)
	scans(tree)

	f := tree.File("internal/asm/primes/primes.go", "")
	f.Printf("// Package primes lists the fields of the named prime curves.\npackage primes\n")
	f.Import(append(imports, "internal/asm/kernel")...)
	f.Printf("// Paths returns the paths of each curve. A program that calls it links them all.")
	f.Printf("func Paths() [][]*kernel.Weierstrass { return [][]*kernel.Weierstrass{\n%s} }\n", fields)
	f.Printf("// All returns the fastest path of each field.\nfunc All() (fields []*kernel.Prime) {")
	f.Printf("for _, paths := range Paths() {\nfields = append(fields, &paths[0].Prime)\n}\nreturn fields\n}")
}

// kernels returns a package with the field's operations, followed by the formulas.
func (f *field) kernels(formulas ...formula.Formula) kernels {
	k := kernels{field: f}
	k.shared = fmt.Sprintf("// An element is at most %#x.\ntype element [%d]uint64\n\n", f.stored, f.n)
	written := map[string]bool{}
	for _, fo := range slices.Concat(fieldOperations, formulas) {
		body, helpers := f.calls(fo)
		k.routines = append(k.routines, routine{fo.Name, signature(fo), func(b *word.Builder) { f.describe(b, fo) }, body})
		for _, h := range helpers {
			if !written[h.Name] {
				written[h.Name] = true
				k.shared += fmt.Sprintf("// %s sets %s.\nfunc %[1]s%[3]s {\n%s\n}\n\n",
					h.Name, h.Body, asm.Signature(signature(h)), word.Go(func(b *word.Builder) { f.describe(b, h) }))
			}
		}
	}
	return k
}

// weierstrass describes a curve through an isomorphic one, (x, y) → (u²x, u³y),
// whose a is 0 or −3. It has the formulas that every curve needs, and any more.
func weierstrass(c catalog.Curve, f *field, more ...formula.Formula) kernels {
	power := func(x *big.Int, e int64) *big.Int { return new(big.Int).Exp(x, big.NewInt(e), c.P) }
	nat := func(factors ...*big.Int) string {
		z := one
		for _, x := range factors {
			z = word.Product(z, x)
		}
		return source.Nat(z.Mod(z, c.P))
	}

	u, double, extra := one, doubleZero, ""
	if c.A.Sign() == 0 {
		extra = endomorphism(c, f)
	} else {
		u, double = fourthRoot(word.Product(big.NewInt(-3), power(c.A, -1)), c), doubleMinus3
	}
	k := f.kernels(append([]formula.Formula{double, addAffine, addXYZZ, addCoZ, rescale, giveZ, beginSum, endSum}, more...)...)
	k.name, k.tableType = c.Package(), "kernel.Weierstrass"
	k.doc = fmt.Sprintf("holds the field and the point formulas of %s.", c.Name)
	r := f.radix()
	k.table = func(path string, all dispatch.Functions) string {
		inField, points := dispatch.Functions{}, maps.Clone(all)
		for _, fo := range fieldOperations {
			inField[fo.Name] = all[fo.Name]
			delete(points, fo.Name)
		}
		return fmt.Sprintf("Prime: kernel.Prime{\nPath: %q,\nLimbs: %d,\nP: %s,\nR: %s,\nRR: %s,\n%s},\nModel: &model,\n%s",
			path, f.n, source.Nat(c.P), nat(r), nat(r, r), inField.Members(), points.Members())
	}
	k.shared = fmt.Sprintf("var model = kernel.Model{\nA: %s,\nB: %s,\nToX: %s,\nToY: %s,\nFromX: %s,\nFromY: %s,\nRRR: %s,\n%s}\n\n",
		nat(c.A, power(u, 4), r), nat(c.B, power(u, 6), r), nat(power(u, 2), r, r), nat(power(u, 3), r, r),
		nat(power(u, -2)), nat(power(u, -3)), nat(r, r, r), extra) + k.shared
	return k
}

func fourthRoot(x *big.Int, c catalog.Curve) *big.Int {
	if x.Mod(x, c.P).Cmp(one) == 0 {
		return one
	}
	if root := new(big.Int).ModSqrt(x, c.P); root != nil {
		for _, square := range []*big.Int{root, word.Difference(c.P, root)} {
			if u := new(big.Int).ModSqrt(square, c.P); u != nil {
				return u
			}
		}
	}
	panic("primefield: " + c.Name + " is not isomorphic to a curve with a = 0 or a = -3, and there is no doubling for it")
}

func curve25519() kernels {
	f := newField(word.Difference(word.Shifted(one, 255), big.NewInt(19)))
	f.stored = f.working()
	k := f.kernels(ladderStep, ladderDouble, addNiels)
	k.name, k.tableType = "curve25519", "kernel.Curve25519"
	k.doc = "holds the field of X25519, its ladder step, and the addition on its Edwards form."
	k.table = func(path string, all dispatch.Functions) string {
		return fmt.Sprintf("Path: %q,\n%s", path, all.Members())
	}
	return k
}

// stepInLanes returns the one kernel that X25519 has for AVX2.
func stepInLanes(k kernels) []dispatch.Kernel {
	if k.name != "curve25519" {
		return nil
	}
	return []dispatch.Kernel{radix25.Kernel()}
}
