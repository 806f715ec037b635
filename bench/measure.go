package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

// batchTime is short enough that some batches run undisturbed on a busy machine.
const batchTime = 2 * time.Millisecond

// passes spreads each row's batches over the whole run, since a neighbour on a
// shared machine can slow it for seconds on end.
const passes = 5

// A task is one operation with its inputs ready.
type task func() error

// A result is a measured row. Times are in microseconds.
type result struct {
	row
	Ours, Theirs, Allocs float64
}

// Ratio returns the peer's time over ours.
func (r result) Ratio() float64 { return r.Theirs / r.Ours }

// Met reports whether the row is fast enough, and allocates little enough.
func (r result) Met() bool { return r.Ratio() >= r.Target && (r.Allocs <= maxAllocs || !r.lean()) }

// lean reports whether the limit on allocations holds for r.
func (r row) lean() bool { return r.Subject != customName && jobOf(r) == nil }

// batch returns the mean of n runs, in microseconds.
func (t task) batch(n int) (float64, error) {
	start := time.Now()
	for range n {
		if err := t(); err != nil {
			return 0, err
		}
	}
	return float64(time.Since(start).Nanoseconds()) / 1e3 / float64(n), nil
}

// fastest runs the tasks in alternating batches, and returns each one's least time.
func fastest(total time.Duration, tasks ...task) ([]float64, error) {
	const minRounds = 5
	best := make([]float64, len(tasks))
	for i := range best {
		best[i] = math.Inf(1)
	}
	for round, start := 0, time.Now(); round < minRounds || time.Since(start) < total; round++ {
		for i, t := range tasks {
			mean, err := t.batch(max(1, int(float64(batchTime.Microseconds())/best[i])))
			if err != nil {
				return nil, err
			}
			best[i] = min(best[i], mean)
		}
	}
	return best, nil
}

// measureRows keeps each library's least time over all the passes.
func (s *runner) measureRows(rows []row) ([]result, error) {
	results := make([]result, len(rows))
	for pass := range passes {
		for i, r := range rows {
			m, err := s.measure(r)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", r.Name(), err)
			}
			if before := results[i]; pass > 0 {
				m.Ours, m.Theirs, m.Allocs = min(m.Ours, before.Ours), min(m.Theirs, before.Theirs), max(m.Allocs, before.Allocs)
			}
			results[i] = m
		}
		if len(rows) > 0 {
			log.Printf("pass %d of %d done", pass+1, passes)
		}
	}
	return results, nil
}

// measure times a row on its CPU path.
func (s *runner) measure(r row) (m result, err error) {
	if r.Path == pathFastest {
		return s.measureHere(r)
	}
	program, err := os.Executable()
	var env []string
	switch r.Path {
	case pathPureGo:
		program, err = s.build("purego", "-tags", "purego", ".")
	case pathNoAVX512:
		env = []string{"GODEBUG=cpu.avx512f=off"}
	case pathOneLane:
		env = []string{"GODEBUG=cpu.vpclmulqdq=off"}
	}
	if err != nil {
		return m, err
	}
	return ask[result](env, program, "-child-row", r.Name(), "-time", s.perRow.String())
}

func (s *runner) measureNamed(name string) (result, error) {
	for _, r := range rows() {
		if r.Name() == name {
			return s.measureHere(r)
		}
	}
	return result{}, fmt.Errorf("no row is named %q", name)
}

func (s *runner) measureHere(r row) (result, error) {
	// After a row with a large heap, the next ones would allocate from fresh pages until a
	// distant collection, and pay for a fault on each.
	runtime.GC()
	c, err := prepare(r)
	if err != nil {
		return result{}, err
	}
	measure := fastest
	if c.cold {
		measure = afterIdling
	}
	times, err := measure(s.perRow, c.ours, c.theirs)
	if err != nil {
		return result{}, err
	}
	if c.counted == nil {
		c.counted = c.ours
	}
	allocs := testing.AllocsPerRun(inputs, func() { err = c.counted() })
	items := float64(max(1, c.items))
	return result{r, times[0] / items, times[1] / items, allocs / items}, err
}

// build compiles a program of this module, once in a run.
func (s *runner) build(name string, args ...string) (string, error) {
	program := filepath.Join(s.scratch, name+".exe")
	if _, err := os.Stat(program); err == nil {
		return program, nil
	}
	_, _, err := execute(nil, "go", append([]string{"build", "-o", program}, args...)...)
	return program, err
}

// ask runs a child process and decodes its answer.
func ask[T any](env []string, program string, args ...string) (value T, err error) {
	stdout, _, err := execute(env, program, args...)
	if err != nil {
		return value, err
	}
	err = json.Unmarshal(stdout, &value)
	return value, err
}

func execute(env []string, program string, args ...string) (stdout, stderr []byte, err error) {
	var messages bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Env = append(os.Environ(), env...)
	cmd.Stderr = &messages
	if stdout, err = cmd.Output(); err != nil {
		return nil, nil, fmt.Errorf("%s %s: %w\n%s", program, strings.Join(args, " "), err, &messages)
	}
	return stdout, messages.Bytes(), nil
}
