"""The game's figures, its presets and its one house rule."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from games.rulesets.base import Preset, RuleOption
from games.rulesets.options import chosen
from games.rulesets.phrase import phrase as _

SEAT_COUNTS = range(2, 7)
STARTING_RENT, STARTING_PROPERTIES = 10, 2
PRICE = 10
CARDS_A_TURN = 3
SET_ASIDE = 3
POLICY_SLOTS = 3
TAX_PLACES = range(6, 9)
TAX_VOTES = 2
"""How often the Land Tax can be defeated."""
LAST_ROUND = TAX_PLACES[-1] + TAX_VOTES
ONE_VISIT_STRETCH = 1.25
"""A round can open just after someone's daily visit, and tomorrow's may be a little later."""


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    turn_order: bool = False
    one_visit: bool = False
    """The market and the council share one window, so nobody waits between them."""


OPTIONS = (
    RuleOption(
        "turn_order",
        _("Strict turn order"),
        _("Draw, bid and lobby one at a time, as live games always do. Over days it takes weeks."),
        matters="days",
    ),
)

PRESETS = {
    "official": Preset(
        _("Standard"),
        _("Everyone buys, and then everyone votes. It takes two visits a round."),
        {},
    ),
    "quick": Preset(
        _("Quick"),
        _("Buy and vote in one visit a round, which gets a quarter more time than a turn."),
        {"one_visit": True},
        keeps_seats=True,
        days_only=True,
    ),
}


def choose_rules(preset: str, changes: Mapping[str, Any], over_days: bool) -> Rules:
    rules = chosen(Rules(), PRESETS, OPTIONS, preset, changes)
    return Rules(turn_order=True) if rules.turn_order or not over_days else rules
