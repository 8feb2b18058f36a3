# Runs the NEON kernel under emulation, built by the oldest Rust that the crate allows, and holds
# the command's output to that of this machine.
if ! command -v qemu-aarch64 >/dev/null || [ ! -e /usr/aarch64-linux-gnu/lib/libc.so ]; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq qemu-user gcc-aarch64-linux-gnu \
    libc6-dev-arm64-cross >/dev/null
fi
target=aarch64-unknown-linux-gnu
version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
toolchain=$PWD/target/rust-$version-aarch64
[ -d "$toolchain" ] ||
  micromamba create -q -y -p "$toolchain" -c conda-forge "rust=$version" "rust-std-$target=$version"

emulator=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
export RUSTC=$toolchain/bin/rustc CARGO_TARGET_DIR=target/aarch64
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=${emulator[*]}
"$toolchain/bin/cargo" test --locked --target $target --lib -- decide:: census::tests::
"$toolchain/bin/cargo" build --locked --target $target

for job in 'batch --random --size 4..14 --pieces 1..10 --count 20000 --seed 1' \
  'batch tests/data/edges --verify' 'census --rules 17837 --json n3k1-3ai-11r'; do
  "${emulator[@]}" "target/aarch64/$target/debug/stackloop" $job --simd neon >target/aarch64/output
  "$STACKLOOP" $job | cmp - target/aarch64/output
  echo "the same bytes: $job"
done
