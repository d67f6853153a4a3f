"""How long a game of Landlords takes."""

from games.pages.base import Pace
from games.rulesets.landlords.rules import Rules
from games.rulesets.landlords.view import View
from games.rulesets.orders import BY_HAND

WINDOWS = 4
"""A window waits for its slowest player, which takes about as long as two turns."""
TURNS_EACH = 3.9
"""In turn order: a draw turn, a say on the policy, and any bids or further lobbying."""


def _turns_a_round(rules: Rules, players: int) -> float:
    return TURNS_EACH * players if rules.turn_order else WINDOWS


def _rounds_played(game: View) -> float:
    drawn = len(game.drawn) / len(game.out) if game.phase == "draw" else 1
    return game.round - 1 + drawn / 2


# From the medians of benchmarks.landlords: a round in windows takes a day.
PACE = Pace(
    days_a_turn={BY_HAND: 1 / WINDOWS},
    usual_rounds=7,
    round_limit=lambda rules: None,
    minute_limit=lambda rules: None,
    rounds_played=_rounds_played,
    turns_a_round=_turns_a_round,
)
