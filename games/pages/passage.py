"""A run of moves that the log tells in one line, such as a turn."""

from collections.abc import Hashable, Mapping

from django.utils.functional import cached_property
from markupsafe import Markup

from games.rulesets.base import AnyRuleset
from games.rulesets.news import ASIDE, News
from games.table import news
from games.table.view import Seen


class Passage:
    def __init__(self, ruleset: AnyRuleset, moves: dict[int, Seen]) -> None:
        self.ruleset, self.moves = ruleset, moves
        self.span = min(moves), max(moves)
        self.drawn: dict[Hashable, tuple[object, Markup]] = {}
        """Its line and its sentences, for each reader and language, with the seats they name."""

    @cached_property
    def news(self) -> list[News]:
        told = news.news_in_moves(self.ruleset, self.moves.values())
        return [one for one in told if one.weight > ASIDE]

    @cached_property
    def seats(self) -> set[int]:
        """Those who read it differently from the public."""
        return {seat for one in self.news for seat in one.seats}


def passages(
    ruleset: AnyRuleset, moves: Mapping[int, Seen], known: Mapping[tuple[int, int], Passage] = {}
) -> list[Passage]:
    """Newest first. One that is `known` by its span is used again."""
    return [
        known.get((numbers[0], numbers[-1]))
        or Passage(ruleset, {number: moves[number] for number in numbers})
        for numbers in reversed(news.passages(moves))
    ]
