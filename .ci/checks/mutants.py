"""Holds the default suite to catch every mutant of a solution that random games can catch.

A mutant differs from a solution of tests/solutions in one operator or constant. All mutants of a
solution run in one program, and each stops at the first game that it gets wrong.

Usage: mutants.py STACKLOOP [SEEDS] [RANDOM_GAMES]
"""

import io
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

SOLUTIONS = Path(__file__).parents[2] / "tests/solutions"
MARK = "LOG THE STATE"
# A mutant that plays this many turns is taken to hang.
MOST_TURNS = 3000

KINDS = [
    ["<", "<=", ">", ">=", "==", "!="],
    ["+", "-"],
    ["+=", "-="],
    ["++", "--"],
    ["&&", "||"],
    ["and", "or"],
    ["continue", "break"],
    ["True", "False"],
]
TOKEN = re.compile(
    r"(?<= )(?:[<>=!+-]=|[<>+-]|&&|\|\||and|or)(?= )|\+\+|--"
    r"|\b(?:continue|break|True|False)\b|(?<![\w\"])-?\d+\b"
)

# A game's text, and its answer.
Test = tuple[str, int]
# Whether each of some programs passes all of the tests.
Judge = Callable[[list[int], list[Test]], list[bool]]


def mutants(source: str) -> Iterator[tuple[str, str]]:
    """The changed line and the source of each mutant. Comments are left alone."""
    lines = source.splitlines(keepends=True)
    for number, line in enumerate(lines):
        if re.match(r'\s*(#|//|"""|It follows)', line):
            continue
        for token in TOKEN.finditer(line):
            kind = next((it for it in KINDS if token[0] in it), None)
            others = kind or [str(int(token[0]) + step) for step in (-1, 1)]
            for other in (it for it in others if it != token[0]):
                new = line[: token.start()] + other + line[token.end() :]
                yield new.strip(), "".join([*lines[:number], new, *lines[number + 1 :]])


def python_judge(sources: list[str], rules: str, _: Path) -> Judge:
    def passes(source: str, tests: list[Test]) -> bool:
        source = source.replace(f"# {MARK}", "next(turns)").replace("print(solve())", "")
        names: dict[str, Any] = {}
        sys.argv = [rules]
        exec(source, names)  # noqa: S102
        for game, answer in tests:
            sys.stdin = io.StringIO(game)
            names["turns"] = iter(range(MOST_TURNS))
            try:
                if names["solve"]() != answer:
                    return False
            except Exception:  # noqa: BLE001 (a mutant may crash in any way)
                return False
        return True

    return lambda chosen, tests: [passes(sources[index], tests) for index in chosen]


def compiled_judge(command: list[str | Path]) -> Judge:
    """The program takes the mutants' indices, reads an answer and a game a line, and prints 0 or 1."""

    def judge(chosen: list[int], tests: list[Test]) -> list[bool]:
        lines = "".join(f"{answer} {' '.join(game.split())}\n" for game, answer in tests)
        output = subprocess.check_output([*command, *map(str, chosen)], input=lines, text=True)
        return [word == "1" for word in output.split()]

    return judge


def cpp_judge(sources: list[str], _: str, folder: Path) -> Judge:
    text = (Path(__file__).parent / "mutants.cpp").read_text()
    bodies = (source[source.index("const int") : source.index("int main")] for source in sources)
    spaces = "".join(f"namespace m{index} {{\n{body}}}\n" for index, body in enumerate(bodies))
    spaces = spaces.replace(f"// {MARK}", f"if (++turns > {MOST_TURNS}) abort();")
    solvers = ", ".join(f"m{index}::solve" for index in range(len(sources)))
    text = text.replace("// MUTANTS", f"{spaces}int (*solvers[])() = {{{solvers}}};")
    (folder / "all.cpp").write_text(text)
    # An index out of range must fail every time, not by luck.
    checks = [
        "-fsanitize=bounds-strict",
        "-fsanitize-undefined-trap-on-error",
        "-D_GLIBCXX_ASSERTIONS",
    ]
    subprocess.run(["g++", "-w", "-Og", *checks, "all.cpp"], cwd=folder, check=True)
    return compiled_judge([folder / "a.out"])


def java_judge(sources: list[str], _: str, folder: Path) -> Judge:
    text = (Path(__file__).parent / "Mutants.java").read_text()
    for index, source in enumerate(sources):
        body = source[source.index("public class") :].replace(
            "public class Main", f"class M{index}"
        )
        text += body.replace(f"// {MARK}", f"if (++Mutants.turns > {MOST_TURNS}) return 0;")
    (folder / "Mutants.java").write_text(text)
    subprocess.run(["javac", "-nowarn", "Mutants.java"], cwd=folder, check=True)
    return compiled_judge(["java", "-cp", folder, "Mutants"])


JUDGES: dict[str, dict[str, Callable[[list[str], str, Path], Judge]]] = {
    "17837": {
        "solution.py": python_judge,
        "bounds.py": python_judge,
        "solution.cpp": cpp_judge,
        "Main.java": java_judge,
    },
    "17780": {"bounds.py": python_judge},
}


def suite(stackloop: str, rules: str, seed: int, folder: Path) -> list[Test]:
    folder /= f"suite-{rules}-{seed}"
    command = [stackloop, "suite", "--rules", rules, "--seed", str(seed), "-o", str(folder)]
    subprocess.run(command, check=True, capture_output=True)
    inputs = sorted(folder.glob("*.in"))
    return [(it.read_text(), int(it.with_suffix(".out").read_text())) for it in inputs]


def random_games(stackloop: str, rules: str, count: int) -> list[Test]:
    """Games of every legal size. Nine in ten end in time, since those tell the most."""
    tests: list[Test] = []
    for red, blue, share, outcome in [
        ("0.3", "0.2", 3, "ends-in-time"),
        ("0.5", "0.1", 3, "ends-in-time"),
        ("0.1", "0.3", 3, "ends-in-time"),
        ("0.3", "0.1", 1, "loops"),
    ]:
        flags = f"-n 4..12 -k 4..10 --red {red} --blue {blue} --seed 1 --outcome {outcome}"
        command = [stackloop, "gen", "-r", rules, "--count", str(count * share // 10)]
        text = subprocess.check_output([*command, *flags.split()], text=True)
        answers = subprocess.check_output([stackloop, "solve", "-r", rules], input=text, text=True)
        games = re.findall(r"^\d+ \d+\n(?:\d+ \d+ .*\n)+", text, re.MULTILINE)
        tests += zip(games, map(int, answers.split()), strict=True)
    return tests


def main(stackloop: str, seeds: str = "3", count: str = "1000") -> None:
    missed = []
    for rules, solutions in JUDGES.items():
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            suites = [suite(stackloop, rules, seed, folder) for seed in range(1, int(seeds) + 1)]
            batch = random_games(stackloop, rules, int(count))
            for name, make_judge in solutions.items():
                source = (SOLUTIONS / name).read_text()
                changes, sources = zip(("", source), *mutants(source), strict=True)
                judge, everyone = make_judge(list(sources), rules, folder), [*range(len(sources))]
                by_suite = [judge(everyone, tests) for tests in suites]
                assert all(passes[0] for passes in by_suite), f"{name} itself fails"
                survivors = [it for it in everyone if any(passes[it] for passes in by_suite)]
                for index, passes_batch in zip(survivors, judge(survivors, batch), strict=True):
                    if not passes_batch or not all(passes[index] for passes in by_suite):
                        missed.append(f"{name} under {rules}: {changes[index]}")
                print(
                    f"{name}, {rules}: {len(survivors) - 1} of {len(sources) - 1} mutants survive"
                )
    if missed:
        sys.exit("\n".join(["wrong mutants that some suite passes:", *missed]))


if __name__ == "__main__":
    main(*sys.argv[1:])
