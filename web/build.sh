#!/usr/bin/env bash
# Builds the page: web/build.sh [OUTPUT]. It needs Node.js, and micromamba to fetch a Rust that
# has the WebAssembly target.
set -euo pipefail
output=$(realpath -m "${1:-$(dirname "$0")/stackloop.html}")
cd "$(dirname "$0")/.."
source web/toolchain.sh

cargo build --locked -p stackloop-web --profile web --target $target
node web/assemble.mjs "$CARGO_TARGET_DIR/$target/web/stackloop_web.wasm" "$output"
