# The tests, on every CPU path that this machine has, and in every module.
source "$(dirname "$0")/../lib.sh"
need openssl iverilog gtkwave "${peer_packages[@]}"

step go_test ./...
step go_test -vet=off -tags purego ./...

# The result cache does not see GODEBUG, but -exec turns the cache off.
for feature in vpclmulqdq pclmulqdq adx bmi2 avx2; do
  step go_test -vet=off -exec "env GODEBUG=cpu.$feature=off" ./...
done

for module in $(modules); do
  [ "$module" = . ] || step go_test -C "$module" ./...
done
