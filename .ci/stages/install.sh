# Outside the checkout and without cgo, a new module gets the library from a git
# URL and from a module zip, uses it, and installs the command.
source "$(dirname "$0")/../lib.sh"
need git zip

module=$(go list -m)
version=v1.0.0
program=$PWD/.ci/testdata/user.go
export CGO_ENABLED=0 GOWORK=off

# Our dependencies come from this machine's module cache, served as a proxy, so
# that no request about the unpublished version leaves the machine.
copy_tree "$scratch/source"
step go mod download -C "$scratch/source" all
dependencies=file://$(go env GOMODCACHE)/cache/download
tools=$(for dir in $(modules); do
  [ "$dir" = . ] || awk '/ v[0-9]/ && !/indirect|=>/ { print $(NF - 1) }' "$dir/go.mod"
done | grep -vxFf <(go list -m -f '{{.Path}}' all))
[ -n "$tools" ] || fail "the nested modules' requirements could not be read"

git init -q "$scratch/source"
git -C "$scratch/source" add .
git -C "$scratch/source" -c user.name=ci -c user.email=ci@example.invalid commit -qm "Release"
git -C "$scratch/source" tag $version

# A module's zip leaves out the modules nested in it.
proxy=$scratch/proxy/$module/@v
content=$scratch/zip/$module@$version
mkdir -p "$proxy" "$(dirname "$content")"
copy_tree "$content"
for dir in $(modules); do [ "$dir" = . ] || rm -r "${content:?}/$dir"; done
(cd "$scratch/zip" && zip -qrD "$proxy/$version.zip" .)
cp go.mod "$proxy/$version.mod"
echo "{\"Version\": \"$version\"}" >"$proxy/$version.info"
echo $version >"$proxy/list"

# use NAME does what a new user does, with an empty module cache.
use() {
  mkdir "$scratch/$1"
  cd "$scratch/$1"
  export GOMODCACHE=$scratch/modules GOBIN=$PWD.bin GOSUMDB=off
  go clean -modcache
  cp "$program" main.go
  go mod init example.com/user 2>/dev/null
  step go get "$module@$version"
  go mod tidy
  step go run .

  graph=$(go mod graph)
  if grep -F -e golangci -e "$tools" <<<"$graph"; then
    fail "a generator, linter or peer is in a user's module graph"
  fi

  step go install "$module/cmd/ecc@$version"
  "$GOBIN/ecc" keygen -curve SM2 -out key.pem
  "$GOBIN/ecc" pubkey -out pub.pem key.pem
  "$GOBIN/ecc" sign -key key.pem -out main.sig main.go
  "$GOBIN/ecc" verify -key pub.pem -signature main.sig main.go
  echo "ok: installed from $1"
}

(
  export GOPROXY=$dependencies GONOPROXY=$module GIT_ALLOW_PROTOCOL=file
  export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="url.file://$scratch/source.insteadOf" GIT_CONFIG_VALUE_0="https://$module"
  use git
)
(
  export GOPROXY=file://$scratch/proxy,$dependencies GONOPROXY=none
  use zip-file
)
