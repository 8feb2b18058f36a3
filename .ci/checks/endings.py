"""Compares the censuses that endings.sh has just made with the published and the known ones."""

import csv
import json
import math
import sys
from pathlib import Path
from typing import Any

PUBLISHED = Path("reports/all-4x4")


def censuses(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text().splitlines()]


def rows(path: Path) -> dict[tuple[str, int], dict[str, str]]:
    found = csv.DictReader(path.read_text().splitlines())
    return {(row["layout"], int(row["rules"])): row for row in found}


def first_copy(layout: str) -> str:
    """Of a layout's turns and flips, the one that has the published row."""
    size = math.isqrt(len(layout))
    grid = [layout[start : start + size] for start in range(0, len(layout), size)]
    copies = []
    for _ in range(4):
        grid = ["".join(column) for column in zip(*reversed(grid), strict=True)]
        copies += ["".join(grid), "".join(reversed(grid))]
    return min(copies)


def check(what: str, found: object, expected: object) -> None:
    if found != expected:
        sys.exit(f"{what} is {found}, not {expected}")


def main(scratch: Path, cases: Path) -> None:
    published = rows(PUBLISHED / "layouts.csv")
    ends = [census["ends"] for census in censuses(scratch / "all-3x3.json")]
    check("the count of 3x3 games that end", ends, [2_852_085_560, 3_068_755_872])

    some = [
        (layout, census["rules"])
        for census in censuses(scratch / "some-4x4.json")
        for layout in census["layouts"]
    ]
    check("the number of recomputed layouts", len(some), 18)
    for layout, rules in some:
        for key, value in layout.items():
            check(f"{key} of {layout}", str(value), published[layout["layout"], rules][key])

    recounted = rows(scratch / "recounted.csv")
    check("the number of layouts recounted forwards", len(recounted), 1)
    for (cells, rules), row in recounted.items():
        for key, value in row.items():
            check(f"{key} of {cells}, recounted", value, published[cells, rules][key])

    if not cases.is_dir():
        return
    for name in ("all-3x3", "12x12"):
        for census in censuses(scratch / f"{name}.json"):
            [known] = censuses(cases / f"{name}.{census['rules']}.json")
            for key, value in known.items():
                check(f"{key} of {name} under {census['rules']}", census[key], value)
    for (cells, rules), row in rows(cases / "layouts.csv").items():
        for key in ("ends", "longest_game"):
            check(f"{key} of {cells}", published[first_copy(cells), rules][key], row[key])
    late = {name: row for name, row in published.items() if row["ends_late"] != "0"}
    check("the table of layouts with late endings", late, rows(cases / "late-layouts.csv"))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
