"""Deciding one game, and checking a certificate."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from . import _native
from ._game import Game

Rules = Literal[17780, 17837]
Method = Literal["auto", "hash", "groups"]
MAX_TURNS = 10**9


class Deciding(NamedTuple):
    """The settings that the native module takes."""

    method: Method
    max_turns: int
    threads: int = 0


class Group(NamedTuple):
    """Pieces that, from the tail of a loop on, meet no others, and repeat with this period."""

    pieces: tuple[int, ...]
    period: int


@dataclass(frozen=True)
class Verdict:
    """A game's outcome and the proof of it. What does not apply is `None`."""

    game: Game
    rules: int
    outcome: Literal["ends", "loops", "undecided"] = "undecided"
    end_turn: int | None = None
    judge_answer: int | None = None
    tail: int | None = None
    period: int | None = None
    method: Literal["play", "hash", "groups"] | None = None
    proved_at: int | None = None
    groups: tuple[Group, ...] = ()
    certificate: str | None = field(default=None, repr=False)
    """One line of JSON, for `verify` and for `stackloop verify`."""


def certified(claims: Mapping[str, Any]) -> Verdict:
    """The verdict that a certificate states."""
    figures = {key: claims[key] for key in claims.keys() - {"version", "game", "groups"}}
    groups = (Group(tuple(group["pieces"]), group["period"]) for group in claims.get("groups", ()))
    line = json.dumps(claims, separators=(",", ":"))
    return Verdict(Game(claims["game"]), **figures, groups=tuple(groups), certificate=line)


def decide(
    game: Game | str, rules: Rules, *, method: Method = "auto", max_turns: int = MAX_TURNS
) -> Verdict:
    """The turn on which a game ends, however late, or the proof that it loops."""
    claims = json.loads(_native.decide(game, str(rules), Deciding(method, max_turns)))
    return certified(claims) if claims else Verdict(Game(game), int(rules))


def verify(certificate: str | Mapping[str, Any], *, max_turns: int = 50_000_000) -> Verdict:
    """Confirm every claim of a certificate, and give its verdict. A false one raises `Error`."""
    line = certificate if isinstance(certificate, str) else json.dumps(dict(certificate))
    _native.verify(line, max_turns)
    return certified(json.loads(line))
