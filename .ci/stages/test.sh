# The tests, on every CPU path that this machine has, and in every module.
source "$(dirname "$0")/../lib.sh"
need openssl iverilog gtkwave "${peer_packages[@]}"

step go_test ./...
step go_test -vet=off -tags purego "${packages[@]}"

# The lanes, on their twins in Go.
step go_test -vet=off -exec 'env GODEBUG=cpu.avx512f=off' -tags twins -run 'Batch|GenerateKeys|DropsLanes|BuildAllows' . ./ecdh ./ecdsa ./sm2 ./internal/group/{lanes,jacobian,x25519}

# X25519's step on AVX2, which newer CPUs pass over.
step go_test -vet=off -exec 'env GODEBUG=cpu.avx512f=off,cpu.avxvnni=off' ./internal/group/x25519

# The result cache does not see GODEBUG, but -exec turns the cache off.
affected=$(dispatching)
# Features that are off together choose different kernels, so every fallback runs.
off=$(printf "'env GODEBUG=cpu.avx512f=off,%s' " cpu.vpclmulqdq=off,cpu.adx=off,cpu.aes=off cpu.pclmulqdq=off,cpu.bmi2=off cpu.avx2=off)
step go_test -vet=off -exec "'$PWD/.ci/each' $off --" $affected

for module in $(modules); do
  [ "$module" = . ] || step go_test -C "$module" ./...
done
