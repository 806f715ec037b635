package main

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"text/template"
)

//go:embed *.md.tmpl
var templates embed.FS

// headline matches the README's table of ratios.
var headline = regexp.MustCompile(`(?s)(<!-- speed -->\n).*(<!-- /speed -->)`)

// A page is what the template sees.
type page struct {
	report
	CPU, Go, OpenSSL string
	Gathering        string // the table that examples/batching prints
}

// A line is one curve's mainOps on one CPU path.
type line struct {
	Curve, Peer string
	Cells       []result
}

// A design is a published processor's time for one scalar multiplication, with
// our row that does the same job.
type design struct {
	Paper, Hardware, Field string
	Micros                 float64
	Row                    string
}

const (
	coprocessorPaper = "A Coprocessor Architecture for 80/112-bit Security Related Applications"
	largeFieldPaper  = "Large Field-Size Elliptic Curve Processor for Area-Constrained Applications"
	sm2Paper         = "A High-Speed Elliptic Curve Cryptography Processor for Teleoperated Systems Security"
	lightweightTalk  = "Public key cryptography on IoT devices"
	combPaper        = "Area-Time-Efficient Secure Comb Scalar Multiplication Architecture Based on Recoding"
)

// Cores returns how many the run could use.
func (page) Cores() int { return runtime.NumCPU() }

// Designs returns the times as the papers state them.
func (page) Designs() []design {
	return []design{
		{coprocessorPaper, "Virtex-7, 250 MHz", "GF(2^163)", 40.5, "B-163/ecdh"},
		{coprocessorPaper, "Virtex-7, 235 MHz", "GF(2^233)", 79.2, "B-233/ecdh"},
		{largeFieldPaper, "Virtex-7, 357 MHz", "GF(2^409)", 38.94, "B-409/ecdh"},
		{largeFieldPaper, "Virtex-7, 317 MHz", "GF(2^571)", 64.82, "B-571/ecdh"},
		{largeFieldPaper, "65 nm, 1800 MHz", "GF(2^409)", 7.72, "B-409/ecdh"},
		{largeFieldPaper, "65 nm, 1450 MHz", "GF(2^571)", 14.17, "B-571/ecdh"},
		{sm2Paper, "130 nm, 153.8 MHz", "SM2", 92, "SM2/ecdh"},
		{lightweightTalk, "130 nm, 847.5 kHz", "GF(2^163)", 102_000, "B-163/ecdh"},
		{lightweightTalk, "4,300 gates, 16 MHz", "GF(2^283)", 98_000, "K-283/ecdh"},
		{combPaper, "Virtex-7, 157.7 MHz", "256-bit prime, fixed base", 740, "P-256/keygen"},
	}
}

// Lines groups a CPU path's rows by curve.
func (r report) Lines(path string) []line {
	return r.byCurve(func(m result) bool { return m.Path == path && isMain(m) })
}

// Batches groups the rows of full batches against peers by curve.
func (r report) Batches() []line {
	return r.byCurve(func(m result) bool { return strings.HasPrefix(m.Op, fullBatch) && m.Peer != peerLoop })
}

// Gains groups a CPU path's rows of full batches against our own loop, for the named curves.
func (r report) Gains(path, curves string) []line {
	return r.byCurve(func(m result) bool {
		return m.Path == path && isGain(m.row) && slices.Contains(strings.Fields(curves), m.Subject)
	})
}

// LeastGains returns the least such ratio on any curve, for each of mainOps.
func (r report) LeastGains(path string) []float64 {
	return r.least(func(m result, op string) bool { return m.Path == path && m.Op == fullBatch+op+"-gain" })
}

func (r report) byCurve(wanted func(result) bool) (lines []line) {
	for _, m := range r.Rows {
		if !wanted(m) {
			continue
		}
		if len(lines) == 0 || lines[len(lines)-1].Curve != m.Subject {
			lines = append(lines, line{Curve: m.Subject, Peer: m.Peer})
		}
		last := &lines[len(lines)-1]
		last.Cells = append(last.Cells, m)
	}
	return lines
}

// Slowest returns the least ratio on any binary curve, for each of mainOps.
func (r report) Slowest() []float64 {
	return r.least(func(m result, op string) bool {
		return m.Path == pathFastest && m.Op == op && slices.Contains(binaryCurves, m.Subject)
	})
}

func (r report) least(wanted func(m result, op string) bool) (ratios []float64) {
	for _, op := range mainOps {
		least := math.Inf(1)
		for _, m := range r.Rows {
			if wanted(m, op) {
				least = min(least, m.Ratio())
			}
		}
		ratios = append(ratios, least)
	}
	return ratios
}

// Others returns the fastest path's rows that Lines leaves out, but for batches and vectorJobs.
func (r report) Others() []result {
	return slices.DeleteFunc(slices.Clone(r.Rows), func(m result) bool {
		return m.Path != pathFastest || isMain(m) || strings.HasPrefix(m.Op, "batch") ||
			slices.ContainsFunc(vectorJobs(), func(j job) bool { return j.row == m.row })
	})
}

func isMain(m result) bool { return slices.Contains(mainOps, m.Op) && m.Subject != customName }

// Row returns the result with this name.
func (r report) Row(name string) (result, error) {
	for _, m := range r.Rows {
		if m.Name() == name {
			return m, nil
		}
	}
	return result{}, fmt.Errorf("the row %s was not measured", name)
}

// MostAllocs returns the most allocations in any row that has a limit on them.
func (r report) MostAllocs() (most float64) {
	for _, m := range r.Rows {
		if m.lean() {
			most = max(most, m.Allocs)
		}
	}
	return most
}

// BreakEven returns how many verifications repay a table.
func (r report) BreakEven() (float64, error) {
	table, err1 := r.Row("P-256/precompute")
	verify, err2 := r.Row("P-256/precomputed-1-key")
	return math.Ceil(table.Ours / (verify.Theirs - verify.Ours)), errors.Join(err1, err2)
}

// SteadyLimits leaves out the scaling, which says more of the machine than of the library.
func (r report) SteadyLimits() []limit {
	return slices.DeleteFunc(slices.Clone(r.Limits), func(l limit) bool { return strings.HasPrefix(l.Name, scalingPrefix) })
}

// figure writes a positive number with three significant digits, or all its whole ones.
func figure(x float64) string {
	return strconv.FormatFloat(x, 'f', max(0, 2-int(math.Floor(math.Log10(x)))), 64)
}

func moduleVersion(path string) string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, dep := range info.Deps {
			if dep.Path == path {
				return dep.Version
			}
		}
	}
	return ""
}

func describeCPU() string {
	description := "an " + runtime.GOARCH + " CPU"
	info, _ := os.ReadFile("/proc/cpuinfo") // Other systems get the short description.
	for _, field := range [][2]string{{"model name", "an %[2]s"}, {"cpu family", "%s (family %s"}, {"model", "%s, model %s)"}} {
		if m := regexp.MustCompile(`(?m)^` + field[0] + `\s*: (.+)$`).FindSubmatch(info); m != nil {
			description = fmt.Sprintf(field[1], description, m[1])
		}
	}
	return description
}

// writeDocs writes the page, its chart and the README's table, below the repository's root.
func writeDocs(root string, r report, gathering string) error {
	t, err := template.New("").Funcs(template.FuncMap{"figure": figure, "version": moduleVersion, "fields": strings.Fields}).ParseFS(templates, "*")
	if err != nil {
		return err
	}
	var text, table bytes.Buffer
	p := page{r, describeCPU(), runtime.Version(), opensslVersion(), gathering}
	readme, err := os.ReadFile(filepath.Join(root, "README.md"))
	if err := errors.Join(err,
		t.ExecuteTemplate(&text, "performance.md.tmpl", p),
		t.ExecuteTemplate(&table, "headline.md.tmpl", p),
	); err != nil {
		return err
	}
	if !headline.Match(readme) {
		return errors.New("the README has no place marked for the table")
	}
	return errors.Join(
		os.WriteFile(filepath.Join(root, "README.md"), headline.ReplaceAll(readme, []byte("${1}"+table.String()+"${2}")), 0o644),
		os.WriteFile(filepath.Join(root, "docs", "performance.svg"), chart(r.Lines(pathFastest)), 0o644),
		os.WriteFile(filepath.Join(root, "docs", "performance.md"), text.Bytes(), 0o644))
}
