"""The jobs over many games. Each uses all cores unless `threads` says otherwise."""

import json
import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Literal, TypeVar

from . import _native
from ._game import Game, number_lists
from ._table import Table, exact
from ._verdict import MAX_TURNS, Deciding, Method, Rules, Verdict, certified

RuleSets = Rules | Literal["both"]
Board = Game | str | os.PathLike[str] | Iterable[Iterable[int]]
Number = TypeVar("Number", int, float)

TEXT_COLUMNS = ("source", "outcome", "method", "game", "error")
TOTALS = ("games", "ends", "ends_late", "loops", "undecided")
WARNINGS_SHOWN = 10


def given(board: Board) -> Game | str | Path | list[list[float]]:
    """A board as the native module takes it: a game, text, a code, a file, or rows of colours."""
    if isinstance(board, os.PathLike) or (isinstance(board, str) and os.path.isfile(board)):
        return Path(board)
    return board if isinstance(board, Game | str) else number_lists(board, "row")


def several(boards: Board | Iterable[Board]) -> list[Game | str | Path | list[list[float]]]:
    """One board or many, as the native module takes them. A folder stands for all of its boards."""
    if isinstance(boards, str) and os.path.isdir(boards):
        return [Path(boards)]
    if isinstance(boards, Game | str | os.PathLike):
        return [given(boards)]
    items: list[Any] = [
        item if isinstance(item, Game | str | os.PathLike) else list(item) for item in boards
    ]
    if items and all(map(is_row, items)):
        return [given(items)]
    return [board for item in items for board in several(item)]


def is_row(item: object) -> bool:
    if isinstance(item, str):
        return item.replace(" ", "").isdigit()
    return isinstance(item, list) and not any(isinstance(cell, Iterable) for cell in item)


def listed(values: Number | Iterable[Number]) -> list[Number]:
    return list(values) if isinstance(values, Iterable) else [values]


def warn(notices: list[str]) -> None:
    """Warns the caller of a job of the first few."""
    if len(notices) > WARNINGS_SHOWN:
        notices[WARNINGS_SHOWN:] = [f"and {len(notices) - WARNINGS_SHOWN:,} more like those"]
    for notice in notices:
        warnings.warn(notice, stacklevel=3)


def batch(
    games: str | os.PathLike[str] | Iterable[Game | str] | Iterable[os.PathLike[str]],
    rules: RuleSets = "both",
    *,
    method: Method = "auto",
    max_turns: int = MAX_TURNS,
    verify: bool = False,
    encoding: str | None = None,
    threads: int = 0,
) -> Table:
    """Decide many games, into the columns of the batch CSV.

    `games` is a file or folder, several as `Path`s, a text of games, or games one by one. In a
    file or a text, a broken game is an `error` row and a warning, and the others go on.
    """
    if isinstance(games, str) and "\n" in games:
        supply = SimpleNamespace(text=games)
    elif isinstance(games, str | os.PathLike):
        supply = SimpleNamespace(paths=[games], encoding=encoding)
    elif (items := list(games)) and all(isinstance(item, os.PathLike) for item in items):
        supply = SimpleNamespace(paths=items, encoding=encoding)
    else:
        supply = SimpleNamespace(games=items)
    deciding = Deciding(method, max_turns, threads)
    names, columns, notices = _native.batch(supply, str(rules), deciding, verify)

    warn(notices)
    table = Table(zip(names, columns, strict=True))
    for name in names:
        if name not in TEXT_COLUMNS:
            table[name] = exact(table[name])
    return table


def random_games(
    count: int,
    *,
    seed: int,
    size: int | range = 12,
    pieces: int | range = 10,
    red: float = 0.2,
    blue: float = 0.1,
    board: Board | None = None,
) -> list[str]:
    """The codes of the games that `stackloop gen` draws. With `board`, only the pieces vary."""

    def ends(values: int | range) -> tuple[int, int]:
        if isinstance(values, range) and values.step != 1:
            raise _native.Error(f"{values} has a step; sweep takes steps")
        return (values.start, values.stop - 1) if isinstance(values, range) else (values, values)

    fixed = None if board is None else given(board)
    return _native.random_games(fixed, ends(size), ends(pieces), (red, blue), count, seed)


def sweep(
    count: int = 10_000,
    *,
    seed: int,
    size: int | Iterable[int] = 12,
    pieces: int | Iterable[int] = 10,
    red: float | Iterable[float] = 0.2,
    blue: float | Iterable[float] = 0.1,
    board: Board | Iterable[Board] | None = None,
    rules: RuleSets = "both",
    method: Method = "auto",
    max_turns: int = MAX_TURNS,
    threads: int = 0,
) -> Table:
    """Tally `count` random games at every combination of the parameters, a row for each rule set.

    With `board`, only the pieces vary, and `size`, `red` and `blue` are that board's. It also
    takes a folder, a file of many boards or a list; `source` and `index` say which a row is of.
    """
    fixed = None if board is None else several(board)
    grid = (listed(size), listed(pieces), listed(red), listed(blue))
    deciding = Deciding(method, max_turns, threads)
    points, origins = json.loads(_native.sweep(fixed, grid, count, seed, str(rules), deciding))

    table = Table()
    for name, key in zip(
        ("rules", "n", "k", "red", "blue"), ("rules", "size", "pieces", "red", "blue"), strict=True
    ):
        table[name] = [point[key] for point, _ in points]
    for index, name in enumerate(TOTALS):
        table[name] = [totals[index] for _, totals in points]
    tallies = [point["tally"] for point, _ in points]
    for name in ("longest_game", "longest_tail", "longest_period"):
        extremes = [tally[name] for tally in tallies]
        table[name] = exact([best["game"] and best["value"] for best in extremes])
        table[f"{name}_code"] = [best["game"] for best in extremes]
    for name in ("end_turns", "tails", "periods"):
        table[name] = [tally[name] for tally in tallies]
    rows_each = len(points) // max(len(origins), 1)
    for place, name in enumerate(("source", "index") if origins else ()):
        table[name] = [origin[place] for origin in origins for _ in range(rows_each)]
    return table


def counts(text: str) -> dict[str, Any]:
    """A census's JSON, with the keys of its histograms as numbers."""

    def numbered(pairs: list[tuple[str, Any]]) -> dict[int | str, Any]:
        return {int(key) if key.isdigit() else key: value for key, value in pairs}

    result: dict[str, Any] = json.loads(text, object_pairs_hook=numbered)
    return result


def census(
    board: Board,
    rules: Rules,
    *,
    pieces: int = 4,
    endings_only: bool = False,
    memory: int = 2 << 30,
    threads: int = 0,
) -> dict[str, Any]:
    """Count every start on one board, into the keys of `stackloop census --json`.

    With `endings_only` it takes a board of any size, and leaves out tails, periods and basins.
    """
    if endings_only:
        return counts(_native.endings(given(board), str(rules), pieces, threads))
    return counts(_native.census(given(board), str(rules), pieces, memory, threads))


def census_boards(
    boards: str | os.PathLike[str] | Iterable[Game | str | os.PathLike[str]],
    rules: RuleSets = "both",
    *,
    pieces: int = 4,
    endings_only: bool = False,
    memory: int = 2 << 30,
    threads: int = 0,
) -> list[dict[str, Any]]:
    """A `census` of each board under each rule set, with its `source` and `index` in front.

    `boards` is files, folders, games or codes, such as those of `random_games`. A board that is
    broken or too large gives a warning and an `error`, and the others go on.
    """
    items = [boards] if isinstance(boards, str | os.PathLike) else boards
    paths = [Path(item.code if isinstance(item, Game) else item) for item in items]
    table_memory = None if endings_only else memory
    rows, notices = _native.census_boards(paths, str(rules), pieces, table_memory, threads)
    warn(notices + [error for *_, error in rows if error])
    return [
        {"source": source, "index": index}
        | (counts(text) if text else {"kind": "error", "error": error})
        for source, index, text, error in rows
    ]


def all_boards(
    size: int, rules: Rules, *, pieces: int = 4, memory: int = 2 << 30, threads: int = 0
) -> dict[str, Any]:
    """Count every game of four or five pieces at a size up to 4, as `census --all-boards` does."""
    return counts(_native.all_boards(size, str(rules), pieces, memory, threads))


@dataclass(frozen=True)
class HuntResult:
    """The best game that a hunt found. The same seed and `steps` find it again."""

    game: Game | None
    meets_goal: bool
    steps: int
    verdicts: tuple[Verdict, ...]
    """One for each rule set that was played. Each has passed the checker."""


def hunt(
    goal: str,
    rules: Rules | None = None,
    *,
    seed: int,
    size: int | None = None,
    pieces: int | None = None,
    start: Game | str | None = None,
    board: Board | None = None,
    seconds: float | None = None,
    steps: int | None = None,
    max_turns: int = 10_000_000,
    threads: int = 0,
) -> HuntResult:
    """Search for an extreme game, for 10 seconds unless `seconds` or `steps` is given.

    The goals are longest-game, longest-tail, longest-period, end-turn=T, and rules-differ, which
    alone needs no `rules`. The size and pieces are those of `start` or `board`, or else 12 and 10.
    A smaller `start` gets a border of blue, and more pieces where nothing reaches them.
    """
    found = json.loads(
        _native.hunt(
            (goal, str(17780 if goal == "rules-differ" else rules)),
            (size, pieces),
            (start, None if board is None else given(board)),
            (10 if seconds is None and steps is None else seconds, steps, seed),
            Deciding("auto", max_turns, threads),
        )
    )
    verdicts = tuple(map(certified, found["certificates"]))
    game = verdicts[0].game if verdicts else None
    return HuntResult(game, found["meets_goal"], found["steps"], verdicts)
