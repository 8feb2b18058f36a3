# Builds the source distribution, and from it a manylinux wheel. The wheel is installed in a clean
# environment outside the checkout, and is tested with no Rust on PATH.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
repository=$PWD
maturin sdist --manifest-path python/Cargo.toml --out "$scratch"
cd "$scratch"

# All files of a source distribution have one fixed date, so they are unpacked with fresh ones.
# Otherwise cargo would take an older build in the shared target folder for an up-to-date one.
tar -xzmf stackloop_game-*.tar.gz
export CARGO_TARGET_DIR=$repository/target
(cd stackloop_game-*/ && maturin build --release --auditwheel check --out "$scratch")
python -m venv from-wheel
from-wheel/bin/pip install --quiet "$(echo "$scratch"/stackloop_game-*-abi3-manylinux*.whl)[dask]" \
  -r "$repository/python/tests/requirements.txt"
PATH=$scratch/from-wheel/bin:/usr/bin:/bin pytest -q -p no:cacheprovider "$repository/python/tests"
from-wheel/bin/python -m mypy.stubtest stackloop._native
