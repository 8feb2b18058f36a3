"""Holds `stackloop verify` and the proved checker to the same answers, on true and forged lines."""

import json
import math
import os
import random
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Certificate = dict[str, Any]

STACKLOOP = os.environ["STACKLOOP"]
PROVED = "proofs/verify"
DIGITS = "0123456789abcdefghijklmnopq"
GAMES = 1000


def random_code(rng: random.Random) -> str:
    """Mostly a small board, where pieces meet, and often with stacks in any order."""
    size = rng.choice([1, 2, 3, 3, 4, 4, 4, 5, 5, 6, 7, 9, 12, 14])
    count = rng.randint(1, min(10, 3 * size * size, rng.choice([4, 10])))
    weights = [4, rng.choice([0, 1, 4]), rng.choice([0.3, 1, 3])]
    board = ""
    for _ in range(size):
        row = [*rng.choices(range(3), weights, k=size), 0, 0]
        board += "".join(
            DIGITS[9 * row[i] + 3 * row[i + 1] + row[i + 2]] for i in range(0, size, 3)
        )

    cells: list[str] = []
    while len(cells) < count:
        anywhere = DIGITS[rng.randint(1, size)] + DIGITS[rng.randint(1, size)]
        cell = rng.choice(cells) if cells and rng.random() < 0.2 else anywhere
        if cells.count(cell) < 3:
            cells.append(cell)
    free = {cell: rng.sample(range(cells.count(cell)), cells.count(cell)) for cell in cells}
    heights = "".join(str(free[cell].pop()) for cell in cells)
    pieces = "".join(cell + rng.choice("rlud") for cell in cells)
    return f"n{size}k{count}-{board}-{pieces}-{heights}"


def prove(codes: list[str]) -> list[Certificate]:
    """Two certificates for each game, under 17780 and then 17837."""
    command = [STACKLOOP, "prove", "--cert", "-"]
    lines = subprocess.check_output(command, input="\n".join(codes), text=True).splitlines()
    return [json.loads(line) for line in lines]


def ending(certificate: Certificate, turn: int) -> Certificate:
    """A claim that the game ends, with every other figure made to fit."""
    game = {key: certificate[key] for key in ("version", "rules", "game")}
    figures = {"end_turn": turn, "judge_answer": turn if turn <= 1000 else -1, "proved_at": turn}
    return game | figures | {"outcome": "ends", "method": "play"}


def loop(certificate: Certificate, tail: int, groups: list[Certificate]) -> Certificate:
    """A claim that the game loops, with every other figure made to fit."""
    periods = [group["period"] for group in groups]
    period, longest = math.lcm(*periods), max(periods, default=0)
    game = {key: certificate[key] for key in ("version", "rules", "game")}
    figures = {"tail": tail, "period": period, "judge_answer": -1, "proved_at": tail + longest}
    method = "hash" if period == longest else "groups"
    return game | figures | {"outcome": "loops", "method": method, "groups": groups}


def false_claims(true: Certificate) -> Iterator[Certificate]:
    for key in ("end_turn", "tail", "period", "proved_at", "judge_answer", "version"):
        if key in true:
            yield from (true | {key: true[key] + change} for change in (-1, 1, 2**64))
    yield true | {"method": "groups" if true["method"] == "hash" else "hash"}
    yield true | {"note": 1}
    yield {key: value for key, value in true.items() if key != "proved_at"}
    if true["outcome"] == "ends":
        turn = true["end_turn"]
        yield from (ending(true, turn + change) for change in (-1, 1))
        everyone = list(range(1, len(true["game"].split("-")[2]) // 3 + 1))
        for tail in (turn - 1, turn, turn + 1):
            yield loop(true, tail, [{"pieces": everyone, "period": 2}])
        return
    tail, (first, *others) = true["tail"], true["groups"]
    yield ending(true, true["proved_at"])
    yield from (loop(true, tail + change, true["groups"]) for change in (-1, 1))
    for period in (0, first["period"] + 1, first["period"] * 2):
        yield loop(true, tail, [first | {"period": period}, *others])
    for groups in (others, [first, first, *others], [first, first | {"pieces": []}, *others]):
        yield loop(true, tail, groups)


def doubtful_claims(true: Certificate, rng: random.Random) -> Iterator[Certificate]:
    """Claims that may be true or false: about another game, or with other groups."""
    yield true | {"rules": 17780 + 17837 - true["rules"]}
    code = true["game"]
    for at in (rng.randrange(len(code)), rng.randrange(len(code)), len(code) - 1):
        yield true | {"game": code[:at] + rng.choice("0123" + DIGITS + "rluR-") + code[at + 1 :]}
    count = len(code.split("-")[2]) // 3
    heights = "".join(rng.choices("0123", [9, 3, 1, 0.3], k=count))
    yield true | {"game": "-".join([*code.split("-")[:3], heights])}
    if len(true.get("groups", [])) >= 2:
        a, b, *others = rng.sample(true["groups"], len(true["groups"]))
        joined = {"pieces": a["pieces"] + b["pieces"], "period": math.lcm(a["period"], b["period"])}
        yield loop(true, true["tail"], [joined, *others])


def claims_that_no_pieces_meet(certificates: list[Certificate]) -> Iterator[Certificate]:
    """A piece alone always loops, so these can be wrong about little but the meetings."""
    lone_codes, counts = [], []
    for true in certificates:
        head, board, pieces, *_ = true["game"].split("-")
        starts = re.findall("...", pieces)
        lone_codes += [f"{head.split('k')[0]}k1-{board}-{start}" for start in starts]
        counts.append(len(starts))
    lone = iter(prove(lone_codes)[::2])
    for true, count in zip(certificates, counts, strict=True):
        each = [next(lone) for _ in range(count)]
        groups = [{"pieces": [n], "period": its["period"]} for n, its in enumerate(each, 1)]
        yield loop(true, max(its["tail"] for its in each), groups)


def agreed_valid(path: Path, lines: list[str], reasons: set[str]) -> int:
    """How many lines both checkers accept. Notes the proved one's reasons for refusing the rest."""
    path.write_text("".join(line + "\n" for line in lines))
    rust, proved = (
        subprocess.run([*command, str(path)], check=False, capture_output=True, text=True)
        for command in ([STACKLOOP, "verify"], [PROVED])
    )
    differences = set(rust.stdout.splitlines()) ^ set(proved.stdout.splitlines())
    for verdict in sorted(differences)[:5]:
        who = "Rust" if verdict in rust.stdout else "proved"
        print(f"only the {who} checker accepts", lines[int(verdict.split(":")[1]) - 1])
    if differences:
        sys.exit(f"the checkers differ on {len(differences)} lines of {path.name}")

    valid = len(proved.stdout.splitlines())
    named = re.findall(rf"^{re.escape(str(path))}:\d+: (.*)", proved.stderr, re.MULTILINE)
    if valid + len(named) != len(lines) or (proved.returncode == 0) != (valid == len(lines)):
        sys.exit(f"the proved checker left lines of {path.name} out, or had the wrong exit status")
    reasons.update(named)
    print(f"{path.name}: both accept {valid} of {len(lines)}")
    return valid


def main(scratch: Path) -> None:
    rng = random.Random(1)
    true = prove([random_code(rng) for _ in range(GAMES)])
    short = [certificate for certificate in true if certificate["proved_at"] <= 2000]
    false = [claim for certificate in short for claim in false_claims(certificate)]
    doubtful = [claim for certificate in short for claim in doubtful_claims(certificate, rng)]
    doubtful += claims_that_no_pieces_meet(true)
    sample = json.dumps(true[0])
    broken = [sample[:end] for end in range(2, len(sample))]
    broken += [sample + sample, sample.replace("{", '{"rules": 17780, ', 1)]

    reasons: set[str] = set()
    if agreed_valid(scratch / "true", [*map(json.dumps, true)], reasons) != 2 * GAMES:
        sys.exit("a true certificate was refused")
    if agreed_valid(scratch / "false", [*map(json.dumps, false), *broken], reasons) != 0:
        sys.exit("a false certificate was accepted")
    agreed_valid(scratch / "doubtful", [*map(json.dumps, doubtful)], reasons)

    for reason in re.findall(r'(?:otherwise|Refused) "(.*)"', Path("proofs/Checker.v").read_text()):
        if f"refused: {reason}" not in reasons:
            sys.exit(f"no forgery was refused because {reason}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
