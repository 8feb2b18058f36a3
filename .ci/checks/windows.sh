# Type-checks the library and the command for Windows. Nothing is run there.
target=x86_64-pc-windows-msvc
toolchain=$PWD/target/rust-windows
[ -d "$toolchain" ] ||
  micromamba create -q -y -p "$toolchain" -c conda-forge rust=1.95 "rust-std-$target=1.95"
RUSTC=$toolchain/bin/rustc RUSTFLAGS='-D warnings' \
  "$toolchain/bin/cargo" check --locked --target $target --target-dir target/windows
