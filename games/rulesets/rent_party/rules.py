"""House rules and presets."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct, structs

from games.rulesets.base import Preset, RuleOption, RuleViolation
from games.rulesets.options import chosen
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party.board import CITY_TAX, SPACES, START_BONUS

SEAT_COUNTS = range(2, 7)
QUICK_ROUNDS = 20
PARTY_ROUNDS = 15


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    piggy_bank: bool = False
    start_bonus: bool = False
    turn_only_trading: bool = False
    round_limit: int | None = None
    minute_limit: int | None = None
    no_auctions: bool = False
    starting_bucks: int = 1500
    salary: int = 200
    city_tax_choice: bool = False
    sealed_bids: bool = False
    quick_deal: bool = False
    market_days: bool = False
    tabs: bool = False


OPTIONS = (
    RuleOption(
        "piggy_bank",
        _("Piggy bank"),
        _("Taxes, fees and card bills go into a pot. Land on Town Square to win it."),
    ),
    RuleOption(
        "start_bonus",
        _("Start bonus"),
        _("Landing exactly on Start pays {bonus} more.", bonus=START_BONUS),
    ),
    RuleOption(
        "turn_only_trading",
        _("Trade only on your turn"),
        _("Make offers on your own turn, and accept one on your turn or its sender’s."),
    ),
    RuleOption(
        "round_limit",
        _("Round limit"),
        _("The richest player wins after this many turns each."),
        (1, 1000),
        "rounds",
    ),
    RuleOption(
        "minute_limit",
        _("Time limit"),
        _("When time is up, the round is finished and the richest player wins."),
        (1, 365 * 24 * 60),
        "minutes",
    ),
    RuleOption(
        "no_auctions",
        _("No auctions"),
        _("A deed that you don’t buy stays unsold. Deeds left behind are still auctioned."),
    ),
    RuleOption(
        "starting_bucks",
        _("Starting bucks"),
        _("The money that each player begins with."),
        (100, 10_000),
        "bucks",
    ),
    RuleOption(
        "salary",
        _("Salary"),
        _("What you collect each time that you pass Start."),
        (0, 1000),
        "bucks",
    ),
    RuleOption(
        "city_tax_choice",
        _("City tax choice"),
        _(
            "Pay {tax} or a tenth of all that you own, without seeing that total first.",
            tax=SPACES[CITY_TAX].amount,
        ),
    ),
    RuleOption(
        "sealed_bids",
        _("Sealed bids"),
        _("Everyone makes one secret bid, and the highest wins."),
        matters="live",
    ),
    RuleOption(
        "quick_deal", _("Two free deeds"), _("Each player is dealt two properties to start with.")
    ),
    RuleOption(
        "market_days",
        _("Market days"),
        _("Every third round, two whole color sets are sold by secret bid. Owners must sell."),
    ),
    RuleOption(
        "tabs",
        _("Tabs"),
        _("Nobody is knocked out: the bank lends you the money. Needs a round or time limit."),
    ),
)

PRESETS = {
    "official": Preset(_("Official"), _("No house rules. The last player left wins."), {}),
    "classic_family": Preset(
        _("Classic family"),
        _("A piggy bank on Town Square, a bonus on Start, and trades at any time."),
        {"piggy_bank": True, "start_bonus": True},
    ),
    "quick": Preset(
        _("Quick"),
        _(
            "Start with two properties each. The richest after {rounds} rounds wins.",
            rounds=QUICK_ROUNDS,
        ),
        {"quick_deal": True, "round_limit": QUICK_ROUNDS},
    ),
    "tournament": Preset(
        _("Tournament"),
        _("Official rules. Clocks run all night, and you make every move yourself."),
        {},
        strict=True,
    ),
    "party": Preset(
        _("Party"),
        _(
            "Bid for whole sets on market days, and nobody is knocked out. "
            "The richest player after {rounds} rounds wins.",
            rounds=PARTY_ROUNDS,
        ),
        {
            "quick_deal": True,
            "starting_bucks": 1000,
            "salary": 400,
            "round_limit": PARTY_ROUNDS,
            "market_days": True,
            "tabs": True,
        },
        starting_plan="full_orders",
        keeps_seats=True,
        # Fewer players buy more land each, and it only repays its price if they can build on it.
        for_seats={2: {"starting_bucks": 7000}, 3: {"starting_bucks": 5000}},
    ),
}


def choose_rules(preset: str, changes: Mapping[str, Any], over_days: bool) -> Rules:
    rules = chosen(Rules(), PRESETS, OPTIONS, preset, changes)
    if rules.tabs and rules.round_limit is None and rules.minute_limit is None:
        raise RuleViolation(
            _("With tabs nobody is knocked out, so the game needs a round limit or a time limit.")
        )
    return structs.replace(rules, sealed_bids=True) if over_days else rules
