"""What the games' offer sheets share: saying what has changed under someone's eyes."""

from collections.abc import Collection, Iterable, Mapping
from typing import Generic, NamedTuple, Protocol, TypeVar

from django.http import QueryDict
from django.utils.translation import gettext as _
from markupsafe import Markup

from games.pages.context import NOTHING, RenderContext
from games.rulesets.base import Move
from games.rulesets.phrase import Phrase
from games.table import fair_trades

Item = TypeVar("Item")


class Changes(NamedTuple, Generic[Item]):
    seen: str
    """For the form's `seen` field, which brings back how each thing stood when it was chosen."""
    before: dict[Item, str]
    """The chosen things that have changed since, and how they stood."""


def changes(query: QueryDict, now: Mapping[Item, int], chosen: Collection[Item]) -> Changes[Item]:
    """`now` has a figure for everything that can be traded, always in the same order."""
    seen = dict(zip(now, query.get("seen", "").split("."), strict=False))
    before = {
        item: was
        for item, was in seen.items()
        if item in chosen and was.isdecimal() and was != str(now[item])
    }
    return Changes(".".join(before.get(item, str(figure)) for item, figure in now.items()), before)


def listed(query: QueryDict, field: str) -> list[str]:
    """The choices that a draft has shown. Each keeps its row, so that no other moves."""
    rows = (row.partition(":") for row in query.get("listed", "").split())
    return [value for name, _colon, value in rows if name == field]


def as_listed(choices: Mapping[str, Iterable[object]]) -> str:
    """For the form's `listed` field, from each field's choices."""
    return " ".join(f"{name}:{value}" for name, values in choices.items() for value in values)


def is_being_reviewed(context: RenderContext) -> bool:
    """Such an offer passed once, so it stays in place and says what has gone wrong since."""
    return "reviewed" in context.request.query


def replacing(context: RenderContext, partner: int) -> list[str]:
    """Two players have one offer between them at most, and the other may just have made it."""
    if any((it.by, it.to) == (partner, context.view.viewer) for it in context.view.proposals):
        return [_("Sending this replaces %(name)s’s open offer.") % {"name": context.name(partner)}]
    return []


def why_lopsided(context: RenderContext, by: int, offer: Move) -> Phrase | None:
    """Why this table would refuse an offer that the game's own rules allow."""
    table, view = context.table, context.view
    if not table.terms.fair_trades:
        return None
    cpus = [seat.number for seat in context.seats if seat.is_cpu]
    sides = table.ruleset.weigh_trade(view.game, by, offer)
    return fair_trades.why_lopsided(sides, view.trades, cpus)


def without_partner(context: RenderContext) -> Markup:
    """In place of a draft to someone who has left the game."""
    view = context.view
    seat = context.number("to", range(len(context.seats)))
    if seat is None or seat in view.still_in or view.viewer not in view.still_in or view.winners:
        return NOTHING
    return context.render("sheets/no_partner", seat=seat)


class _Ending(Protocol):
    @property
    def id(self) -> int: ...
    @property
    def by(self) -> int: ...
    @property
    def to(self) -> int: ...


def ended(context: RenderContext, *endings: type[_Ending]) -> Markup:
    """In place of an offer that is not open. `endings` are the game's facts that close one."""
    view = context.view
    number = context.number("id", range(1, context.table.version + 1))
    if number is None or view.viewer is None or any(it.id == number for it in view.proposals):
        return NOTHING
    facts = (fact for seen in context.recent.values() for fact in seen.facts)
    ending = next((it for it in facts if isinstance(it, endings) and it.id == number), None)
    if ending and view.viewer not in (ending.by, ending.to):
        return NOTHING
    parties = {ending.by, ending.to} if ending else {view.viewer}
    return context.render(
        "sheets/ended_offer",
        ending=ending,
        outcome=getattr(ending, "outcome", "accepted") if ending else None,
        open_offers=[it for it in view.proposals if parties <= {it.by, it.to}],
    )
