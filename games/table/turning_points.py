"""The few moves on which a whole game turned."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from games.rulesets.base import AnyRuleset, Fact
from games.rulesets.news import MAJOR, News, TurningPoint
from games.rulesets.phrase import Who
from games.rulesets.phrase import phrase as _
from games.table import news
from games.table.facts import LeadTaken
from games.table.view import Seen

MOST = 5
LASTING_LEAD = 6 * MAJOR
PASSING_LEAD = MAJOR


class Found(NamedTuple):
    move: int
    point: TurningPoint
    fact: Fact
    """What it is chiefly about."""


def turning_points(
    ruleset: AnyRuleset, moves: Mapping[int, Seen], leaders: Mapping[int, int | None]
) -> list[Found]:
    """In order, and one to a move. `leaders` is who led as each round ended, by its last move."""
    found = [
        _as_one(points) for number in moves if (points := [*_in(ruleset, moves, leaders, number)])
    ]
    best = news.rank(found, lambda one: one.point.weight, lambda one: type(one.fact))
    stories = [one.point.story for one in best]
    best = [
        one
        for place, one in enumerate(best)
        if one.point.needs_title or one.point.story not in stories[:place]
    ]
    return sorted(best[:MOST], key=lambda one: one.move)


def _in(
    ruleset: AnyRuleset, moves: Mapping[int, Seen], leaders: Mapping[int, int | None], number: int
) -> Iterator[Found]:
    def later() -> Iterator[Fact]:
        return chain.from_iterable(move.facts for at, move in moves.items() if at > number)

    happened = news.news_in(ruleset, moves[number].facts)
    for one in happened:
        if isinstance(lead := one.facts[-1], LeadTaken):
            held = {seat for at, seat in leaders.items() if at >= number} == {lead.seat}
            is_last = not any(isinstance(fact, LeadTaken) for fact in later())
            causes = [other for other in happened if other is not one]
            yield Found(number, _lead(lead.seat, causes, for_good=held and is_last), lead)
        elif point := ruleset.reporter.turning_point(one, later()):
            yield Found(number, point, one.facts[-1])


def _lead(seat: int, causes: Sequence[News], *, for_good: bool) -> TurningPoint:
    story = tuple(one.sentence for one in news.ranked(causes, None)[:1])
    if for_good:
        title = _("{name} takes the lead for good", name=Who(seat))
        return TurningPoint(LASTING_LEAD, title.to(seat, _("You take the lead for good")), story)
    title = _("{name} takes the lead", name=Who(seat))
    return TurningPoint(PASSING_LEAD, title.to(seat, _("You take the lead")), story)


def _as_one(points: Sequence[Found]) -> Found:
    """The weightiest gives the title. A deal that made a set has the story of both."""
    best = max(points, key=lambda one: one.point.weight)
    story = list(best.point.story)
    for other in reversed(points):
        if not other.point.needs_title:
            story[:0] = [sentence for sentence in other.point.story if sentence not in story]
    return best._replace(point=replace(best.point, story=tuple(story)))
