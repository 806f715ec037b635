# The committed generated files are exactly those that the generator writes.
source "$(dirname "$0")/../lib.sh"

copy_tree "$scratch/committed"
copy_tree "$scratch/generated"
cd "$scratch"
# Deleting the old output first makes a stale file show as a difference.
grep -rlZ '^// Code generated .* DO NOT EDIT\.$' generated | xargs -0 rm
step go run -C generated/internal/asm/gen .
diff -rq committed generated || fail "Run 'go run .' in internal/asm/gen, and delete what it no longer writes."
echo "ok: regenerating changes nothing"
