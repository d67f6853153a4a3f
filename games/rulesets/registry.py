"""The games that a table can host."""

from games.rulesets.base import AnyRuleset
from games.rulesets.landlords import LANDLORDS
from games.rulesets.rent_party import RENT_PARTY

RULESETS: dict[str, AnyRuleset] = {ruleset.key: ruleset for ruleset in [RENT_PARTY, LANDLORDS]}
DEFAULT_GAME = RENT_PARTY.key
