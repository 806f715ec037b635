package ecc_test

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecc/ecc/curves"
	"github.com/ecc/ecc/internal/base/cpu"
)

// symbolsOf builds a program, and returns its symbols in lower case.
func symbolsOf(t *testing.T, dir string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("it builds a program")
	}
	if err := exec.Command("go", "version").Run(); err != nil {
		t.Skip("cannot run the go command:", err)
	}
	goCommand := func(args ...string) string {
		output, err := exec.Command("go", args...).CombinedOutput()
		require.NoError(t, err, string(output))
		return string(output)
	}
	program := filepath.Join(t.TempDir(), "program")
	tags := map[bool]string{true: "twins"}[cpu.Twins]
	goCommand("build", "-tags="+tags, "-buildvcs=false", "-ldflags=-w", "-o", program, dir)
	return strings.ToLower(goCommand("tool", "nm", program))
}

func TestLinkerDropsLenientReaders(t *testing.T) {
	strict, lenient := symbolsOf(t, "./testdata/strict"), symbolsOf(t, "./testdata/lenient")
	for _, part := range []string{"internal/protocol/lenient.", "internal/protocol/diagnose.", "internal/format/paste.", "x/crypto/sha3."} {
		require.True(t, strings.Contains(lenient, part), part)
		require.False(t, strings.Contains(strict, part), part)
	}
}

// The quickstart calls ecdh, ecdsa and sm2 on three curves, and must carry no others.
func TestLinkerDropsUnusedCurves(t *testing.T) {
	symbols := symbolsOf(t, "./examples/quickstart")
	linked := func(symbol string) bool { return strings.Contains(symbols, "/ecc/"+symbol) }

	for _, c := range curves.All() {
		name := strings.ToLower(strings.ReplaceAll(c.Name(), "-", ""))
		used := c == curves.K283() || c == curves.P256() || c == curves.SM2()
		require.Equal(t, used, linked("internal/group/named."+name+"\n"), c)
		require.Equal(t, c == curves.P256(), linked("internal/asm/"+name+"."), c)
	}
	for _, unused := range []string{
		"internal/asm/gfany.", "internal/asm/gf193.", "internal/asm/gf239.", "internal/group/lambda.newcurve",
		"curves.byname", "curves.all", "internal/group/named.all", "internal/group/x25519.",
		"internal/group/custom.", "internal/asm/twostage.", "internal/asm/sm2ladder.", "internal/asm/interleaved.", "internal/group/jacobian/unfused.",
		"internal/group/jacobian.with", "internal/group/jacobian.(*ladder", "internal/group/jacobian.(*comb4",
	} {
		require.False(t, linked(unused), unused)
	}
}

// Only a build that can run lanes has any, and only for a program's curves. Those of batches need a call of one.
func TestLinkerDropsLanes(t *testing.T) {
	parts := regexp.MustCompile(`/ecc/internal/(asm/(\w+x[248]|twin)\.|group/lanes\.|group/jacobian\.\(\*quad|group/lambda\.(newlanes|lanebatcher))`)
	found := func(dir string) []string {
		return slices.Compact(slices.Sorted(slices.Values(parts.FindAllString(symbolsOf(t, dir), -1))))
	}
	require.Empty(t, found("./examples/quickstart"))
	const scan = "/ecc/internal/asm/scanx8." // Batches ask for it on every CPU.
	if !cpu.Lanes {
		require.Subset(t, []string{scan}, found("./cmd/ecc"))
		return
	}
	require.Equal(t, []string{"/ecc/internal/asm/p256x8.", scan, "/ecc/internal/asm/twin.", "/ecc/internal/group/lanes."}, found("./examples/batching"))
}
