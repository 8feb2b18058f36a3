"""A game, and how a notebook shows it."""

import json
import numbers
from collections.abc import Iterable
from typing import NamedTuple

from . import _native

CELL = 36
FILLS = ("#f3f1ec", "#f4a696", "#27589c")
ARROWS = "→←↑↓"


class Piece(NamedTuple):
    """A piece's start. Rows and columns count from 1; directions 1 to 4 are right, left, up, down."""

    row: int
    column: int
    direction: int


def number_lists(lists: Iterable[Iterable[float]], name: str) -> list[list[float]]:
    """Rows or pieces as plain lists, whose values the native module checks."""

    def number(value: object, index: int) -> float:
        if not isinstance(value, numbers.Real):
            raise _native.Error(f"{name} {index} holds {value!r}, which is not a number")
        return float(value)

    return [
        [number(value, index) for value in (values if isinstance(values, Iterable) else [values])]
        for index, values in enumerate(lists, 1)
    ]


class Game:
    """A board with its pieces' starts, from text in any form that the command reads, or a code.

    `Game(rows, pieces)` builds one from lists of the judge's numbers, which count from 1.
    It prints in the judge's format, or as its code if a stack is out of number order, which that
    format cannot say. A notebook draws it.
    """

    __slots__ = ("_text", "board", "code", "heights", "pieces")
    code: str
    board: tuple[tuple[int, ...], ...]
    """Rows of colours: 0 white, 1 red, 2 blue."""
    pieces: tuple[Piece, ...]
    heights: tuple[int, ...]
    """How many pieces lie under each."""
    _text: str

    def __init__(
        self,
        text: "str | Game | Iterable[Iterable[int]]",
        pieces: Iterable[Iterable[int]] = (),
    ) -> None:
        if not isinstance(text, str | Game):
            fields = _native.read_game((number_lists(text, "row"), number_lists(pieces, "piece")))
        elif list(pieces):
            raise _native.Error("pieces go with rows of colours, not with a whole game")
        else:
            fields = _native.read_game(text)
        self.code, self._text, board, starts, heights = json.loads(fields)
        self.board = tuple(map(tuple, board))
        self.pieces = tuple(Piece(*piece) for piece in starts)
        self.heights = tuple(heights)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Game({self.code!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self.code == other.code

    def __hash__(self) -> int:
        return hash(self.code)

    def _repr_svg_(self) -> str:
        shapes = [
            f'<rect x="{CELL * column}" y="{CELL * row}" width="{CELL - 1}" height="{CELL - 1}" '
            f'fill="{FILLS[colour]}"/>'
            for row, colours in enumerate(self.board)
            for column, colour in enumerate(colours)
        ]
        cells = [piece[:2] for piece in self.pieces]
        for index, (row, column, direction) in enumerate(self.pieces):
            # Pieces on one cell climb its diagonal, the lowest first.
            height = cells.count((row, column))
            climb = (self.heights[index] + 0.5) / height
            x, y = CELL * (column - 1 + climb) - 0.5, CELL * (row - climb) - 0.5
            shapes.append(
                f'<g transform="translate({x:.1f} {y:.1f}) scale({height**-0.7:.2f})">'
                '<circle r="15" fill="#1f2328" stroke="#fff"/>'
                f'<text y="4" fill="#fff">{index + 1}{ARROWS[direction - 1]}</text></g>'
            )
        side = CELL * len(self.board)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}" role="img" '
            'font-family="sans-serif" font-size="11" text-anchor="middle">'
            f"<title>{self.code}</title>{''.join(shapes)}</svg>"
        )
