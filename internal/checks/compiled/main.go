// Command compiled reads the compiler's output for two things that valgrind
// cannot see in Go code. Run it from the repository's root.
//
// One is division. The other is arm64, whose compiler could turn a mask into a
// branch. So no line may have more conditional jumps on arm64 than it has on
// amd64 or on 386, where valgrind tracks what they depend on.
package main

import (
	"errors"
	"fmt"
	"log"
	"maps"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

const (
	extraJump = "a jump that only arm64 has"
	divides   = "a division"
)

// outside matches the packages that the promise does not cover.
var outside = regexp.MustCompile(`/ecc/(keys|certs|pkcs7|reference|cmd|examples|internal/(format|checks|base/secret/secrettest))(/|$)`)

// expected lists every finding, by the function that it is written in. One that
// is not found is an error too.
var expected = map[finding]string{
	{"comb.Shape.Spacing", divides}:             "of the scalar's length",
	{"lambda.binaryGroup.newTable", divides}:    "of a table's size",
	{"lambda.slicedShape", divides}:             "of a table's size",
	{"lambda.combShape", divides}:               "of the order's length",
	{"jacobian.primeGroup.tableShape", divides}: "of the order's length",
	{"jacobian.slotsFor", divides}:              "by the number of items",
	{"lanes.Field.NewComb", divides}:            "of the order's length",
	{"gf2m.Field.isField", divides}:             "of the degree",
	{"gfp.Modulus.ReduceBytes", divides}:        "of the input's length",
	{"window.Run", divides}:                     "of the scalar's length",

	{"planted.Branch", extraJump}:       "a control",
	{"planted.SecondBranch", extraJump}: "a control",
	{"planted.Loop", extraJump}:         "a control",
	{"planted.Quotient", divides}:       "a control",
	{"planted.Remainder", divides}:      "a control",
}

// choosesPath matches the generated functions that pick the kernels for this CPU.
// They take no argument, and each architecture has its own.
var choosesPath = regexp.MustCompile(`/internal/asm/\w+/\w+_arm64\.go:\w+\.(Paths|assembly)$`)

type finding struct{ function, what string }

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	out, err := exec.Command("go", "list", "./...", "filippo.io/bigmod").Output()
	if err != nil {
		return fmt.Errorf("listing the packages: %w", err)
	}
	packages := append(slices.DeleteFunc(strings.Fields(string(out)), outside.MatchString),
		"github.com/ecc/ecc/internal/checks/compiled/testdata/planted")

	listings := map[string]listing{}
	suspects := map[place]string{}
	for _, arch := range []string{"amd64", "386", "arm64"} {
		if listings[arch], err = compile(arch, packages); err != nil {
			return err
		}
	}
	for at, count := range listings["arm64"].jumps {
		if count > max(listings["amd64"].jumps[at], listings["386"].jumps[at]) {
			suspects[at] = extraJump
		}
	}
	for _, l := range listings {
		for _, at := range l.divisions {
			suspects[at] = divides
		}
	}
	if err := judge(suspects); err != nil {
		return err
	}
	fmt.Printf("ok: %d packages, %d places with a jump on arm64, and every control\n", len(packages)-1, len(listings["arm64"].jumps))
	return nil
}

// judge requires the suspects to be exactly those expected.
func judge(suspects map[place]string) error {
	var problems []string
	missing := maps.Clone(expected)
	for at, what := range suspects {
		if strings.HasSuffix(at.function, "VarTime") {
			continue
		}
		function, err := at.writtenIn()
		if err != nil {
			return err
		}
		if expected[finding{function, what}] == "" && !choosesPath.MatchString(at.file+":"+function) {
			problems = append(problems, fmt.Sprintf("%s:%d: %s has %s", at.file, at.line, function, what))
		}
		delete(missing, finding{function, what})
	}
	for f, reason := range missing {
		problems = append(problems, fmt.Sprintf("%s: %s (%s) was expected, and not found", f.function, f.what, reason))
	}
	if problems == nil {
		return nil
	}
	slices.Sort(problems)
	return errors.New(strings.Join(slices.Compact(problems), "\n"))
}
