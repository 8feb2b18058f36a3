"""Plants bugs in a solution, and counts how often `trace --compare` names its first wrong move.

Usage: wrong_moves.py STACKLOOP [LOGS_PER_BUG]
"""

import io
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, field
from pathlib import Path
from unittest.mock import patch

import more_planted_bugs
import planted_bugs

BUGS = planted_bugs.BUGS | more_planted_bugs.BUGS
SOLUTION = (Path(__file__).parents[2] / "tests/solutions/bounds.py").read_text()
GAMES_PER_BUG = 1500
TURNS_AFTER_DIFFERENCE = 100

# Each piece's row, column, direction and height.
State = list[tuple[int, ...]]


@dataclass
class Run:
    """A program's state after each move, and after each turn that it finished."""

    moves: list[State] = field(default_factory=list)
    turns: list[State] = field(default_factory=list)


def random_game(rng: random.Random) -> str:
    n, k = rng.randint(4, 12), rng.randint(4, 10)
    red, blue = rng.uniform(0.05, 0.5), rng.uniform(0, 0.3)
    rows = [rng.choices(range(3), [1 - red - blue, red, blue], k=n) for _ in range(n)]
    cells = rng.sample(range(n * n), k)
    pieces = [[cell // n + 1, cell % n + 1, rng.randint(1, 4)] for cell in cells]
    return "".join(" ".join(map(str, line)) + "\n" for line in [[n, k], *rows, *pieces])


def run(source: str, game: str, rules: str, last_turn: int) -> Run:
    """Runs a solution up to a turn. If it crashes, its log is what it had written by then."""
    state = "[(r + 1, c + 1, d + 1, stacks[r][c].index(j)) for j, (r, c, d) in enumerate(pieces)]"
    source = source.replace("# AFTER THE MOVE", f"RUN.moves.append({state})")
    source = source.replace("# LOG THE STATE", "RUN.turns.append(RUN.moves[-1])")
    source = source.replace("range(1, 1001)", f"range(1, {last_turn + 1})")
    result = Run()
    with (
        patch("sys.stdin", io.StringIO(game)),
        patch("sys.argv", [rules]),
        redirect_stdout(io.StringIO()),
        suppress(IndexError, KeyError, ValueError, RecursionError),
    ):
        exec(source, {"RUN": result})  # noqa: S102
    return result


def wrong_logs(source: str, rng: random.Random) -> Iterator[tuple[str, str, list[State], int]]:
    """Rules, games and logs in which a state is wrong, each with the index of its first wrong move.

    Wrong moves in earlier turns do not count if they left no trace.
    """
    for _ in range(GAMES_PER_BUG):
        game, rules = random_game(rng), rng.choice(["17780", "17837"])
        right, wrong = run(SOLUTION, game, rules, 30), run(source, game, rules, 30)
        count = int(game.split()[1])
        for turn, state in enumerate(wrong.turns):
            moves = range(turn * count, min((turn + 1) * count, len(right.moves)))
            first = next((it for it in moves if right.moves[it] != wrong.moves[it]), None)
            if first is not None and state != right.moves[moves[-1]]:
                log = run(source, game, rules, turn + 1 + TURNS_AFTER_DIFFERENCE).turns
                yield rules, game, log, first
                break


def judge(stackloop: str, rules: str, game: str, log: list[State], first: int) -> str:
    with tempfile.NamedTemporaryFile("w") as file:
        file.writelines(f"state {turn} {state}\n" for turn, state in enumerate(log, 1))
        file.flush()
        command = [stackloop, "trace", "--rules", rules, "--compare", file.name]
        done = subprocess.run(command, input=game, capture_output=True, text=True, check=False)
    assert done.returncode == 1, (game, done)
    named = re.search(r"wrong move is that of piece (\d+) in turn (\d+)", done.stdout)
    if named is None:
        return "wrong" if "the log goes on" in done.stdout else "unnamed"
    turn, piece = divmod(first, len(log[0]))
    return "right" if named.groups() == (str(piece + 1), str(turn + 1)) else "wrong"


def main(stackloop: str, logs_per_bug: str = "10") -> None:
    total: Counter[str] = Counter()
    for name, edits in BUGS.items():
        source = SOLUTION
        for old, new in edits.items():
            assert source.count(old) == 1, (name, old)
            source = source.replace(old, new)
        logs = zip(range(int(logs_per_bug)), wrong_logs(source, random.Random(name)), strict=False)
        counts = Counter(judge(stackloop, *log) for _, log in logs)
        assert counts, f"{name} never shows"
        print(f"{name}: {dict(counts)}")
        total += counts
    print(f"{total.total()} logs of {len(BUGS)} bugs: {dict(total)}")
    # These bounds hold the figures of the manual. The aim is to name 85%.
    assert total["wrong"] < 0.01 * total.total() and total["right"] >= 0.83 * total.total()


if __name__ == "__main__":
    main(*sys.argv[1:])
