from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeAlias

from ._game import Game
from ._verdict import Deciding

__all__ = [
    "VERSION",
    "Error",
    "all_boards",
    "batch",
    "census",
    "census_boards",
    "decide",
    "edits",
    "endings",
    "hunt",
    "list_boards",
    "list_cycles",
    "list_starts",
    "random_games",
    "read_game",
    "run_command",
    "sweep",
    "trace",
    "verify",
]

VERSION: str

_Lists: TypeAlias = list[list[float]]
_Game: TypeAlias = Game | str | tuple[_Lists, _Lists]
_Board: TypeAlias = Game | str | Path | _Lists

class Error(ValueError): ...

def run_command(words: list[str]) -> int: ...
def read_game(game: _Game) -> str: ...
def random_games(
    board: _Board | None,
    sizes: tuple[int, int],
    pieces: tuple[int, int],
    colours: tuple[float, float],
    count: int,
    seed: int,
) -> list[str]: ...
def decide(game: _Game, rules: str, deciding: Deciding) -> str: ...
def verify(line: str, max_turns: int) -> None: ...
def batch(
    supply: SimpleNamespace, rules: str, deciding: Deciding, verify: bool
) -> tuple[list[str], list[list[Any]], list[str]]: ...
def sweep(
    given: list[_Board] | None,
    grid: tuple[list[int], list[int], list[float], list[float]],
    count: int,
    seed: int,
    rules: str,
    deciding: Deciding,
) -> str: ...
def census(board: _Board, rules: str, pieces: int, memory: int, threads: int) -> str: ...
def endings(board: _Board, rules: str, pieces: int, threads: int) -> str: ...
def census_boards(
    paths: list[Path], rules: str, pieces: int, memory: int | None, threads: int
) -> tuple[list[tuple[str, int, str | None, str | None]], list[str]]: ...
def all_boards(size: int, rules: str, pieces: int, memory: int, threads: int) -> str: ...
def list_starts(
    board: _Board, rules: str, pieces: int, end_turns: tuple[int, int], limit: int, threads: int
) -> list[tuple[str, int]]: ...
def list_cycles(
    board: _Board, rules: str, pieces: int, memory: int, threads: int
) -> list[tuple[str, int, int, str, int]]: ...
def list_boards(
    size: int, rules: str, pieces: int, memory: int, threads: int
) -> list[tuple[str, int, int, int, int, int, int, int]]: ...
def edits(game: _Game) -> list[tuple[str, str]]: ...
def trace(game: _Game, rules: str, as_codes: bool, turns: tuple[int, int | None]) -> list[str]: ...
def hunt(
    aim: tuple[str, str],
    shape: tuple[int | None, int | None],
    given: tuple[_Game | None, _Board | None],
    effort: tuple[float | None, int | None, int],
    deciding: Deciding,
) -> str: ...
