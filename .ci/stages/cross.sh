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
  GOOS=${2%/*} GOARCH=${2#*/} step go_test -vet=off -short "${@:3}" "${packages[@]}"
}

target arm64 linux/arm64 -exec qemu-aarch64

# The outside vectors take minutes under emulation, and the rest have no assembly of their own.
unset ECC_VECTORS
# No other stage shares these builds, so they can do without debugging data.
lean=-gcflags=all=-dwarf=false

target s390x linux/s390x $lean -exec qemu-s390x # big-endian
target 386   linux/386
target wasm  js/wasm $lean -exec "env -i 'PATH=$PATH' $(go env GOROOT)/lib/wasm/go_js_wasm_exec" # wasm has little room for variables
target race  linux/amd64 $lean -race

if wanted race; then
  step go_test -vet=off $lean -race -count=1 ./internal/checks/concurrent # on every curve
fi

# Nehalem lacks PCLMULQDQ, AVX2, BMI2 and ADX. Haswell lacks ADX and VPCLMULQDQ.
older="'qemu-x86_64 -cpu Nehalem' 'qemu-x86_64 -cpu Haswell,check=off'"
affected=$(dispatching)
packages=($affected)
target x86 linux/amd64 -exec "'$PWD/.ci/each' $older --"
