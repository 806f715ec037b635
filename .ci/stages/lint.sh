# Formatting, the compiler, go vet and golangci-lint, in every module and under
# every build tag.
source "$(dirname "$0")/../lib.sh"
need "${peer_packages[@]}"

version=v2.12.2
tools=${XDG_CACHE_HOME:-$HOME/.cache}/ecc/golangci-lint-$version
[ -x "$tools/golangci-lint" ] ||
  step env GOBIN="$tools" go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$version"
PATH=$tools:$PATH

unformatted=$(sources '*.go' | xargs gofmt -s -l)
[ -z "$unformatted" ] || fail "gofmt -s would change:" "$unformatted"

for module in $(modules); do
  (
    cd "$module"
    echo "-- module $module"
    step go build ./...
    step go vet ./...
    step golangci-lint run
  )
done

# The files that the default build leaves out.
tags=purego,valgrind,interop,timing
step go vet -tags $tags ./...
step golangci-lint run --build-tags $tags
step env GOARCH=arm64 go vet ./...
step env GOARCH=386 go vet -tags valgrind ./internal/ct
