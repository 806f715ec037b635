// Package claims says what each kernel must compute. The claims are written from the
// mathematics and from the contracts in package kernel, never from the generator.
//
// A kernel's role selects its claim, so a new curve or path needs no edit here. A new
// role needs a line in Roles.
package claims

import (
	"github.com/ecc/ecc/internal/checks/proofs/prove"
)

// A Claim proves something of a kernel, or panics with a word.Error.
type Claim func(*prove.Kernel)

// Roles gives the claim of each prove.Kernel.Role. Where one package's kernel differs,
// its own entry comes first, under a name such as p256/Prime.Mul.
var Roles = map[string]Claim{
	"Prime.Mul":    in(primeField, mul),
	"Prime.Square": in(primeField, square),
	"Prime.Add":    in(primeField, add),
	"Prime.Sub":    in(primeField, sub),

	"Weierstrass.Double":     func(k *prove.Kernel) { double.With(coefficientA(k)).Prove(k, primeField(k)) },
	"Weierstrass.AddAffine":  in(primeField, addAffine),
	"Weierstrass.AddXYZZ":    in(primeField, addXYZZ),
	"Weierstrass.AddAndScan": in(primeField, addAndScan()),
	"Weierstrass.AddCoZ":     in(primeField, addCoZ),
	"Weierstrass.GiveZ":      in(primeField, giveZ),
	"Weierstrass.BeginSum":   in(primeField, beginSum),
	"Weierstrass.EndSum":     in(primeField, endSum),
	"Weierstrass.LadderStep": in(primeField, lineStep),
	"Weierstrass.Scale":      in(primeField, scale),

	"Interleaved.Mul":          interleaved(mul),
	"Interleaved.Add":          interleaved(add),
	"Interleaved.Sub":          interleaved(sub),
	"Interleaved.Double":       interleaved(double.With("a = field.A")),
	"Interleaved.DoubleMinus3": interleaved(double.With("a = -3")),
	"Interleaved.AddAffine":    interleaved(addAffine),
	"Interleaved.AddXYZZ":      interleaved(addXYZZ),
	"Interleaved.LadderStep":   interleaved(lineStep),

	"Curve25519.Mul":      in(field25519, mul),
	"Curve25519.Square":   in(field25519, square),
	"Curve25519.Add":      in(field25519, add),
	"Curve25519.Sub":      in(field25519, sub),
	"Curve25519.Step":     in(field25519, ladderStep),
	"Curve25519.Step4":    ladderStepInLanes,
	"Curve25519.Double":   in(field25519, ladderDouble),
	"Curve25519.AddNiels": in(field25519, addNiels),

	"Field8.Mul":             mulIn(8),
	"Field8.Add":             eightOf(add),
	"Field8.Sub":             eightOf(sub),
	"Field8.Negate":          eightOf(negate),
	"Field8.Lookup":          lookup8,
	"Weierstrass8.Double":    double8,
	"Weierstrass8.AddAffine": eightOf(addAffine),
	"Weierstrass8.AddCoZ":    eightOf(addCoZ),
	"Weierstrass8.Scale":     eightOf(scale),
	"Weierstrass8.Select":    select8,
	"Curve25519x8.Step":      ladderStep8,
	"Curve25519x8.Double":    eightOf(ladderDouble),
	"Curve25519x8.AddNiels":  eightOf(addNiels),
	"Binary4.LadderStep":     binaryLadderStep4,

	"Weierstrass4.Mul":    mulIn(4),
	"Weierstrass4.Double": across(double4),
	"Weierstrass4.Add":    across(add4),
	"Weierstrass4.Select": select4,
	"Curve25519x4.Step":   ladderStepAcross,

	"Width.Mul":        in(anyModulus, mul),
	"Width.Apply":      applyMatrix,
	"Modular.Divsteps": divsteps,

	"Binary.Mul":           in(binaryField, mul),
	"Binary.Square":        repeatedSquare,
	"Binary.Add":           in(binaryField, add),
	"Binary.Transform":     transform,
	"Binary.Lookup":        lookup,
	"Binary.LadderStep":    in(binaryField, binaryLadderStep),
	"Binary.AddAffine":     in(binaryField, lambdaAddAffine),
	"Binary.AddAffinePair": in(binaryField, inLanes(2, lambdaAddAffine)),
	"Binary.FrobeniusPair": in(binaryField, inLanes(2, frobenius)),

	"Binary.AddProjectivePair": in(binaryField, inLanes(2, lambdaAdd)),
	"Binary.DoublePair":        in(binaryField, inLanes(2, lambdaDouble)),

	"BinaryWidth.Mul":        in(anyBinaryField, mul),
	"BinaryWidth.Square":     anyRepeatedSquare,
	"BinaryWidth.Add":        in(binaryField, add),
	"BinaryWidth.Transform":  transform,
	"BinaryWidth.Lookup":     lookup,
	"BinaryWidth.LadderStep": in(anyBinaryField, binaryLadderStep),

	"BinaryWidth.ShortLadderStep": in(shortTailedField, binaryLadderStep),

	"unfused.double":       primeCalls(double.With("a = field.A")),
	"unfused.doubleMinus3": primeCalls(double.With("a = -3")),
	"unfused.addAffine":    primeCalls(addAffine),
	"unfused.addXYZZ":      primeCalls(addXYZZ),
	"unfused.addCoZ":       primeCalls(addCoZ),
	"unfused.scale":        primeCalls(scale),
	"unfused.giveZ":        primeCalls(giveZ),
	"unfused.beginSum":     primeCalls(beginSum),
	"unfused.endSum":       primeCalls(endSum),
	"unfused.ladderStep":   primeCalls(lineStep),

	"lambda.ladderStep":    binaryCalls(binaryLadderStep),
	"lambda.LadderResult":  binaryCalls(ladderResult),
	"lambda.addAffine":     binaryCalls(lambdaAddAffine),
	"lambda.AddProjective": binaryCalls(lambdaAdd),
	"lambda.Double":        binaryCalls(lambdaDouble),
	"lambda.frobenius":     binaryCalls(frobenius),

	"kernel.Clmul": carrylessProduct,
	"scan.Stride":  stride,
	"scan.Select":  selectEntry,
	"Scan8.Of32":   selectSliced(32),
	"Scan8.Of64":   selectSliced(64),
}

// For returns a kernel's claim, or nil.
func For(k *prove.Kernel) Claim {
	if claim := Roles[k.Package+"/"+k.Role]; claim != nil {
		return claim
	}
	return Roles[k.Role]
}

// in returns the claim that a kernel computes a formula in its field.
func in[F prove.Field](field func(*prove.Kernel) F, f prove.Formula) Claim {
	return func(k *prove.Kernel) { f.Prove(k, field(k)) }
}

// Some formulas are Go that calls a field's methods, which are taken to compute these.
var methods = map[string]string{
	"set": "a", "add": "a + b", "sub": "a - b", "negative": "-a", "halve": "a / 2",
	"mul": "a * b", "square": "a * a", "mulSub": "a*b - c*d", "choose": "choose(a, b, c)",
	"Add": "a + b", "Mul": "a * b", "Square": "a * a", "Select": "choose(a, b, c)",
}

func primeCalls(f prove.Formula) Claim {
	return func(k *prove.Kernel) { f.ProveCalls(k, methods, false) }
}

func binaryCalls(f prove.Formula) Claim {
	return func(k *prove.Kernel) { f.ProveCalls(k, methods, true) }
}

func inLanes(n int, f prove.Formula) prove.Formula {
	f.Lanes = n
	return f
}

var (
	mul    = prove.Formula{Text: "z = x * y", Alias: []string{"x", "y", "z"}}
	add    = prove.Formula{Text: "z = x + y", Alias: []string{"x", "y", "z"}}
	sub    = prove.Formula{Text: "z = x - y", Alias: []string{"x", "y", "z"}}
	square = prove.Formula{Text: "z = x * x", Alias: []string{"x", "z"}}
)

// An Exemption lists functions that are not proved.
type Exemption struct {
	// Pattern matches, as path.Match does, a file and a name: internal/asm/p256/generic.go:mul.
	Pattern, Reason string
	// Computes is false for functions that only move pointers about, which is checked.
	Computes bool
}

// Listed holds every function in assembly or in internal/asm that is not proved.
var Listed = []Exemption{
	{"internal/asm/sm3/*", "SM3 has no algebra to prove; it is tested against the standard and the reference model", true},
	{"internal/asm/sm4/*", "SM4 likewise", true},
	{"internal/base/ct/tracked_*.s:send", "a request to Valgrind, only in builds with that tag", true},
	{"internal/asm/kernel/lanes.go:LanePath", "chooses a table", false},
	{"internal/asm/*/*.go:Paths", "chooses tables by the processor", false},
	{"internal/asm/*/*.go:All", "lists tables", false},
	{"internal/asm/kernel/calls*.go:*", "passes its arguments to a table's function", false},
	{"internal/asm/kernel/interleaved.go:*", "gives a table's functions their last argument", false},
	{"internal/asm/kernel/prime.go:Prime.IsMinus3", "calls a table's function three times", false},
	{"internal/asm/kernel/kernel.go:Hide", "returns its argument", false},
}
