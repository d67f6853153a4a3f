"""The games that a table can host."""

from games.rulesets.base import AnyRuleset
from games.rulesets.landlords import LANDLORDS
from games.rulesets.rent_party import RENT_PARTY

_GAMES: list[AnyRuleset] = [RENT_PARTY, LANDLORDS]
RULESETS = {ruleset.key: ruleset for ruleset in _GAMES}
DEFAULT_GAME = RENT_PARTY.key
