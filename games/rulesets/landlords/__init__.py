"""Landlords, the card game. `flow` is the way in to its rules."""

from games.rulesets.landlords.ruleset import Landlords

LANDLORDS = Landlords()
