"""The installed package, held to the command."""

import csv
import doctest
import io
import json
import os
import pickle
import signal
import subprocess
import threading
import time
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import polars as pl
import psutil
import pytest

import stackloop
from stackloop._table import ColumnWithGaps

REPOSITORY = Path(__file__).resolve().parents[2]
LATE = "n4k4-000io909-13r42r23l43u"
CORRIDORS = (REPOSITORY / "examples/corridors.txt").read_text()
BROKEN = "2 1\n0 7\n0 0\n1 1 1\n"


def test_the_package_is_not_the_checkouts():
    assert not Path(stackloop.__file__).is_relative_to(REPOSITORY)


def test_the_manual_page_is_true():
    page = (REPOSITORY / "docs/python.md").read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
    assert (failed, tried > 10) == (0, True)


def test_a_verdict_is_the_commands(command):
    for game in (LATE, CORRIDORS):
        for rules in (17780, 17837):
            verdict = stackloop.decide(game, rules=rules)
            assert verdict.certificate + "\n" == command(f"prove -r {rules} --cert -", game).stdout
            assert stackloop.verify(verdict.certificate) == verdict
    assert (verdict.outcome, verdict.tail, verdict.period) == ("loops", 0, 55440)
    assert verdict.groups[0] == ((1,), 22)
    assert stackloop.decide(LATE, 17837, max_turns=1169).outcome == "undecided"
    assert pickle.loads(pickle.dumps(verdict)) == verdict


def test_a_batch_has_the_cells_of_the_csv(command, tmp_path):
    path = tmp_path / "games.txt"
    path.write_text(command("gen -n 4..14 -k 1..10 --count 9000 --seed 1").stdout + BROKEN)
    with pytest.warns(UserWarning, match="colour is not 0, 1 or 2"):
        table = stackloop.batch(path, max_turns=2000)
    header, *rows = csv.reader(io.StringIO(command(f"batch {path} --max-turns 2000").stdout))
    assert {row[7] for row in rows} == {"ends", "loops", "undecided", "error"}

    def cells(rows):
        return [["" if pd.isna(cell) else str(cell) for cell in row] for row in rows]

    for frame in (pd.DataFrame(table), table.to_pandas()):
        assert (list(frame), cells(frame.itertuples(index=False))) == (header, rows)
    assert cells(pl.DataFrame(table).rows()) == rows


def test_an_integer_past_a_floats_digits_stays_exact():
    table = stackloop.Table(period=ColumnWithGaps([None, 2**60 + 1]))
    for frame in (pd.DataFrame(table), table.to_pandas(), pl.DataFrame(table)):
        assert int(frame["period"][1]) == 2**60 + 1


def test_a_batch_takes_games_in_any_form(tmp_path):
    (tmp_path / "a.txt").write_text(f"# 예제\n{LATE}\n{CORRIDORS}", encoding="cp949")
    for games in (
        (game for game in (LATE, stackloop.Game(CORRIDORS))),
        pd.Series([LATE, CORRIDORS]),
        f"{LATE}\n{CORRIDORS}",
        str(tmp_path),
        tmp_path.glob("*.txt"),
    ):
        assert stackloop.batch(games, 17837, encoding="cp949")["end_turn"] == [1170, None]
    assert pd.DataFrame(stackloop.batch([])).shape == (0, 16)


def test_random_games_and_sweeps_are_the_commands(command):
    codes = command("gen -n 4..6 -k 4 --count 500 --seed 3 --codes").stdout.split()
    assert stackloop.random_games(500, seed=3, size=range(4, 7), pieces=4) == codes
    table = stackloop.sweep(500, seed=3, board=LATE, pieces=[4, 6])
    tally = pd.read_csv(
        io.StringIO(command(f"sweep --board {LATE} -k 4,6 --count 500 --seed 3").stdout)
    )
    for name in ("games", "ends", "loops"):
        assert table[name] == tally[tally.measure == name].total.tolist()
    assert table["longest_game_code"] == tally[tally.measure == "longest_game"].game.tolist()
    assert len(pl.DataFrame(table)) == len(pd.DataFrame(table)) == 4


def test_a_sweep_of_many_boards_is_the_commands(command, tmp_path):
    boards = [[[0, 1, 0], [1, 0, 1], [2, 0, 0]], [[0, 0, 0], [0, 2, 0], [0, 0, 1]]]
    for number, rows in enumerate(boards):
        (tmp_path / f"{number}.txt").write_text("\n".join(" ".join(map(str, r)) for r in rows))
    words = f"sweep --board {tmp_path} -k 4,5 --count 200 --seed 3"
    ends = pd.read_csv(io.StringIO(command(words).stdout)).query("measure == 'ends'")
    files = sorted(tmp_path.glob("*.txt"))
    for board in (boards, ["n3k1-3ai-11r", boards[1]], files, str(tmp_path)):
        table = stackloop.sweep(200, seed=3, board=board, pieces=[4, 5])
        assert table["ends"] == ends.total.tolist()
    assert table["source"] == ends.source.tolist()
    assert stackloop.sweep(200, seed=3, board=boards[0], pieces=[4, 5])["ends"] == table["ends"][:4]


def test_a_census_is_the_commands(command, tmp_path):
    rows = [[0, 1, 0], [1, 0, 1], [2, 0, 0]]
    (tmp_path / "board.txt").write_text("0 1 0\n1 0 1\n2 0 0\n", encoding="utf-16")
    known = json.loads(command("census -r 17837 --json n3k1-3ai-11r").stdout)
    for board in (rows, "n3k1-3ai-11r", tmp_path / "board.txt"):
        assert json.loads(json.dumps(stackloop.census(board, 17837))) == known


def test_the_backward_censuses_are_the_commands(command):
    for found, words in (
        (stackloop.census(LATE, 17780, endings_only=True), f"--endings-only {LATE}"),
        (stackloop.all_boards(2, 17780), "--all-boards --size 2"),
    ):
        known = json.loads(command(f"census -r 17780 --json {words}").stdout)
        assert known.items() <= json.loads(json.dumps(found)).items()
        assert max(found["end_turns"]) == found["longest_game"]


def test_a_hunt_is_the_commands(command):
    found = stackloop.hunt("end-turn=60", 17837, size=5, pieces=4, seed=1, steps=10**6)
    known = command("hunt -r 17837 -n 5 -k 4 --for end-turn=60 --seed 1 --steps 1e6").stdout
    assert (str(found.game), found.meets_goal, found.verdicts[0].end_turn) == (known, True, 60)


def test_bad_input_raises_the_commands_message(command):
    forged = stackloop.decide(LATE, 17837).certificate.replace("1170", "1171")
    for call, words, stdin in (
        (lambda: stackloop.decide(BROKEN, 17837), "prove", BROKEN),
        (lambda: stackloop.batch("nosuch.txt"), "batch nosuch.txt", ""),
        (lambda: stackloop.sweep(seed=1, size=15), "sweep -n 15", ""),
        (lambda: stackloop.census(CORRIDORS, 17780), "census -r 17780", CORRIDORS),
        (lambda: stackloop.hunt("longest", 17780, seed=1), "hunt --for longest", ""),
        (lambda: stackloop.verify(forged), "verify", forged),
    ):
        with pytest.raises(stackloop.Error) as raised:
            call()
        assert str(raised.value) in command(words, stdin).stderr
    with pytest.raises(stackloop.Error, match="game 2: line 2"):
        stackloop.batch([LATE, BROKEN])
    with pytest.raises(stackloop.Error, match="the rules are 17780"):
        stackloop.decide(LATE, 17)


def test_lists_are_checked_value_by_value():
    game = stackloop.Game(LATE)
    assert stackloop.Game(pd.DataFrame(game.board).to_numpy(), game.pieces) == game
    rows = [[0, 1], [2, 0]]
    for call, message in (
        (lambda: stackloop.Game(rows, [(1, 1, 1), (0, 1, 3)]), r"piece 2 is \(0, 1, 3\).*from 1"),
        (lambda: stackloop.Game(rows, [(1, 3, 1)]), "its column is not 1 to 2"),
        (lambda: stackloop.census([[0, 1], [0.5, 0]], 17837), "row 2, column 1 is 0.5"),
        (lambda: stackloop.census([[0, "#"], [0, 0]], 17837), "row 1 holds '#'"),
        (lambda: stackloop.census([[2, 1], *rows], 17837), "row 1 has length 2, not 3"),
    ):
        with pytest.raises(stackloop.Error, match=message):
            call()


def test_a_notebook_draws_every_cell_and_piece():
    drawing = ElementTree.fromstring(stackloop.Game(LATE)._repr_svg_())
    assert len(drawing.findall("{*}rect")) == 16
    assert [text.text for text in drawing.findall(".//{*}text")] == ["1→", "2→", "3←", "4↑"]


@pytest.mark.parametrize(
    "call",
    [
        lambda: stackloop.sweep(10**15, seed=1),
        lambda: stackloop.hunt("longest-game", 17837, seed=1, steps=10**15),
    ],
)
def test_ctrl_c_stops_a_long_call(call):
    # The timer is Python code, so it runs only if the call has let go of the GIL.
    threads = psutil.Process().num_threads
    before = threads()
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        call()
    for _ in range(600):
        if threads() <= before:
            return
        time.sleep(0.1)
    pytest.fail("the job's threads are still running")


def test_ctrl_c_stops_the_command():
    words = ["stackloop", "batch", "--random", "--count", "1e12", "--seed", "1"]
    with subprocess.Popen(words, stdout=subprocess.PIPE) as run:
        run.stdout.read(1000)
        run.send_signal(signal.SIGINT)
        run.communicate()
    assert run.returncode == -signal.SIGINT


def test_too_many_threads_are_refused():
    with pytest.raises(stackloop.Error, match="1024 at most"):
        stackloop.sweep(10, seed=1, threads=2**63)
