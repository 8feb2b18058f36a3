#!/usr/bin/env python3
"""Recounts a row of layouts.csv forwards, with a table census of each board of its layout."""

import argparse
import itertools
import json
import math
import os
import re
import subprocess
import sys


def boards(layout: str) -> list[str]:
    """Every way to make the open cells white or red, each as rows of colours."""
    size = math.isqrt(len(layout))
    template = "\n".join([" ".join(["{}"] * size)] * size) + "\n"
    choices = ["2" if cell == "b" else "01" for cell in layout]
    return [template.format(*colours) for colours in itertools.product(*choices)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("layout", help="the cells in reading order, such as .....bbb..b.b...")
    parser.add_argument("rules", choices=["17780", "17837"])
    args = parser.parse_args()
    if not re.fullmatch(r"[.b]{4}|[.b]{9}|[.b]{16}", args.layout):
        parser.error("a layout has 4, 9 or 16 cells, each `b` for blue or `.` for red or white")

    command = [os.environ.get("STACKLOOP", "stackloop"), "census", "--rules", args.rules, "--json"]
    text = "\n".join(boards(args.layout))
    ends = ends_late = longest_game = 0
    try:
        run = subprocess.run(
            [*command, "-"], check=False, input=text, stdout=subprocess.PIPE, text=True
        )
    except OSError as error:
        sys.exit(f"cannot run stackloop: {error}; put it on PATH, or name it in STACKLOOP")
    if run.returncode != 0:
        sys.exit("the census did not finish, so there is no count")
    for census in map(json.loads, run.stdout.splitlines()):
        ends += census["ends"]
        ends_late += census["ends_late"]
        longest_game = max(longest_game, census["longest_game"])
    print("layout,rules,ends,longest_game,ends_late")
    print(args.layout, args.rules, ends, longest_game, ends_late, sep=",")


if __name__ == "__main__":
    main()
