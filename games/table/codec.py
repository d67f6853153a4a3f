"""Moves, facts and snapshots as JSON."""

import operator
from collections.abc import Iterable
from functools import cache, reduce
from typing import Any

import msgspec

from games.rulesets.base import AnyRuleset, Fact, Forfeit, Move, RuleViolation
from games.rulesets.phrase import phrase as _
from games.table.facts import TABLE_FACTS
from games.table.moves import TABLE_MOVES
from games.table.state import TableState

FORMAT = 1
"""Stored with each event, and raised when a stored fact has to be read differently."""


def any_of(types: Iterable[type]) -> Any:
    return reduce(operator.or_, dict.fromkeys(types))


def move_type(ruleset: AnyRuleset) -> Any:
    return any_of([*ruleset.move_types, Forfeit, *TABLE_MOVES])


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


@cache
def _move_decoder(ruleset: AnyRuleset) -> msgspec.json.Decoder[Move]:
    return msgspec.json.Decoder(move_type(ruleset))


@cache
def _facts_decoder(ruleset: AnyRuleset) -> msgspec.json.Decoder[list[Fact]]:
    fact_type = any_of([*ruleset.fact_types, *TABLE_FACTS])
    return msgspec.json.Decoder(list[fact_type])  # type: ignore[valid-type]


@cache
def _snapshot_decoder(ruleset: AnyRuleset) -> msgspec.json.Decoder[tuple[TableState, Any]]:
    return msgspec.json.Decoder(tuple[TableState, ruleset.state_type])  # type: ignore[name-defined]


def decode_move(ruleset: AnyRuleset, text: str | bytes) -> Move:
    try:
        return _move_decoder(ruleset).decode(text)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        reason = _("That is not a move of this game: {problem}", problem=str(error)[:200])
        raise RuleViolation(reason, "invalid") from error


def decode_facts(ruleset: AnyRuleset, text: str) -> list[Fact]:
    return _facts_decoder(ruleset).decode(text)


def decode_snapshot(ruleset: AnyRuleset, text: str) -> tuple[TableState, Any]:
    return _snapshot_decoder(ruleset).decode(text)
