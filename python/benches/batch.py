"""Time `stackloop.batch` against the command on a million games: python batch.py [COMMAND]."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import stackloop

COMMAND = sys.argv[1] if len(sys.argv) > 1 else "stackloop"
SETS = {"uniform": "--red 1/3 --blue 1/3", "open": "--red 0.2 --blue 0.1"}
GAMES = 1_000_000


def compare(games: Path) -> tuple[float, float]:
    """The best of three times for each. They take turns, so a slow spell falls on both alike."""
    output = games.with_suffix(".csv")
    command_times, package_times = [], []
    for _ in range(3):
        output.unlink(missing_ok=True)
        start = time.perf_counter()
        subprocess.run([COMMAND, "batch", games, "-o", output], check=True, capture_output=True)
        between = time.perf_counter()
        table = stackloop.batch(games)
        package_times.append(time.perf_counter() - between)
        command_times.append(between - start)
        assert table["outcome"].count("loops") == output.read_bytes().count(b",loops,")
        del table
    return min(command_times), min(package_times)


def main() -> None:
    print("| set | command | `stackloop.batch` | ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        games = Path(folder, "games.txt")
        for name, flags in SETS.items():
            drawing = [*flags.split(), "--count", str(GAMES), "--seed", "1"]
            subprocess.run([COMMAND, "gen", *drawing, "-o", games], check=True)
            command, package = compare(games)
            print(f"| {name} | {command:.2f} s | {package:.2f} s | {package / command:.2f}× |")


if __name__ == "__main__":
    main()
