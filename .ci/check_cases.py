#!/usr/bin/env python3
"""Hold the command to a folder of cases with known answers: check_cases.py STACKLOOP CASES."""

import csv
import io
import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

OUTCOME_COLUMNS = ("outcome", "end_turn", "judge_answer", "tail", "period")

Check = tuple[str, bool]


def run(*words: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run([sys.argv[1], *words], capture_output=True, text=True, check=False)


def rows(text: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(text)))


def codes(batch: subprocess.CompletedProcess[str]) -> list[str]:
    return [row["game"] for row in rows(batch.stdout)]


def outcomes(cases: Path) -> Iterator[Check]:
    expected = rows((cases / "expected.csv").read_text())
    for name in sorted({row["file"] for row in expected}):
        wanted = {
            (row["game"], row["rules"]): [row[column] for column in OUTCOME_COLUMNS]
            for row in expected
            if row["file"] == name
        }
        for flags in (["--verify"], ["--simd", "off"]):
            result = run("batch", cases / name, *flags)
            found = {
                (row["index"], row["rules"]): [row[column] for column in OUTCOME_COLUMNS]
                for row in rows(result.stdout)
            }
            yield f"batch {name} {flags}", result.returncode == 0 and found == wanted


def official(cases: Path) -> Iterator[Check]:
    for sample in sorted(cases.glob("official/*.in")):
        answer = run("solve", "--rules", sample.name[:5], sample).stdout
        yield (
            f"solve {sample.name}",
            answer.split() == sample.with_suffix(".out").read_text().split(),
        )
        yield f"validate {sample.name}", run("validate", sample).returncode == 0


def pasted(cases: Path) -> Iterator[Check]:
    clean = codes(run("batch", cases / "pasted/clean.txt"))
    for path in sorted(cases.glob("pasted/*")):
        result = run("batch", path)
        yield f"read {path.name}", result.returncode == 0 and codes(result) == clean != []


def sources(cases: Path) -> Iterator[Check]:
    clean = codes(run("batch", cases / "pasted/clean.txt"))
    for path in sorted(cases.glob("sources/*")):
        result = run("batch", "--rules", "17837", "--check", path)
        has_no_answer = result.returncode == 1 and "no expected answer" in result.stderr
        yield f"read {path.name}", has_no_answer and codes(result) == clean[::2]


def damaged(cases: Path) -> Iterator[Check]:
    clean = codes(run("batch", cases / "pasted/clean.txt"))
    for path in sorted(cases.glob("damaged/*")):
        result = run("batch", path)
        yield f"lose nothing of {path.name}", result.returncode == 2 or codes(result) == clean


def is_accounted_for(
    path: Path, result: subprocess.CompletedProcess[str], found: list[str], clean: list[str]
) -> bool:
    """Whether all was read, or else an error names a line and nothing was invented."""
    if result.returncode == 0:
        return found == clean != []
    is_named = f"{path.name}, line " in result.stderr
    return result.returncode == 2 and is_named and set(found) <= {"", *clean}


def disguised(cases: Path) -> Iterator[Check]:
    clean = codes(run("batch", cases / "pasted/clean.txt"))
    for path in sorted(cases.glob("disguised/*")):
        result = run("batch", path)
        is_right = is_accounted_for(path, result, codes(result), clean)
        yield f"read or refuse {path.name}", is_right and len(codes(result)) == len(clean)


def boards(cases: Path) -> Iterator[Check]:
    def census(path: Path) -> tuple[subprocess.CompletedProcess[str], list[str]]:
        # A second source makes the output a CSV, however many boards the first holds.
        result = run("census", "--rules", "17780", "--pieces", "1", path, "n2k1-00-11r")
        return result, [row["board"] for row in rows(result.stdout)][:-1]

    _, clean = census(cases / "boards/clean.txt")
    for path in sorted(cases.glob("boards/*")):
        result, found = census(path)
        may_refuse = path.name in ("labelled-rows.txt", "assigned.py")
        if path.name == "one-game.in":
            is_right = len(found) == 1
        else:
            is_right = is_accounted_for(path, result, found, clean)
        yield f"boards of {path.name}", is_right and (may_refuse or result.returncode == 0)


def invalid(cases: Path) -> Iterator[Check]:
    for row in rows((cases / "invalid/expected.csv").read_text()):
        result = run("prove", cases / "invalid" / row["file"])
        place = f"{row['file']}, line {row['line']}:" if row["line"] else row["file"]
        is_named = place in result.stderr and row["cause"] in result.stderr
        yield f"refuse {row['file']}", result.returncode == 2 and is_named


def censuses(cases: Path) -> Iterator[Check]:
    for path in sorted(cases.glob("census/*.json")):
        board, rules, _ = path.name.split(".")
        found = json.loads(
            run("census", "--rules", rules, "--json", path.with_name(f"{board}.txt")).stdout
        )
        wanted = json.loads(path.read_text())
        yield (
            f"census {path.name}",
            all(found[key] == wanted[key] for key in wanted.keys() - {"states"}),
        )


def main() -> int:
    passed = failed = 0
    for kind in (
        outcomes,
        official,
        pasted,
        sources,
        damaged,
        disguised,
        boards,
        invalid,
        censuses,
    ):
        for name, is_right in list(kind(Path(sys.argv[2]))) or [
            (f"no {kind.__name__} cases", False)
        ]:
            passed += is_right
            failed += not is_right
            if not is_right:
                print(f"FAILED {name}")
    print(f"cases: {passed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
