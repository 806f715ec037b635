// Package tree lets tests read the repository's own source.
package tree

import (
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Module is the library's import path.
const Module = "github.com/ecc/ecc"

// SkipRerun skips a test of the source in the runs that only change the machine
// or the CPU path, where it would find the same.
func SkipRerun(t *testing.T) {
	if testing.Short() || strings.Contains(os.Getenv("GODEBUG"), "cpu.") {
		t.Skip("the source is the same on every machine")
	}
}

// Root returns the root module's directory.
func Root(t *testing.T) string {
	dir, err := os.Getwd()
	require.NoError(t, err)
	for !hasGoMod(dir) {
		require.NotEqual(t, dir, filepath.Dir(dir), "no go.mod above the test")
		dir = filepath.Dir(dir)
	}
	return dir
}

func hasGoMod(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "go.mod"))
	return err == nil
}

// Files returns the root module's files with a suffix, whatever their build
// constraints, as slash-separated paths from the root.
func Files(t *testing.T, suffix string) (paths []string) {
	root := Root(t)
	require.NoError(t, fs.WalkDir(os.DirFS(root), ".", func(path string, d fs.DirEntry, err error) error {
		switch {
		case err != nil || path == ".":
		case d.IsDir() && (d.Name() == "testdata" || d.Name()[0] == '.' || hasGoMod(filepath.Join(root, path))):
			return fs.SkipDir
		case strings.HasSuffix(path, suffix):
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

// Go runs the go command at the root, and returns what it prints.
func Go(t *testing.T, args ...string) string {
	var messages strings.Builder
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stderr = Root(t), &messages
	out, err := cmd.Output()
	require.NoError(t, err, "go %s: %s", strings.Join(args, " "), &messages)
	return string(out)
}

// PublicPackages returns every package that another module can import.
func PublicPackages(t *testing.T) (packages []*types.Package) {
	Files(t, ".go") // The walk tells the result cache that the test depends on every file.
	var public []string
	exports := map[string]string{}
	for line := range strings.Lines(Go(t, "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Name}} {{.Export}}", "./...")) {
		fields := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 3)
		path, name, export := fields[0], fields[1], fields[2]
		exports[path] = export
		if strings.HasPrefix(path, Module) && name != "main" && export != "" && !slices.Contains(strings.Split(path, "/"), "internal") {
			public = append(public, path)
		}
	}
	from := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	for _, path := range public {
		p, err := from.Import(path)
		require.NoError(t, err)
		packages = append(packages, p)
	}
	return packages
}

// Functions returns a package's exported functions and methods, by names such
// as ecdh.For and ecdh.PrivateKey.Bytes.
func Functions(p *types.Package) map[string]*types.Func {
	functions := map[string]*types.Func{}
	for _, name := range p.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		switch object := p.Scope().Lookup(name).(type) {
		case *types.Func:
			functions[p.Name()+"."+name] = object
		case *types.TypeName:
			receiver := object.Type()
			if !types.IsInterface(receiver) {
				receiver = types.NewPointer(receiver)
			}
			for method := range types.NewMethodSet(receiver).Methods() {
				if f := method.Obj().(*types.Func); f.Exported() {
					functions[p.Name()+"."+name+"."+f.Name()] = f
				}
			}
		}
	}
	return functions
}
