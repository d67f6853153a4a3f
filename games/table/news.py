"""What mattered, in any game. The log, “Since you left”, nudges, Your games and the recap ask here.

A game's `Reporter` weighs its own facts, and `weights.py` the table's. Facts come from `view.seen`,
so no secret can reach the news.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from games.rulesets.base import AnyRuleset, Fact
from games.rulesets.news import ASIDE, MAJOR, ROUTINE, URGENT, News
from games.rulesets.phrase import FormerNames, with_names
from games.table import weights
from games.table.facts import LeadTaken, TableFact
from games.table.view import Seen

T = TypeVar("T")

LINE_SENTENCES = 3
"""A line has more only if more than that many things were major."""


def news_in(ruleset: AnyRuleset, facts: Sequence[Fact]) -> list[News]:
    """In order. The table's facts go after the game's, unless they come before all of those."""
    opening: list[News] = []
    closing: list[News] = []
    played: list[Fact] = []
    for fact in facts:
        if not isinstance(fact, TableFact):
            played.append(fact)
        else:
            (closing if played else opening).append(weights.weigh(fact))
    return [*opening, *ruleset.reporter.news(played), *closing]


def news_in_moves(ruleset: AnyRuleset, moves: Iterable[Seen]) -> list[News]:
    return news_in(ruleset, [fact for move in moves for fact in move.facts])


def passages(moves: Mapping[int, Seen]) -> list[list[int]]:
    """The numbers of the moves, oldest first, in runs that each make one line of the log."""
    found: list[list[int]] = [[]]
    for number in sorted(moves):
        starts, ends = moves[number].breaks
        if starts:
            found.append([])
        found[-1].append(number)
        if ends:
            found.append([])
    return list(filter(None, found))


def news_through(
    ruleset: AnyRuleset, moves: Mapping[int, Seen], former_names: FormerNames = lambda move: {}
) -> list[News]:
    """For a stretch of any length, in order."""
    return [
        replace(one, sentence=with_names(one.sentence, former_names(numbers[0])))
        for numbers in passages(moves)
        for one in news_in_moves(ruleset, map(moves.__getitem__, numbers))
    ]


def line(news: Sequence[News], reader: int | None, most: int = LINE_SENTENCES) -> list[News]:
    """What one line says of a passage: what was major, and then the best of the rest."""
    told = [one for one in news if one.weight > ASIDE]
    major: list[News] = []
    rest: list[News] = []
    for one in told:
        if (weight := one.weight_for(reader)) >= ROUTINE:
            (major if weight >= MAJOR else rest).append(one)
    if not (major or rest):
        return told[-1:]
    if len(rest) > (room := max(0, most - len(major))):
        best = ranked(rest, reader)[:room]
        rest = [one for one in rest if one in best]
    # A change of lead makes no sense before its cause.
    leads = [one for one in major if isinstance(one.facts[-1], LeadTaken)]
    return [*rest, *major] if leads == major else [*major, *rest]


def ranked(news: Iterable[News], reader: int | None) -> list[News]:
    return rank(news, lambda one: one.weight_for(reader), lambda one: type(one.facts[-1]))


def rank(things: Iterable[T], weight: Callable[[T], int], kind: Callable[[T], object]) -> list[T]:
    """The heaviest first. For variety, each counts for less the more of its kind are ahead."""
    ahead: Counter[object] = Counter()

    def discounted(thing: T) -> float:
        ahead[kind(thing)] += 1
        return weight(thing) if weight(thing) >= URGENT else weight(thing) / ahead[kind(thing)]

    return sorted(sorted(things, key=weight, reverse=True), key=discounted, reverse=True)


def without_lost_leads(news: Sequence[News], leader: int | None) -> list[News]:
    """Only the last change of lead is still news, and only while that seat leads."""
    leads = [fact for one in news if isinstance(fact := one.facts[-1], LeadTaken)]
    standing = leads[-1] if leads and leads[-1].seat == leader else None
    return [
        one for one in news if not isinstance(one.facts[-1], LeadTaken) or one.facts[-1] is standing
    ]
