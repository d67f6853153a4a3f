"""“Since you left”: all that has happened since a player was last shown the table."""

import logging
from collections.abc import Sequence

from markupsafe import Markup

from games.actions import history
from games.actions.rebuild import BrokenLog
from games.models import Seat, Table
from games.pages.absence import Absence, Rank, sum_up
from games.pages.context import NOTHING, RenderContext
from games.pages.registry import GAME_PAGES
from games.rulesets.phrase import Phrase
from games.table import codec
from games.table.engine import How

logger = logging.getLogger(__name__)

REPLAYED_HOPS = 8
LONG_REPLAY = 30
"""For a stretch with headlines. It is enough for six players between two markets."""
HEADLINES_IN_VIEW = 3
NEWS_IN_VIEW = 5
"""The rest is folded."""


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
    if digest is None or seat is None or after >= until:
        return None
    try:
        engine = history.engine_at(table, len(seats), after)
        entries = [entry for _number, entry in history.entries(table, after, until)]
        with history.applying(f"an event after {after}"):
            return sum_up(digest, engine, after, entries, seat=seat, viewer=viewer)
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
        for hop in absence.hops[-(LONG_REPLAY if absence.headlines else REPLAYED_HOPS) :]
    ]
    return context.render(
        "since",
        absence=absence,
        hops=hops and codec.encode(hops),
        in_view=NEWS_IN_VIEW,
        headlines=absence.headlines and _headlines(absence, is_over=bool(context.view.winners)),
    )


def _headlines(absence: Absence, *, is_over: bool) -> list[Phrase]:
    """The final screen tells the result itself."""
    first = Rank.OWN_SEAT if is_over else Rank.RESULT
    urgent = [news.sentence for news in absence.news if first <= news.rank <= Rank.DEPARTURE]
    offers = [news.sentence for news in absence.news if news.rank is Rank.OWN_OFFER]
    return [*urgent, *absence.headlines, *offers][:HEADLINES_IN_VIEW]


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
