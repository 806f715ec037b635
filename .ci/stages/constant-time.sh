# The static checks of all assembly and of the compiled Go, and valgrind's taint
# tracking on each path that it can run. An argument is a pattern for the suites,
# such as SM2/Tuned.
source "$(dirname "$0")/../lib.sh"
need valgrind
suites=${1:-}

step go_test -vet=off -count=1 -v ./internal/checks/asmflow ./internal/checks/taint
step go run ./internal/checks/compiled

step go test -c -vet=off -o "$scratch/assembly" -tags valgrind ./internal/checks/taint
step go test -c -vet=off -o "$scratch/purego" -tags valgrind,purego ./internal/checks/taint
step env GOARCH=386 go test -c -vet=off -o "$scratch/386" -tags valgrind ./internal/checks/taint

# track PROGRAM SUITES SHARE [FEATURE] runs a share of some suites, such as 1/2,
# perhaps with one CPU feature off.
track() {
  local name=$1-${3/\//of}${4:+-without-$4} start=$SECONDS
  local precise=auto
  [ "$1" != 386 ] || precise=no # Faster, and it can only add reports.
  local log=$scratch/$name.log
  # The collector and preemption would handle secrets behind the tracker's back.
  # The frame limit tells a large frame from a switch of stacks.
  if GOMAXPROCS=1 GOGC=off GODEBUG=asyncpreemptoff=1${4:+,cpu.$4=off} \
    valgrind --quiet --error-limit=no --max-stackframe=30000 --vex-iropt-register-updates=allregs-at-each-insn \
    --expensive-definedness-checks=$precise --suppressions=internal/checks/taint/runtime.supp \
    "$scratch/$1" -test.v -test.run '^TestValgrind$' -suites "$2" -share "$3" >"$log" 2>&1 &&
    grep -q '^--- PASS: TestValgrind' "$log"; then
    echo "ok: $name: both controls and $(grep -c ' took ' "$log") suites in $((SECONDS - start)) s; $(grep -o 'CPU features.*' "$log")"
  else
    sed '/ took /d' "$log" | sed -n 1,300p
    echo "FAILED: $name. The reports in plantedBranch and plantedIndex are the controls."
    touch "$scratch/failed"
  fi
}

# The two columns take about as long.
{
  track 386 "$suites" 1/2
  track purego "$suites" 1/2
  track assembly "$suites" 1/1
} &
track 386 "$suites" 2/2
track purego "$suites" 2/2
track assembly "${suites:-^[^/]*$|Tuned.Fastest}" 1/1 avx2
wait
[ ! -e "$scratch/failed" ]
