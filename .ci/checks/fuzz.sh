# Runs each coverage-guided fuzzer from a fixed seed, starting from the tests' sample files.
# FUZZ_SECONDS=600 runs each for that long instead.
cd .ci/fuzz
data=../../tests/data
limit=-runs=20000
[ -z "${FUZZ_SECONDS:-}" ] || limit=-max_total_time=$FUZZ_SECONDS

fuzz() {
  local corpus=../../target/fuzz/corpus/$1
  mkdir -p "$corpus"
  cargo run --locked --quiet --bin "$1" -- -seed=1 "$limit" -max_len=8192 -verbosity=0 \
    -print_funcs=0 -print_final_stats=1 -artifact_prefix="$corpus-" "$corpus" "${@:2}"
}
fuzz games $data/pasted $data/sources $data/damaged $data/invalid
fuzz code seeds/code
fuzz certificates seeds/certificates
fuzz results $data/report
