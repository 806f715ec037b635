// Package layers lists what each of the library's packages may import.
package layers

import (
	"fmt"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecc/ecc/internal/checks/tree"
)

// allowed gives, for each package, the others that it may import besides those of
// internal/base. The first entry that matches counts. Names are patterns of
// path.Match, in which ~ stands for internal/, and a final /... takes all below.
var allowed = [][2]string{
	{"~base/...", ""},

	// Kernels.
	{"~asm/primes", "~asm/*"},
	{"~asm/binaries", "~asm/*"},
	{"~asm/*", "~asm/kernel ~asm/twin"},

	// Schedules know no group, and fields no point.
	{"~schedule/window", "~schedule/signed"},
	{"~schedule/*", ""},
	{"ladder", "~schedule/signed"},
	{"comb", "~schedule/signed"},
	{"wnaf", "~schedule/naf"},
	{"~gfp", "~asm/kernel ~asm/anymod ~asm/interleaved ~schedule/inverses"},
	{"~gf2m", "~asm/kernel ~asm/gfany ~schedule/inverses"},

	// Groups. No kind imports another.
	{"~group", "~gfp ~asm/kernel"},
	{"~group/jacobian", "~group ~group/jacobian/unfused ~group/sliced ~gfp ~asm/* ~schedule/* ladder comb wnaf"},
	{"~group/jacobian/unfused", "~asm/kernel"},
	{"~group/sliced", "~asm/kernel ~asm/scanx8"},
	{"~group/lambda", "~group ~group/sliced ~gf2m ~gfp ~asm/kernel ~schedule/* ladder comb wnaf"},
	{"~group/composed", "~group ~gfp ~asm/kernel"},
	{"~group/lanes", "~group ~group/jacobian ~gfp ~asm/kernel ~schedule/*"},
	{"~group/x25519", "~group ~group/lanes ~gfp ~asm/* ladder comb"},
	{"~group/custom", "~group ~group/jacobian ~gfp"},
	{"~group/named", "~group ~group/jacobian ~group/lambda ~group/lanes ~gfp ~asm/*"},

	// Their public faces.
	{"binary", "~gf2m ~gfp ~asm/binaries"},
	{"prime", "~gfp ~asm/kernel ~asm/primes ~asm/twostage"},
	{"scalar", "~gfp"},
	{"curves", "scalar ~group ~group/custom ~group/jacobian ~group/lambda ~group/named ~asm/twostage"},

	// Protocols.
	{"~protocol/sm3core", "~asm/sm3"},
	{"~protocol/sm4core", "~asm/sm4 ~asm/kernel"},
	{"sm3", "~protocol/sm3core"},
	{"sm4", "~protocol/sm4core"},
	{"kdf", ""},
	{"~protocol/bridge", "curves ~group"},
	{"~protocol/label", "~group ~format/der ~format/oid"},
	{"~protocol/lenient", "~group ~protocol/sigder ~format/paste ~format/envelope"},
	{"~protocol/diagnose/...", "~group ~protocol/* ~format/paste ~format/envelope"},
	{"~protocol/*", "~group ~protocol/sigder ~protocol/sm3core"},
	{"ecdh", "curves ~group ~group/x25519 ~protocol/batch ~protocol/bridge ~protocol/label"},
	{"ecdsa", "curves ~group ~protocol/..."},
	{"sm2", "curves ~group ~group/named ~protocol/... ~format/envelope"},
	{"ecqv", "ecdh ~group ~protocol/ecdsacore"},

	// Formats.
	{"~format/pkcs12", "~format/der ~format/oid ~format/pbe"},
	{"~format/pbe", "~format/der ~format/oid sm3 sm4"},
	{"~format/envelope", "~format/oid"},
	{"~format/*", ""},
	{"keys", "curves ecdh ecdsa sm2 sm3 sm4 ~group ~format/* ~protocol/bridge ~protocol/label"},
	{"~pki", "curves ecdsa sm2 sm3 keys ~format/*"},
	{"certs", "curves keys ~pki ~format/der ~format/oid"},
	{"pkcs7", "certs ecdsa sm2 sm3 keys ~pki ~format/der ~format/oid"},

	// The hardware models are not constant time, and share no arithmetic with the library.
	{"reference/...", "reference/..."},
	{"cmd/ecc", public + "reference reference/* ~pki ~format/paste ~protocol/... ~group/x25519"},
	{"examples/...", public},
	{"~checks/...", "* ~..."},
}

const public = "binary prime scalar curves ladder comb wnaf ecdh ecdsa sm2 ecqv sm3 sm4 kdf keys certs pkcs7 "

func matches(pkg, pattern string) bool {
	pattern = strings.Replace(pattern, "~", "internal/", 1)
	if prefix, below := strings.CutSuffix(pattern, "/..."); below {
		return pkg == prefix || strings.HasPrefix(pkg, prefix+"/")
	}
	ok, _ := path.Match(pattern, pkg)
	return ok
}

func mayImport(from, to string) bool {
	i := slices.IndexFunc(allowed, func(entry [2]string) bool { return matches(from, entry[0]) })
	switch {
	case i < 0:
		return false
	case matches(to, "~base/..."):
		return to == "internal/base/errs" || !matches(from, "reference/...")
	}
	return slices.ContainsFunc(strings.Fields(allowed[i][1]), func(pattern string) bool { return matches(to, pattern) })
}

func TestImportsAreListed(t *testing.T) {
	tree.SkipRerun(t)
	imports := 0
	for _, name := range tree.Files(t, ".go") {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(tree.Root(t), name), nil, parser.ImportsOnly)
		require.NoError(t, err)
		for _, spec := range file.Imports {
			if to, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), tree.Module+"/"); ours {
				imports++
				assert.True(t, mayImport(path.Dir(name), to), "%s may not import %s", name, to)
			}
		}
	}
	require.NotZero(t, imports)
}

func TestProtocolsBringNoFormats(t *testing.T) {
	tree.SkipRerun(t)
	brought := strings.Fields(tree.Go(t, "list", "-deps", "./ecdh", "./ecdsa", "./sm2"))
	require.Contains(t, brought, tree.Module+"/curves")
	for _, heavy := range []string{"crypto/x509", tree.Module + "/keys", tree.Module + "/certs"} {
		assert.NotContains(t, brought, heavy)
	}
}

func TestWrongImportsAreRefused(t *testing.T) {
	for _, pair := range [][2]string{
		{"internal/group", "curves"},
		{"internal/group/lambda", "internal/group/jacobian"},
		{"internal/gf2m", "internal/group"},
		{"internal/asm/p256", "internal/asm/p384"},
		{"curves", "internal/group/composed"},
		{"sm2", "keys"},
		{"keys", "reference/sm2"},
		{"examples/quickstart", "reference"},
		{"examples/quickstart", "internal/group"},
		{"reference/sm2", "internal/base/nat"},
		{"cmd/ecc", "internal/checks/subject"},
		{"ecdh", "internal/unheard"},
		{"unheard", "internal/base/nat"},
	} {
		assert.False(t, mayImport(pair[0], pair[1]), fmt.Sprint(pair))
	}
}
