"""Ratings, by openskill's Plackett-Luce model, which takes any number of players and ties."""

from collections.abc import Mapping
from typing import NamedTuple

from openskill.models import PlackettLuce

FIRST_RATING = 1000
_SCALE = 20
_MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """A cautious estimate, so that one lucky game does not top the list."""
        return round(_MODEL.rating(*self).ordinal(alpha=_SCALE, target=FIRST_RATING))


def after_game(skills: Mapping[int, Skill], places: Mapping[int, int]) -> dict[int, Skill]:
    """The new skill of each player in `places`. It takes two to have a rated game."""
    if len(places) < 2:
        return {}
    players = sorted(places)
    teams = [[_MODEL.rating(*skills[player])] for player in players]
    rated = _MODEL.rate(teams, ranks=[places[player] for player in players])
    return {player: Skill(new.mu, new.sigma) for player, [new] in zip(players, rated, strict=True)}
