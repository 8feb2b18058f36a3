#!/usr/bin/env python3
"""Add better games to the records, and rewrite their certificates, tables and plot.

    reports/records/publish.py better.csv

It takes any games that `hunt --from` reads, and runs the `stackloop` that $STACKLOOP names.
"""

import csv
import io
import json
import math
import os
import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
RULES = (17780, 17837)
SIZES = range(4, 13)
PIECES = range(4, 11)

Cell = tuple[int, int, int]
"""A rule set, a size and a number of pieces."""


def best_games(files: list[str]) -> list[dict[str, str]]:
    """A hunt of no steps picks the best known game for each cell, and certifies it."""
    command = [
        os.environ.get("STACKLOOP", "stackloop"),
        "hunt",
        "--for",
        "longest-game",
    ]
    command += ["--size", "4..12", "--pieces", "4..10", "--steps", "0", "--seed", "0"]
    command += [
        "--cert",
        str(HERE / "certificates.json"),
        *(f"--from={file}" for file in files),
    ]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return list(csv.DictReader(io.StringIO(output)))


def maxima() -> dict[Cell, int]:
    """The longest games that exist, where a census has counted every game."""
    censuses = (json.loads((HERE.parent / f"all-4x4/{it}.json").read_text()) for it in RULES)
    return {(it["rules"], it["n"], it["k"]): it["longest_game"] for it in censuses}


def tables(turns: dict[Cell, int], proved: set[Cell]) -> str:
    lines = []
    for rules in RULES:
        lines += [
            "",
            f"### {rules}",
            "",
            "| N |" + "".join(f" K = {k} |" for k in PIECES),
        ]
        lines.append("|--:" * (len(PIECES) + 1) + "|")
        for n in SIZES:
            cells = [(rules, n, k) for k in PIECES]
            texts = (f"**{turns[it]:,}**" if it in proved else f"{turns[it]:,}" for it in cells)
            lines.append(f"| {n} | {' | '.join(texts)} |")
    return "\n".join(lines) + "\n"


def plot(turns: dict[Cell, int]) -> str:
    left, right, top, bottom = 84, 470, 50, 330
    least = math.floor(math.log10(min(turns.values())))
    most = math.ceil(math.log10(max(turns.values())))

    def x(size: int) -> float:
        return round(left + (right - left) * (size - SIZES[0]) / (len(SIZES) - 1), 1)

    def y(turn: int) -> float:
        return round(bottom - (bottom - top) * (math.log10(turn) - least) / (most - least), 1)

    def text(at_x: float, at_y: float, words: object, anchor: str, colour: str = "#444") -> str:
        return f'<text x="{at_x}" y="{at_y}" text-anchor="{anchor}" fill="{colour}">{words}</text>'

    parts = [text(12, 24, "End turn of the longest known game (log scale)", "start", "#111")]
    for turn in (10**power for power in range(least, most + 1)):
        parts.append(f'<path d="M{left} {y(turn)}H{right}" stroke="#ddd"/>')
        parts.append(text(left - 8, y(turn) + 4, f"{turn:,}", "end"))
    parts += [text(x(size), bottom + 20, size, "middle") for size in SIZES]
    parts.append(text((left + right) / 2, bottom + 40, "size of the board, N", "middle"))
    label_y = 0.0
    lines = [(rules, k) for rules in RULES for k in (PIECES[0], PIECES[-1])]
    for rules, k in sorted(lines, key=lambda it: -turns[it[0], SIZES[-1], it[1]]):
        colour = "#b85400" if rules == 17780 else "#5438b8"
        dashes = "" if k == PIECES[0] else ' stroke-dasharray="6 4"'
        points = " ".join(f"{x(n)},{y(turns[rules, n, k])}" for n in SIZES)
        parts.append(f'<polyline points="{points}" fill="none" stroke="{colour}"{dashes}/>')
        label_y = max(y(turns[rules, SIZES[-1], k]) + 4, label_y + 15)
        parts.append(text(right + 8, label_y, f"{rules}, {k} pieces", "start", colour))
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="600" height="385" viewBox="0 0 600 385" '
        'font-family="sans-serif" font-size="13" stroke-width="2">\n'
        '<rect width="600" height="385" fill="#fff"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )


def main() -> None:
    records, readme, longest = HERE / "records.csv", HERE / "README.md", maxima()
    rows = best_games([str(records), *sys.argv[1:]])
    cells = [(int(row["rules"]), int(row["n"]), int(row["k"])) for row in rows]
    turns = {cell: int(row["end_turn"]) for cell, row in zip(cells, rows, strict=True)}
    proved = {cell for cell in cells if longest.get(cell) == turns[cell]}

    lines = [",".join([*rows[0], "proved"])]
    for cell, row in zip(cells, rows, strict=True):
        lines.append(",".join([*row.values(), str(cell in proved).lower()]))
    records.write_text("\n".join(lines) + "\n")
    (HERE / "growth.svg").write_text(plot(turns))
    between = r"(?s)(?<=<!-- tables -->\n).*(?=\n<!-- end of tables -->)"
    readme.write_text(re.sub(between, tables(turns, proved), readme.read_text()))


if __name__ == "__main__":
    main()
