# Builds the source distribution, and from it a manylinux wheel. Each is installed in a clean
# environment outside the checkout, and the wheel is tested with no Rust on PATH.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
repository=$PWD
maturin sdist --manifest-path python/Cargo.toml --out "$scratch"
cd "$scratch"

# The two builds share what they compile. The folder must be new, since all files of a source
# distribution have one fixed date, and cargo would take an older build for a fresh one.
export CARGO_TARGET_DIR=$scratch/target
python -m venv from-source
from-source/bin/pip install --quiet --no-cache-dir stackloop_game-*.tar.gz
[ "$(from-source/bin/stackloop solve --rules 17837 n4k4-00000000-11r12r13r14r)" = 1 ]

tar -xzf stackloop_game-*.tar.gz
(cd stackloop_game-*/ && maturin build --release --auditwheel check --out "$scratch")
python -m venv from-wheel
from-wheel/bin/pip install --quiet "$(echo "$scratch"/stackloop_game-*-abi3-manylinux*.whl)[dask]" \
  -r "$repository/python/tests/requirements.txt"
PATH=$scratch/from-wheel/bin:/usr/bin:/bin pytest -q -p no:cacheprovider "$repository/python/tests"
from-wheel/bin/python -m mypy.stubtest stackloop._native
