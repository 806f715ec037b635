//go:build valgrind

package taint

import (
	"flag"
	"regexp"
	"runtime"
	"testing"
	"time"

	"github.com/ecc/ecc/internal/cpu"
	"github.com/ecc/ecc/internal/ct"
	"github.com/ecc/ecc/internal/entropy"
)

var chosen = flag.String("suites", "", "run only the suites that match this `regexp`")

var (
	sink  byte
	table [256]byte
)

//go:noinline
func plantedBranch(secret byte) {
	if secret&1 == 1 {
		sink++
	}
}

//go:noinline
func plantedIndex(secret byte) { sink = table[secret] }

func TestValgrind(t *testing.T) {
	t.Logf("CPU features: ADX %t, AVX2 %t, PCLMULQDQ %t", cpu.ADX(), cpu.AVX2(), cpu.PCLMULQDQ())
	pattern := regexp.MustCompile(*chosen)
	onSettledStack(func() {
		checkControls(t)
		count := 0
		for _, s := range suites() {
			if pattern.MatchString(s.name) {
				start := time.Now()
				s.run(&tracker{T: t, suite: s.name, seen: map[string]bool{}, leaks: ct.Leaks, isSecret: ct.IsSecret, reported: ct.Leaks()})
				t.Logf("suite %s took %.1f s", s.name, time.Since(start).Seconds())
				count++
			}
		}
		if count == 0 {
			t.Errorf("no suite matches %q", *chosen)
		}
	})
}

// Outside valgrind, or with the marking broken, this is what fails.
func checkControls(t *testing.T) {
	for name, planted := range map[string]func(byte){"branch": plantedBranch, "index": plantedIndex} {
		var b [1]byte
		entropy.Read(b[:])
		before := ct.Leaks()
		planted(b[0])
		if ct.Leaks() == before {
			t.Fatalf("the planted %s went unreported", name)
		}

		before = ct.Leaks()
		planted(published(b[:])[0])
		if ct.Leaks() != before {
			t.Fatalf("a public %s was reported", name)
		}
	}
}

// onSettledStack runs f in the middle of a large stack. On 386 the runtime does
// not tell valgrind about stacks, so one that moves, or lies close to another,
// would bring false reports.
//
//go:noinline
func onSettledStack(f func()) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var a, b, c [100 << 10]byte // The stack doubles to 512 KiB to hold them.
	keep(a[:], b[:], c[:])
	f()
}

//go:noinline
func keep(...[]byte) {}
