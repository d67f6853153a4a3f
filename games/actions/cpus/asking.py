"""What a CPU knows at a table, and its answer when a player asks what it would take."""

import secrets
from collections.abc import Sequence
from typing import Any

from games.models import Seat
from games.rulesets.base import Move, Quote, Situation
from games.rulesets.cpu.levels import Level
from games.rulesets.cpu.seat import situation, stand_in_situation
from games.rulesets.phrase import phrase as _
from games.table import fair_trades
from games.table.engine import TableEngine


def situation_of(engine: TableEngine, cpu: Seat) -> Situation[Any]:
    """Its quirk is settled before its first move, so that a quote holds from the start."""
    seed, memory = secrets.randbits(63), {"quirk": cpu.pk} | cpu.memory
    if not cpu.is_cpu:
        return stand_in_situation(engine.ruleset, engine.game, cpu.number, seed, memory)
    level = Level(cpu.level)
    return situation(engine.ruleset, engine.game, cpu.number, cpu.token, level, seed, memory)


def quote(
    engine: TableEngine, seats: Sequence[Seat], asker: int | None, cpu: int, draft: Move
) -> Quote | None:
    """It changes nothing, so it needs no lock. It is too little work to send to the pool."""
    if asker is None or not seats[cpu].is_cpu:
        return None
    answer = engine.ruleset.quote(situation_of(engine, seats[cpu]), asker, draft)
    offer = answer and answer.offer
    if offer and engine.terms.fair_trades and not fair_trades.allows(engine, asker, offer):
        return Quote(None, _("I’d want more than this table lets you pay."))
    return answer
