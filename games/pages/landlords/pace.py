"""How long a game of Landlords takes."""

from games.pages.base import Pace
from games.rulesets.landlords.rules import Rules
from games.rulesets.landlords.state import still_in
from games.rulesets.landlords.view import View
from games.rulesets.orders import BY_HAND

DAYS_A_TURN = 0.25
TURNS_A_WINDOW = 2
"""A window waits for its slowest player, which takes about as long as two turns."""
TURNS_EACH = 3.9
"""In turn order: a draw turn, a say on the policy, and any bids or further lobbying."""


def _turns_a_round(rules: Rules, players: int) -> float:
    if rules.turn_order:
        return TURNS_EACH * players
    return TURNS_A_WINDOW * (1 if rules.one_visit else 2)


def _rounds_played(game: View) -> float:
    drawn = len(game.drawn) / len(still_in(game))
    return game.round - 1 + min(drawn, 1) * (1 if game.rules.one_visit else 0.5)


# From the medians of benchmarks.landlords and benchmarks.pace: a window takes half a day.
PACE = Pace(
    days_a_turn={BY_HAND: DAYS_A_TURN},
    usual_rounds=7,
    round_limit=lambda rules: None,
    minute_limit=lambda rules: None,
    rounds_played=_rounds_played,
    turns_a_round=_turns_a_round,
)
