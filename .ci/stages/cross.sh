# The tests on other machines, emulated where they must be, and under the race
# detector. Arguments choose targets by name.
source "$(dirname "$0")/../lib.sh"
need qemu-user gcc libc6-dev
command -v node >/dev/null || need nodejs

# The test stage has made sure of the tests that run other programs.
unset ECC_REQUIRE_TOOLS
chosen=" $* "

wanted() { [[ $chosen == "  " || $chosen == *" $1 "* ]]; }

# target NAME GOOS/GOARCH [FLAG...] runs the short tests on one machine.
target() {
  wanted "$1" || return 0
  echo "-- $1"
  GOOS=${2%/*} GOARCH=${2#*/} step go_test -vet=off -short "${@:3}" ./...
}

target arm64   linux/arm64 -exec qemu-aarch64
target s390x   linux/s390x -exec qemu-s390x # big-endian
target 386     linux/386
target wasm    js/wasm     -exec "env -i 'PATH=$PATH' $(go env GOROOT)/lib/wasm/go_js_wasm_exec" # wasm has little room for variables
target nehalem linux/amd64 -exec "qemu-x86_64 -cpu Nehalem" # no PCLMULQDQ, AVX2, BMI2 or ADX
target haswell linux/amd64 -exec "qemu-x86_64 -cpu Haswell,check=off" # no ADX or VPCLMULQDQ
target race    linux/amd64 -race

if wanted race; then
  step go_test -vet=off -race -count=1 ./internal/checks/concurrent # on every curve
fi
