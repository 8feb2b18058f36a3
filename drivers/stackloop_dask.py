#!/usr/bin/env python3
"""Run the Python package's Dask driver from a checkout, with nothing built or installed but Dask."""

import runpy
from pathlib import Path

if __name__ == "__main__":
    driver = Path(__file__).resolve().parents[1] / "python/stackloop/cluster.py"
    runpy.run_path(str(driver), run_name="__main__")
