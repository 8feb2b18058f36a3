"""The lists, a game's rows and the censuses of many boards, held to the command."""

import csv
import io
import json
import pickle

import pytest

import stackloop

LATE = "n4k4-000io909-13r42r23l43u"
STACKED = "n4k4-000io909-14r33r22l33u-0100"
BOARD = "n3k1-3ai-11r"


def as_text(table):
    cells = (["" if cell is None else str(cell) for cell in column] for column in table.values())
    return [list(table), *map(list, zip(*cells, strict=True))]


def test_the_lists_are_the_commands(command):
    for table, words in (
        (
            stackloop.list_starts(BOARD, 17837, end_turn=(70, None)),
            f"starts --end-turn 70.. {BOARD}",
        ),
        (stackloop.list_starts(BOARD, 17837, limit=9), f"starts --limit 9 {BOARD}"),
        (stackloop.list_starts(BOARD, 17837, end_turn=999), f"starts --end-turn 999 {BOARD}"),
        (stackloop.list_cycles(BOARD, 17837, pieces=3), f"cycles -k 3 {BOARD}"),
        (stackloop.list_boards(3, 17837), "boards --size 3"),
        (stackloop.list_edits(STACKED, 17837), f"edits {STACKED}"),
    ):
        known = command(f"list {words} -r 17837").stdout
        assert as_text(table) == list(csv.reader(io.StringIO(known)))


def test_a_game_keeps_the_order_of_its_stacks():
    game = stackloop.Game(STACKED)
    assert game.heights == (0, 1, 0, 0)
    assert stackloop.Game(str(game)) == pickle.loads(pickle.dumps(game)) == game
    assert stackloop.decide(game, 17837).end_turn == 1169
    drawn = game._repr_svg_()
    unordered = stackloop.Game(STACKED.removesuffix("-0100"))._repr_svg_()
    assert drawn.partition("</title>")[2] != unordered.partition("</title>")[2]


def test_states_and_moves_are_rows(command):
    states = stackloop.states(LATE, 17837, range(2))
    assert states["game"] == [LATE] * 4 + [STACKED] * 4
    assert [column[5] for column in states.values()] == [1, 2, 3, 3, 1, 1, STACKED]
    assert stackloop.states(LATE, 17837, (1160, None))["turn"][-1] == 1169

    lines = map(json.loads, command(f"trace -r 17837 -f json -t 5..6 {LATE}").stdout.splitlines())
    moves = stackloop.moves(LATE, 17837, (5, 6))
    assert [[line[name] for name in moves] for line in lines] == [
        list(row) for row in zip(*moves.values(), strict=True)
    ]
    for turns in (1170, (3, 2), -1, range(0, 9, 2)):
        with pytest.raises(stackloop.Error):
            stackloop.states(LATE, 17837, turns)


def test_a_set_of_boards_is_the_commands(command, tmp_path):
    path = tmp_path / "boards.txt"
    path.write_text("0 1 0\n1 0 1\n2 0 0\n\n0 0\n0 7\n")
    with pytest.warns(UserWarning, match="line 6"):
        found = stackloop.census_boards(path, 17780, endings_only=True)
    known = command(f"census -r 17780 --endings-only --json {path}").stdout.splitlines()
    assert json.loads(json.dumps(found)) == list(map(json.loads, known))
    assert [row["ends"] for row in stackloop.census_boards([BOARD], 17780)] == [found[0]["ends"]]
    with pytest.raises(stackloop.Error, match="4 or 5 pieces"):
        stackloop.all_boards(3, 17780, pieces=6)
