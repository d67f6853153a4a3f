"""Why a CPU offers, refuses or counters a trade."""

from collections.abc import Mapping

from games.rulesets.phrase import Phrase, Value
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party.board import SPACES

REASONS = {
    "both_sets": _("We’d each get a whole color set."),
    "want_deed": _("I have plans for {deed}."),
    "your_set": _("{deed} would complete your color set, and I’d be paying the rent."),
    "my_set": _("I need {deed} for a color set of my own."),
    "mortgaged": _("{deed} is mortgaged, and I’d have to pay to lift it."),
    "too_little": _("I’d be giving more than I get."),
    "short_of_cash": _("That would leave me too short of cash."),
    "cannot": _("The rules don’t allow that trade right now."),
}


def explain(reason: str, values: Mapping[str, int]) -> Phrase:
    named: dict[str, Value] = {key: SPACES[space].name for key, space in values.items()}
    return Phrase(REASONS[reason].template, named)
