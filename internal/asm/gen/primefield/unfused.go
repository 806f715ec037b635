package primefield

import (
	"fmt"
	"slices"

	"github.com/ecc/ecc/internal/asm/gen/asm"
	"github.com/ecc/ecc/internal/asm/gen/dispatch"
	"github.com/ecc/ecc/internal/asm/gen/formula"
	"github.com/ecc/ecc/internal/asm/gen/source"
)

// unfused writes the formulas as Go methods that call a field's kernels.
func unfused(tree *source.Tree) {
	out := tree.File("internal/group/jacobian/unfused/formulas.go", "")
	out.Printf("package unfused\n")
	out.Import("internal/asm/kernel", "internal/base/nat")
	for _, fo := range []formula.Formula{doubleAny, doubleBesideAny(), addAffine, addXYZZ, addCoZ, rescale, giveZ, beginSum, endSum, lineStep} {
		body, _ := spellCalls(fo, "field.", func(name string) string {
			switch p, i, _ := fo.Locate(name); {
			case p.Packed:
				return fmt.Sprintf("field.coordinate(%s, %d)", p.Name, i)
			case p.Fields == nil:
				return name
			}
			return "&" + name
		})
		fo.Params = slices.DeleteFunc(slices.Clone(fo.Params), isModulus) // The receiver stands in for it.
		out.Printf("func (field *field) %s%s {\n%s\n}\n", dispatch.FunctionName(fo.Name, ""), asm.Signature(signature(fo)), body)
	}
}
