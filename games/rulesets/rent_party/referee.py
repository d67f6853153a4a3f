"""Plays a scenario on the real engine, with no table around it (docs/referee.md)."""

from codecs import BOM_UTF8
from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Any

import msgspec

from games.rulesets.base import Move, RuleViolation
from games.rulesets.chance import Chance
from games.rulesets.rent_party.flow import decide
from games.rulesets.rent_party.moves import MOVE_TYPES
from games.rulesets.rent_party.scenario import Impossible, Scenario, stage
from games.rulesets.rent_party.state import State
from games.rulesets.rent_party.view import position, view

_ANY_MOVE: Any = reduce(or_, MOVE_TYPES)
_MOVES: msgspec.json.Decoder[Move] = msgspec.json.Decoder(_ANY_MOVE)


class ScriptedDice(Chance):
    def __init__(self, rolls: Iterable[tuple[int, int]]) -> None:
        self._rolls = iter(rolls)

    def below(self, limit: int) -> int:
        raise Impossible("a scenario leaves nothing to chance")

    def dice(self) -> tuple[int, int]:
        if (roll := next(self._rolls, None)) is None:
            raise Impossible("too few dice")
        return roll


def answer(line: bytes) -> dict[str, Any]:
    """The final position and the refused moves, or an error."""
    if not line.strip():
        return {"error": "the line is blank"}
    try:
        scenario = msgspec.json.decode(line.removeprefix(BOM_UTF8), type=Scenario)
        state, dice = stage(scenario), ScriptedDice(scenario.dice)
        refused = [
            index for index, move in enumerate(scenario.moves) if not _play(state, move, dice)
        ]
    except (msgspec.DecodeError, UnicodeError, RecursionError, Impossible, RuleViolation) as error:
        return {"error": str(error)}
    return {**position(view(state, None)), "refused": refused}


def _play(state: State, described: dict[str, Any], dice: Chance) -> bool:
    seat = described.pop("seat", None)
    if type(seat) is not int:
        return False
    try:
        decide(state, seat, _MOVES.decode(msgspec.json.encode(described)), dice)
    except (msgspec.ValidationError, RuleViolation):
        return False
    return True
