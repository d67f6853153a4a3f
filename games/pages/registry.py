"""Each game's part of the table's page, by its ruleset's key."""

from games.pages.base import GamePage
from games.pages.landlords import LANDLORDS_PAGE
from games.pages.rent_party import RENT_PARTY_PAGE
from games.rulesets.landlords import LANDLORDS
from games.rulesets.rent_party import RENT_PARTY

GAME_PAGES: dict[str, GamePage] = {RENT_PARTY.key: RENT_PARTY_PAGE, LANDLORDS.key: LANDLORDS_PAGE}
