// Package sliced writes the kernels that read one table at eight secret indices.
package sliced

import (
	"fmt"

	"github.com/ecc/ecc/internal/asm/gen/asm"
	"github.com/ecc/ecc/internal/asm/gen/dispatch"
	"github.com/ecc/ecc/internal/asm/gen/source"
)

const (
	lanes      = 8   // of 32 bits, in a vector
	entryBytes = 256 // of a kernel.Entry
)

// Generate writes package scanx8.
func Generate(tree *source.Tree) {
	const name = "scanx8"
	out := tree.File("internal/asm/"+name+"/none.go", "")
	out.Printf("// Package %s reads a table at eight secret indices at once.\npackage %[1]s\n", name)
	out.Import("internal/asm/kernel")
	out.Printf("var none = kernel.Scan8{}\n")

	var kernels []dispatch.Kernel
	for _, entries := range []int{32, 64} {
		kernels = append(kernels, dispatch.Kernel{Member: fmt.Sprint("Of", entries), Params: []asm.Param{
			{Name: "dst", Type: "*[8]kernel.Entry"}, {Name: "rows", Type: "*uint64"},
			{Name: "count", Type: "int"}, {Name: "index", Type: "*[8]uint32"},
		}, Build: func(f *asm.Func) { read(f, entries) }})
	}
	dispatch.Package{
		Name: name, File: "kernels", Imports: []string{"internal/asm/kernel"}, Type: "kernel.Scan8", Portable: "none",
		Table: func(_ string, f dispatch.Functions) string { return f.Members() },
	}.Write(tree, []dispatch.Implementation{{Path: dispatch.Path{Name: "AVX2", Arch: asm.AMD64, Feature: "AVX2"}, Kernels: kernels}})
}

func op(f *asm.Func, mnemonic string, operands ...asm.Operand) *asm.Value {
	return f.Op(asm.Vec256, mnemonic, operands...)
}

// read takes four rows in a round, which are two words of each entry. The low bits of
// an index choose within a vector, and the others give the mask that chooses the vector.
func read(f *asm.Func, entries int) {
	splat := func(x uint32) asm.Operand {
		w := uint64(x)<<32 | uint64(x)
		return asm.RegOrMem(f.Const(w, w, w, w))
	}
	index := f.Load(asm.Vec256, f.Arg("index"), 0)
	start, high := []*asm.Value{f.Arg("dst"), f.Arg("rows"), index}, op(f, "VPAND", splat(^uint32(lanes-1)), asm.Reg(index))
	for first := 0; first < entries; first += lanes {
		start = append(start, op(f, "VPCMPEQD", splat(uint32(first)), asm.Reg(high)))
	}
	f.Loop(f.Arg("count"), start, func(in []*asm.Value) []*asm.Value {
		dst, table, index, masks := in[0], in[1], in[2], in[3:]
		var rows [4]*asm.Value
		for r := range rows {
			f.Comment(fmt.Sprint("Give each lane its own part of row ", r))
			for v, mask := range masks {
				part := op(f, "VPERMD", asm.At(table, 4*(r*entries+v*lanes)), asm.Reg(index))
				if part = op(f, "VPAND", asm.Reg(mask), asm.Reg(part)); v > 0 {
					part = op(f, "VPOR", asm.Reg(rows[r]), asm.Reg(part))
				}
				rows[r] = part
			}
		}
		transpose(f, dst, rows)
		return append([]*asm.Value{f.Modify("ADDQ", dst, asm.Imm(16)), f.Modify("ADDQ", table, asm.Imm(int64(4*len(rows)*entries)))}, in[2:]...)
	})
}

// transpose stores lane i of all the rows in entry i.
func transpose(f *asm.Func, dst *asm.Value, rows [4]*asm.Value) {
	// everyOther takes the even or the odd lanes of x and then of y, in each half.
	everyOther := func(odd int, x, y *asm.Value) *asm.Value {
		return op(f, "VSHUFPS", asm.Imm(int64(0x88+0x55*odd)), asm.Reg(y), asm.Reg(x))
	}
	f.Comment("Store each lane in its entry")
	for low := range 2 {
		x, y := everyOther(low, rows[0], rows[1]), everyOther(low, rows[2], rows[3])
		for high := range 2 {
			both, lane := everyOther(high, x, y), 2*high+low
			f.Emit("VMOVDQU", asm.Reg(both).As(asm.Vec128), asm.At(dst, lane*entryBytes))
			f.Emit("VEXTRACTI128", asm.Imm(1), asm.Reg(both), asm.At(dst, (lane+lanes/2)*entryBytes))
		}
	}
}
