"""What the command writes opens in the tools that people take it to. STACKLOOP is its path."""

import csv
import io
import os
import re
import subprocess
from pathlib import Path

import cairosvg
import duckdb
import pandas
import polars
import pytest
from PIL import Image

ROOT = Path(__file__).parents[2]
BOARD = "n3k1-3ai-11r"
# polars guesses a column's type from its first 100 rows, so these begin with many plain values:
# shares of 0, histograms of one bin, and games that all loop.
COMMANDS = [
    "sweep -n 5..6 -k 4..5 --red 0,0.2 --blue 0..0.5:0.05 --count 40 --seed 1 -o grid.csv",
    "sweep -n 1..3 -k 1 --red 0..0.5:0.05 --count 40 --seed 2 -o tiny.csv",
    f"sweep --board {BOARD} -k 4..5 --count 40 --seed 18446744073709551615 -o board.csv",
    "batch --random -k 1 --count 100 --seed 3 -o loops.csv",
    "batch --random --count 300 --seed 4 --max-turns 1500 -o games.csv",
    f"batch loops.csv {ROOT}/tests/data/invalid {ROOT}/examples -o mixed.csv",
    f"census -r 17837 {BOARD} --json --tables table -o census.json",
    f"census -r 17780 {BOARD} --endings-only --tables endings",
    "census --random -n 3 -k 4 --count 5 --seed 5 --rules both -o boards.csv",
    "census --all-boards --size 2 --rules both --json --tables every -o every.json",
    "suite --rules 17837 -o suite",
    "report grid.csv census.json -o grid",
    "report loops.csv games.csv -o sets",
    "report tiny.csv board.csv boards.csv every.json -o others",
]


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder, command = tmp_path_factory.mktemp("written"), Path(os.environ["STACKLOOP"]).resolve()
    for words in COMMANDS:
        run = subprocess.run(
            [command, *words.split()], cwd=folder, capture_output=True, check=False
        )
        # Status 3 is for undecided games, and status 2 for the invalid ones.
        assert run.returncode in ((2,) if "invalid" in words else (0, 3)), (words, run.stderr)
    return folder


@pytest.mark.parametrize(
    "read",
    [pandas.read_csv, polars.read_csv, lambda path: duckdb.read_csv(str(path)).df()],
    ids=["pandas", "polars", "DuckDB"],
)
def test_every_csv_opens_with_the_defaults(written, read):
    files = [*written.rglob("*.csv"), *ROOT.glob("reports/*/*.csv")]
    assert len(files) > 100
    for path in files:
        header, *rows = csv.reader(io.StringIO(path.read_text(encoding="utf-8")))
        table = read(path)
        assert (list(table.columns), len(table)) == (header, len(rows)), path


def rsvg(path):
    return subprocess.run(["rsvg-convert", "-z", "2", path], capture_output=True, check=True).stdout


@pytest.mark.parametrize(
    "render",
    [rsvg, lambda path: cairosvg.svg2png(url=str(path), scale=2)],
    ids=["rsvg-convert", "CairoSVG"],
)
def test_every_plot_has_white_paper_dark_text_and_its_colours(written, render):
    colours = {"orange": (199, 91, 0), "violet": (91, 60, 196), "blue": (39, 88, 156)}
    files = list(written.rglob("*.svg"))
    assert len(files) > 50
    for path in files:
        image = Image.open(io.BytesIO(render(path))).convert("RGB")
        pixels = image.width * image.height
        shares = {colour: count / pixels for count, colour in image.getcolors(pixels)}
        assert shares.get((255, 255, 255), 0) > 0.15, path
        # Only the rounded corners are left unpainted.
        assert shares.get((0, 0, 0), 0) < 0.002, path
        assert image.crop((20, 20, 300, 52)).convert("L").getextrema()[0] < 60, path
        for name, colour in colours.items():
            is_used = re.search(f'class="(line |solid )?{name}\\b', path.read_text("utf-8"))
            assert not is_used or colour in shares, (path, name)
