package primefield

import (
	"fmt"

	"github.com/ecc/ecc/internal/asm/gen/asm"
	"github.com/ecc/ecc/internal/asm/gen/source"
)

// scans writes the AVX2 table scans, for entries of two to five vectors.
func scans(tree *source.Tree) {
	const base = "internal/asm/scan/kernels"
	f := tree.File(base+"_amd64.go", asm.AMD64.Constraint())
	f.Printf("package scan\n")
	f.Import("internal/asm/kernel", "internal/cpu")
	text := asm.NewFile(tree, base, asm.AMD64)
	params := []asm.Param{
		{Name: "dst", Type: "*kernel.Entry"}, {Name: "table", Type: "*uint64"},
		{Name: "count", Type: "int"}, {Name: "index", Type: "int"},
	}
	cases := ""
	for vectors := 2; vectors <= 5; vectors++ {
		name := fmt.Sprintf("scan%dAVX2", 4*vectors)
		f.Printf("%s", text.Func(name, params, func(f *asm.Func) { scan(f, vectors) }))
		cases += fmt.Sprintf("case stride == %d:\n%s(dst, &table[0], count/%d, index)\n", 4*vectors, name, scanUnroll)
	}
	f.Printf("func scan(dst *kernel.Entry, table []uint64, stride, count, index int) {")
	f.Printf("switch {\ncase !cpu.AVX2():\ngeneric(dst, table, stride, count, index)\n%s}\n}", cases)
}

const scanUnroll = 4

// scan reads count groups of entries, and keeps the entry at the secret index.
func scan(f *asm.Func, vectors int) {
	const k = asm.Vec256
	index := f.Op(asm.Vec128, "VMOVQ", asm.Reg(f.Arg("index")))
	minusOne := ^uint64(0)
	// The distance to the wanted entry, in every lane, counts down past zero.
	carried := []*asm.Value{f.Arg("table"), f.Op(k, "VPBROADCASTD", asm.Reg(index)), f.Const(minusOne, minusOne, minusOne, minusOne)}
	for range 1 + vectors {
		carried = append(carried, f.Const(0, 0, 0, 0))
	}
	found := f.Loop(f.Arg("count"), carried, func(in []*asm.Value) []*asm.Value {
		table, distance, step, zero, kept := in[0], in[1], in[2], in[3], in[4:]
		for entry := range scanUnroll {
			mask := f.Op(k, "VPCMPEQD", asm.Reg(distance), asm.Reg(zero))
			distance = f.Modify("VPADDD", distance, asm.Reg(step), asm.Reg(distance))
			for i := range kept {
				part := f.Op(k, "VPAND", asm.At(table, 32*(entry*vectors+i)), asm.Reg(mask))
				kept[i] = f.Modify("VPOR", kept[i], asm.Reg(part), asm.Reg(kept[i]))
			}
		}
		table = f.Modify("ADDQ", table, asm.Imm(int64(32*vectors*scanUnroll)))
		return append([]*asm.Value{table, distance, step, zero}, kept...)
	})[4:]
	dst := f.Arg("dst")
	for i, v := range found {
		f.Store(v, dst, 32*i)
	}
}
