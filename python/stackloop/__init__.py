"""Exact outcomes for the stacking board game of Baekjoon problems 17780 and 17837.

>>> import stackloop
>>> stackloop.decide("n4k4-000io909-13r42r23l43u", rules=17837).end_turn
1170
"""

from ._game import Game, Piece
from ._jobs import HuntResult, all_boards, batch, census, census_boards, hunt, random_games, sweep
from ._lists import list_boards, list_cycles, list_edits, list_starts, moves, states
from ._native import VERSION as __version__
from ._native import Error
from ._table import Table
from ._verdict import Group, Verdict, decide, verify

__all__ = [
    "Error",
    "Game",
    "Group",
    "HuntResult",
    "Piece",
    "Table",
    "Verdict",
    "__version__",
    "all_boards",
    "batch",
    "census",
    "census_boards",
    "decide",
    "hunt",
    "list_boards",
    "list_cycles",
    "list_edits",
    "list_starts",
    "moves",
    "random_games",
    "states",
    "sweep",
    "verify",
]
