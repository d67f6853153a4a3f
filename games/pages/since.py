"""“Since you left”: all that has happened since a player was last shown the table."""

import logging
from collections.abc import Sequence
from functools import partial

from markupsafe import Markup

from games.actions import history
from games.actions.rebuild import BrokenLog
from games.models import Seat, Table
from games.models.seat import former_names
from games.pages.absence import NEWS_IN_VIEW, Absence, sum_up
from games.pages.context import NOTHING, RenderContext
from games.pages.registry import GAME_PAGES
from games.rulesets.news import RESULT
from games.rulesets.phrase import Phrase
from games.table import codec
from games.table.engine import How
from games.table.facts import TableFact

logger = logging.getLogger(__name__)

HEADLINES = 3


def read(
    table: Table,
    seats: Sequence[Seat],
    seat: int | None,
    viewer: int | None,
    after: int,
    until: int,
) -> Absence | None:
    # The first move only sets the game up.
    digest, after = GAME_PAGES[table.game].digest, max(after, 1)
    if seat is not None:
        after = max(after, seats[seat].held_since)
    if digest is None or seat is None or after >= until:
        return None
    try:
        engine = history.engine_at(table, len(seats), after)
        entries = [entry for _number, entry in history.entries(table, after, until)]
        with history.applying(f"an event after {after}"):
            then = partial(former_names, seats)
            return sum_up(
                digest, engine, after, entries, seat=seat, viewer=viewer, former_names=then
            )
    except BrokenLog as error:  # The game can go on from its snapshot.
        logger.warning("Table %s cannot sum up an absence: %s.", table.pk, error)
        return None


def card(context: RenderContext) -> Markup:
    """It is rendered on arrival, and stays as it is while the game goes on."""
    table = context.table
    if table.is_shared:
        return NOTHING
    absence = context.read_absence(context.own.left_version, table.version)
    # A live page reconnects often, and nothing should cover its board without cause.
    if not absence or (table.is_live and not (absence.played or context.view.winners)):
        return NOTHING
    hops = [
        [hop.seat, hop.start, hop.end, hop.steps, context.say(hop.caption), hop.lingers]
        for hop in absence.hops
    ]
    headlines = _headlines(absence, context.view.viewer)
    return context.render(
        "since",
        absence=absence,
        hops=hops and codec.encode(hops),
        headlines=headlines,
        has_room=len(headlines) < HEADLINES,
    )


def _headlines(absence: Absence, seat: int | None) -> list[Phrase]:
    """One is the reader's own, if any is. Who won is left to the final screen."""
    news = [
        one for one in absence.news if one.weight < RESULT or isinstance(one.facts[-1], TableFact)
    ]
    told, own = news[:HEADLINES], [one for one in news if seat in one.seats]
    if own and own[0] not in told:
        told[-1] = own[0]
    return [one.sentence for one in told]


def sheet(context: RenderContext) -> Markup:
    """A card's link names its moves, so that the sheet says what the card said."""
    if context.view.viewer is None:
        return NOTHING
    numbers = range(1, context.table.version + 1)
    after = context.number("after", numbers) or _last_shown(context)
    absence = context.read_absence(after, context.number("until", numbers) or numbers[-1])
    return context.render("sheets/since", absence=absence, in_view=NEWS_IN_VIEW)


def _last_shown(context: RenderContext) -> int:
    """Nothing tells who is looking at a shared device, so there it is the seat's own last move."""
    if not context.table.is_shared:
        return context.own.left_version
    by_hand = context.view.viewer, How.HAND
    log = context.read_log(0, context.table.version)
    return next((number for number, move in log if (move.seat, move.how) == by_hand), 0)
