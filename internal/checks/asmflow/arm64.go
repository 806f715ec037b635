package asmflow

import (
	"slices"
	"strings"
)

var (
	// These write only their last operand, and no flag.
	arm64Plain = oneOf(`MOV(W|WU|H|HU|B|BU) (ADD|SUB|NEG|AND|ORR|EOR|BIC|ORN|EON|MVN|LSL|LSR|ASR|ROR|EXTR|MUL|MADD|MSUB|MNEG|REV)W?
		[US]MULH [US]MULL [US]BF(X|IZ)W? RBITW? LDP STP FLDP[DQ] FSTP[DQ] FMOV[SDQ] VLD1R? VST1
		V(MOV|MOVI|MOVQ|DUP|EOR|EOR3|AND|ORR|BIC|BSL|BIT|BIF|ADD|SUB|CMEQ|CMTST|EXT|ZIP[12]|UZP[12]|TRN[12]|REV(16|32|64))
		V(SHL|USHR|SSHR|USRA|SLI|SRI|PMULL2?|USHLL2?|UXTL2?)`)
	arm64Insert    = oneOf(`MOVKW? BFIW? BFXILW?`)
	arm64SetsFlags = oneOf(`(ADDS|SUBS|ANDS|BICS|NEGS)W?`)
	arm64UsesFlags = oneOf(`(ADC|SBC|NGC|CSEL|CSET|CSETM|CSINC|CSINV|CSNEG|CINC|CINV|CNEG)W?`)
	arm64Carry     = oneOf(`(ADCS|SBCS|NGCS)W?`)
	arm64Compare   = oneOf(`(CMP|CMN|TST)W?`)
	arm64Branch    = oneOf(`B(EQ|NE|CS|CC|HS|LO|HI|LS|LT|LE|GT|GE|MI|PL|VS|VC)`)
	arm64Test      = oneOf(`CBN?ZW? TBN?Z`)
	// With two operands, all but these read the last one too.
	arm64Unary = oneOf(`MOV.* FMOV. NEGS?W? NGCS?W? MVNW? REVW? RBITW? LDP STP`)
)

func describeARM64(in *instruction) (e effect, known bool) {
	op, suffix, _ := strings.Cut(in.op, ".")
	all := in.operands
	if len(all) == 0 {
		return effect{form: returns}, op == "RET"
	}
	inputs, last := all[:len(all)-1], all[len(all)-1:]
	if len(all) == 2 && !last[0].memory && !arm64Unary(op) {
		inputs = all
	}
	flags := named(zeroFlag, otherFlags)
	e.width, e.steps = arm64Width(op), suffix != ""

	switch {
	case op == "PCALIGN":
	case op == "B" || op == "JMP":
		e.form = jumps
	case arm64Branch(op):
		e.form, e.reads = branches, flags
	case arm64Test(op):
		e.form, e.reads = branches, all[:len(all)-1]
	case op == "MOVD" && all[0].memory && all[0].text[0] == '$':
		e.form, e.writes = locates, last
	case op == "MOVD":
		e.form, e.reads, e.writes = copies, inputs, last
	case arm64Plain(op):
		e.reads, e.writes = inputs, last
	case arm64Insert(op):
		e.reads, e.writes = all, last
	case arm64SetsFlags(op):
		e.reads, e.writes = inputs, slices.Concat(last, flags)
	case arm64UsesFlags(op):
		e.reads, e.writes = slices.Concat(inputs, flags), last
	case arm64Carry(op):
		e.reads, e.writes = slices.Concat(inputs, flags), slices.Concat(last, flags)
	case arm64Compare(op):
		e.reads, e.writes = all, flags
	default:
		return e, false
	}
	return e, true
}

// arm64Width is 8 only for an access of exactly one word.
func arm64Width(op string) int {
	switch op {
	case "MOVD", "FMOVD":
		return wordSize
	case "FMOVQ", "LDP", "STP", "FLDPD", "FSTPD":
		return 16
	case "FLDPQ", "FSTPQ":
		return 32
	case "VLD1", "VLD1R", "VST1":
		return 64
	}
	return 4
}
