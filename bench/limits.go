package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"regexp"
	"runtime"
	"strconv"
	"sync"
	"time"

	"github.com/ecc/ecc/curves"
)

// freshRuns is how many new processes share a measurement that each can make once.
const freshRuns = 5

const scalingPrefix = "limit/two-goroutines/"

// A limit is a measurement that has no peer.
type limit struct {
	Name, Measured, Target string
	Met                    bool
}

type probe struct {
	name    string
	measure func() (limit, error)
}

func (s *runner) probes() []probe {
	all := []probe{{"limit/initialisation", s.initialisation}, {"limit/binary-size", s.binarySize}}
	for _, r := range rows() {
		switch r.Name() {
		case "B-233/ecdh", "SM2/sign", "P-256/verify":
			all = append(all, probe{scalingPrefix + r.Name(), func() (limit, error) { return s.scaling(r) }})
		}
	}
	names := []string{"X25519"}
	for _, c := range curves.All() {
		names = append(names, c.Name())
	}
	for _, name := range names {
		all = append(all, probe{"limit/tables/" + name, func() (limit, error) { return tables(name) }})
	}
	return all
}

// initialisation reads the runtime's trace of a program that imports every package.
func (s *runner) initialisation() (limit, error) {
	program, err := s.build("all", "./probes/all")
	if err != nil {
		return limit{}, err
	}
	line := regexp.MustCompile(`(?m)^init (\S+) @.*, ([\d.]+) ms clock, \d+ bytes, (\d+) allocs`)
	ours := regexp.MustCompile(`^github\.com/ecc/ecc/`)
	least, allocs := math.Inf(1), 0
	for range freshRuns {
		_, trace, err := execute([]string{"GODEBUG=inittrace=1"}, program)
		if err != nil {
			return limit{}, err
		}
		packages := line.FindAllSubmatch(trace, -1)
		if len(packages) == 0 {
			return limit{}, fmt.Errorf("cannot read the trace %q", trace)
		}
		total := 0.0
		allocs = 0
		for _, p := range packages {
			if ours.Match(p[1]) {
				millis, _ := strconv.ParseFloat(string(p[2]), 64) // The pattern admits only numbers.
				count, _ := strconv.Atoi(string(p[3]))
				total, allocs = total+millis, allocs+count
			}
		}
		least = min(least, total)
	}
	return limit{
		Measured: fmt.Sprintf("%.3f ms and %d allocations", least, allocs),
		Target:   "no work",
		Met:      least < maxInitMillis && allocs == 0,
	}, nil
}

// binarySize compares two programs that sign and verify.
func (s *runner) binarySize() (limit, error) {
	var sizes []int64
	for _, name := range []string{"sm2", "std"} {
		program, err := s.build(name, "./probes/"+name)
		if err != nil {
			return limit{}, err
		}
		if _, _, err := execute(nil, program); err != nil {
			return limit{}, err
		}
		info, err := os.Stat(program)
		if err != nil {
			return limit{}, err
		}
		sizes = append(sizes, info.Size()>>10)
	}
	return limit{
		Measured: fmt.Sprintf("%+d KiB for SM2 over crypto/ecdsa's %d KiB", sizes[0]-sizes[1], sizes[1]),
		Target:   fmt.Sprintf("at most +%d KiB", maxGrowthKiB),
		Met:      sizes[0]-sizes[1] <= maxGrowthKiB,
	}, nil
}

// scaling compares the throughput of two goroutines with that of one. The peer's
// figure shows what the machine allows, as when its cores are two threads of one.
func (s *runner) scaling(r row) (limit, error) {
	a, err1 := prepare(r)
	b, err2 := prepare(r)
	if err := errors.Join(err1, err2); err != nil {
		return limit{}, err
	}
	teams := [][]task{{a.ours}, {a.ours, b.ours}, {a.theirs}, {a.theirs, b.theirs}}
	best := make([]float64, len(teams))
	for range 2 * passes {
		for i, team := range teams {
			runs, err := busiestWindow(s.perRow, team)
			if err != nil {
				return limit{}, err
			}
			best[i] = max(best[i], float64(runs))
		}
	}
	gain, theirs := best[1]/best[0], best[3]/best[2]
	return limit{
		Measured: fmt.Sprintf("%.2f times one (%s: %.2f)", gain, r.Peer, theirs),
		Target:   fmt.Sprintf("at least %g of the peer's", minScaling),
		Met:      gain >= minScaling*theirs,
	}, nil
}

// busiestWindow repeats each task on its own goroutine, and returns the most runs
// that they finish together in one window. Starting a thread is not in it.
func busiestWindow(total time.Duration, tasks []task) (most int, err error) {
	const window = 5 * time.Millisecond
	var wg sync.WaitGroup
	counts, errs := make([][]int, len(tasks)), make([]error, len(tasks))
	start, windows := time.Now(), int(total/window)+1
	for i, t := range tasks {
		wg.Go(func() {
			counts[i] = make([]int, windows)
			for {
				err := t()
				w := int(time.Since(start) / window)
				if err != nil || w >= windows {
					errs[i] = err
					return
				}
				counts[i][w]++
			}
		})
	}
	wg.Wait()
	for w := range windows {
		runs := 0
		for _, c := range counts {
			runs += c[w]
		}
		most = max(most, runs)
	}
	return most, errors.Join(errs...)
}

// A tableCost is what a curve's first use takes beyond a later one, and what its first batch adds.
type tableCost struct{ KiB, Millis, BatchKiB float64 }

func tables(name string) (limit, error) {
	program, err := os.Executable()
	if err != nil {
		return limit{}, err
	}
	least := tableCost{math.Inf(1), math.Inf(1), math.Inf(1)}
	for range freshRuns {
		c, err := ask[tableCost](nil, program, "-child-tables", name)
		if err != nil {
			return limit{}, err
		}
		least = tableCost{min(least.KiB, c.KiB), min(least.Millis, c.Millis), min(least.BatchKiB, c.BatchKiB)}
	}
	return limit{
		Measured: fmt.Sprintf("%.0f KiB in %.1f ms; %.0f KiB more for batches", least.KiB, least.Millis, max(0, least.BatchKiB)),
		Target:   fmt.Sprintf("at most %d KiB in all, and %d ms", maxTableKiB, maxTableMillis),
		Met:      least.KiB+least.BatchKiB <= maxTableKiB && least.Millis <= maxTableMillis,
	}, nil
}

// firstUse must run in a process that has not used the curve.
func firstUse(name string) (tableCost, error) {
	use := task(func() error { return useOnce(name) })
	random(1) // The system's generator has a first use too.
	before := liveKiB()
	first, err := use.batch(1)
	if err != nil {
		return tableCost{}, err
	}
	size := liveKiB() - before
	later, err := fastest(time.Millisecond, use)
	if err != nil {
		return tableCost{}, err
	}
	generate, err := agreementBatch(name, opKeygen, batchSize)
	if err != nil {
		return tableCost{}, err
	}
	before = liveKiB()
	err = generate()
	runtime.GC() // Scratch space in a pool outlives one collection.
	return tableCost{size, (first - later[0]) / 1e3, liveKiB() - before}, err
}

// useOnce generates a key, agrees, signs and verifies.
func useOnce(name string) error {
	l, err := ourLibrary(name, false)
	if err != nil {
		return err
	}
	if err := l.generate(); err != nil {
		return err
	}
	if _, err := l.agree(l.public()); err != nil || l.signer == nil {
		return err
	}
	public, sign, err := l.newSigner()
	if err != nil {
		return err
	}
	digest := random(32)
	sig, err1 := sign(digest)
	verify, err2 := l.newVerifier(public)
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	return verify(digest, sig)
}

func liveKiB() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1024
}
