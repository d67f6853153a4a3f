"""Rent Party, the board game. `flow` is the way in to its rules."""

from games.rulesets.rent_party.ruleset import RentParty

RENT_PARTY = RentParty()
