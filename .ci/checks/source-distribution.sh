# pip builds and installs the source distribution in a clean environment outside the checkout.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
maturin sdist --manifest-path python/Cargo.toml --out "$scratch"
cd "$scratch"

# The target folder must be new, since all files of a source distribution have one fixed date, and
# cargo would take an older build for an up-to-date one.
export CARGO_TARGET_DIR=$scratch/target
python -m venv from-source
from-source/bin/pip install --quiet --no-cache-dir stackloop_game-*.tar.gz
[ "$(from-source/bin/stackloop solve --rules 17837 n4k4-00000000-11r12r13r14r)" = 1 ]
