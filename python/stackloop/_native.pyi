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
    "decide",
    "endings",
    "hunt",
    "random_games",
    "read_game",
    "run_command",
    "sweep",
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
    board: _Board | None,
    grid: tuple[list[int], list[int], list[float], list[float]],
    count: int,
    seed: int,
    rules: str,
    deciding: Deciding,
) -> str: ...
def census(board: _Board, rules: str, pieces: int, memory: int, threads: int) -> str: ...
def endings(board: _Board, rules: str, pieces: int, threads: int) -> str: ...
def all_boards(size: int, rules: str, threads: int) -> str: ...
def hunt(
    aim: tuple[str, str],
    shape: tuple[int | None, int | None],
    given: tuple[_Game | None, _Board | None],
    effort: tuple[float | None, int | None, int],
    deciding: Deciding,
) -> str: ...
