# Sourced at the repository's root, this makes `cargo` able to build for $target.
target=wasm32-unknown-unknown
toolchain=$PWD/target/wasm-rust
[ -d "$toolchain" ] ||
  micromamba create -q -y -p "$toolchain" -c conda-forge rust=1.96 "rust-std-$target=1.96"
export PATH=$toolchain/bin:$PATH CARGO_TARGET_DIR=target/web

# Panic messages hold the paths of source files, which must not tell of the builder's machine.
cargo fetch --locked --quiet --target $target
export RUSTFLAGS=
for registry in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do
  RUSTFLAGS+=" --remap-path-prefix=$registry=crates"
done
