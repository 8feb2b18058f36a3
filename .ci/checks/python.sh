# Builds the wheel, installs it outside the checkout, and tests it there with no Rust on PATH.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
pip wheel --quiet --no-deps ./python -w "$scratch"
python -m venv "$scratch/venv"
"$scratch/venv/bin/pip" install --quiet "$(echo "$scratch"/stackloop-*-abi3-*.whl)[dask]" \
  -r python/tests/requirements.txt
repository=$PWD
cd "$scratch"
PATH=$scratch/venv/bin:/usr/bin:/bin pytest -q -p no:cacheprovider "$repository/python/tests"
"$scratch/venv/bin/python" -m mypy.stubtest stackloop._native
