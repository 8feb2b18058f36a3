"""What lies inside the state space, as rows: starts, cycles, boards, edits, states and moves."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from . import _native
from ._game import Game
from ._jobs import Board, batch, given
from ._table import Table
from ._verdict import MAX_TURNS, Method, Rules

Turns = int | range | tuple[int | None, int | None] | None
"""One turn, a `range`, or the first and the last turn, both included, of which either may be None."""

LAST_TURN = 2**64 - 1
BOARD_COLUMNS = (
    "board", "rules", "n", "k", "red", "blue", "copies",
    "starts", "ends", "ends_late", "longest_game",
)  # fmt: skip
MOVE_COLUMNS = (
    "turn", "piece", "from", "to", "carried", "rule", "on_red", "direction", "stack", "ends",
)  # fmt: skip


def first_and_last(turns: Turns) -> tuple[int, int | None]:
    if isinstance(turns, range):
        if turns.step != 1:
            raise _native.Error(f"{turns} has a step")
        turns = (turns.start, turns.stop - 1)
    first, last = turns if isinstance(turns, tuple) else (turns, turns)
    first = 1 if first is None else first
    if not 0 <= first <= (LAST_TURN if last is None else last) <= LAST_TURN:
        raise _native.Error(f"there are no turns from {first} to {last}")
    return first, last


def table_of(names: Sequence[str], rows: Iterable[Sequence[Any]]) -> Table:
    table = Table({name: [] for name in names})
    for row in rows:
        for column, value in zip(table.values(), row, strict=True):
            column.append(value)
    return table


def list_starts(
    board: Board,
    rules: Rules,
    *,
    end_turn: Turns = None,
    pieces: int = 4,
    limit: int | None = None,
    threads: int = 0,
) -> Table:
    """The starts on a board of any size that end on these turns, as `stackloop list starts`.

    `end_turn=(1001, None)` gives those that the judge misses. All rows are held in memory.
    """
    first, last = first_and_last(end_turn)
    turns, most = (
        (first, LAST_TURN if last is None else last),
        LAST_TURN if limit is None else limit,
    )
    rows = _native.list_starts(given(board), str(rules), pieces, turns, most, threads)
    return table_of(("game", "end_turn"), rows)


def list_cycles(
    board: Board, rules: Rules, *, pieces: int = 4, memory: int = 2 << 30, threads: int = 0
) -> Table:
    """The cycles that the starts on a small board reach, as `stackloop list cycles`."""
    rows = _native.list_cycles(given(board), str(rules), pieces, memory, threads)
    return table_of(("game", "period", "starts", "shape", "tallest_stack"), rows)


def list_boards(
    size: int, rules: Rules, *, pieces: int = 4, memory: int = 2 << 30, threads: int = 0
) -> Table:
    """Every board of a size from 2 to 4, up to turning and flipping, as `stackloop list boards`.

    All rows are held in memory, which at size 4 is 5.4 million of them.
    """
    found = _native.list_boards(size, str(rules), pieces, memory, threads)
    rows = ((board, int(rules), size, pieces, *counts) for board, *counts in found)
    return table_of(BOARD_COLUMNS, rows)


def list_edits(
    game: Game | str,
    rules: Rules,
    *,
    method: Method = "auto",
    max_turns: int = MAX_TURNS,
    threads: int = 0,
) -> Table:
    """The batch's row for every game one edit away, and the `edit`, as `stackloop list edits`."""
    edits = _native.edits(game)
    codes = [code for _, code in edits]
    table = batch(codes, rules, method=method, max_turns=max_turns, threads=threads)
    table["source"] = ["edits"] * len(edits)
    table["edit"] = [words for words, _ in edits]
    return table


def states(game: Game | str, rules: Rules, turns: Turns = None) -> Table:
    """A row for each piece after each of these turns, with the state's code as `game`.

    Turn 0 is the start. With no last turn, it gives 1,000 turns at most.
    """
    first, last = first_and_last((0, None) if turns is None else turns)
    later_games = map(Game, _native.trace(game, str(rules), True, (first, last)))
    rows = (
        (turn, number, *piece, height, later.code)
        for turn, later in enumerate(later_games, first)
        for number, (piece, height) in enumerate(zip(later.pieces, later.heights, strict=True), 1)
    )
    return table_of(("turn", "piece", "row", "column", "direction", "height", "game"), rows)


def moves(game: Game | str, rules: Rules, turns: Turns = None) -> Table:
    """A row for each move of these turns, with the keys of `stackloop trace --format json`.

    With no last turn, it gives 1,000 turns at most.
    """
    lines = map(json.loads, _native.trace(game, str(rules), False, first_and_last(turns)))
    return table_of(MOVE_COLUMNS, ([line[name] for name in MOVE_COLUMNS] for line in lines))
