# Every CSV opens in pandas, polars and DuckDB, and every plot renders in rsvg-convert and CairoSVG.
if ! command -v rsvg-convert >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq librsvg2-bin fonts-liberation >/dev/null
fi
pip install --quiet cairosvg==2.9.1 duckdb==2.0.1 pandas==3.1.2 pillow==13.0.0 polars==2.2.0 \
  pytest==9.2.0
pytest -q .ci/checks/test_other_tools.py
