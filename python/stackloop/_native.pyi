from os import PathLike
from types import SimpleNamespace
from typing import Any

from ._verdict import Deciding

__all__ = [
    "VERSION",
    "Error",
    "all_boards",
    "batch",
    "census",
    "decide",
    "endings",
    "hunt",
    "random_games",
    "read_board",
    "read_game",
    "run_command",
    "sweep",
    "verify",
]

VERSION: str

class Error(ValueError): ...

def run_command(words: list[str]) -> int: ...
def read_game(text: str) -> str: ...
def read_board(path: PathLike[str]) -> str: ...
def random_games(
    board: str | None,
    sizes: tuple[int, int],
    pieces: tuple[int, int],
    colours: tuple[float, float],
    count: int,
    seed: int,
) -> list[str]: ...
def decide(text: str, rules: str, deciding: Deciding) -> str: ...
def verify(line: str, max_turns: int) -> None: ...
def batch(
    supply: SimpleNamespace, rules: str, deciding: Deciding, verify: bool
) -> tuple[list[str], list[list[Any]], list[str]]: ...
def sweep(
    board: str | None,
    grid: tuple[list[int], list[int], list[float], list[float]],
    count: int,
    seed: int,
    rules: str,
    deciding: Deciding,
) -> str: ...
def census(board: str, rules: str, pieces: int, memory: int, threads: int) -> str: ...
def endings(board: str, rules: str, pieces: int, threads: int) -> str: ...
def all_boards(size: int, rules: str, threads: int) -> str: ...
def hunt(
    aim: tuple[str, str],
    shape: tuple[int | None, int | None],
    given: tuple[str | None, str | None],
    effort: tuple[float | None, int | None, int],
    deciding: Deciding,
) -> str: ...
