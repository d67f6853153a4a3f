"""Changes of lead that are worth telling."""

from collections.abc import Sequence
from typing import Any

from games.rulesets.base import AnyRuleset, Fact
from games.table.facts import LeadTaken


def leader(scores: Sequence[int], still_in: Sequence[int]) -> int | None:
    """None while the lead is shared."""
    best = max([scores[seat] for seat in still_in])
    leaders = [seat for seat in still_in if scores[seat] == best]
    return leaders[0] if len(leaders) == 1 else None


def change_of_lead(
    ruleset: AnyRuleset, game: Any, before: Sequence[int], now: Sequence[int], facts: Sequence[Fact]
) -> LeadTaken | None:
    """Only one that would not have happened without what the players won from each other."""
    if (
        before == now
        or ruleset.winners(game)
        or not (swings := ruleset.reporter.swings(game, facts))
    ):
        return None
    still_in = ruleset.still_in(game)
    former, new = leader(before, still_in), leader(now, still_in)
    otherwise = leader([score - swings.get(seat, 0) for seat, score in enumerate(now)], still_in)
    if former is None or new is None or new in (former, otherwise):
        return None
    return LeadTaken(new, former)
