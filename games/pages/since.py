"""“Since you left”: what happened between a player's last look, or last move, and now."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from django.utils import timezone
from markupsafe import Markup

from games.pages.base import Digest
from games.pages.context import NOTHING, RenderContext
from games.pages.registry import GAME_PAGES
from games.table import codec
from games.table.engine import How
from games.table.facts import undone_after
from games.table.terms import timetable
from games.table.view import Seen

MOST_MOVES = 400
"""More than six players make before one who stays away runs out of orders and strikes."""
REPLAYED_HOPS = 8
LISTED = 30


@dataclass(frozen=True)
class Absence:
    after: int
    """The last move that the player saw."""
    digest: Digest
    played: list[tuple[str, str]]
    """What was played for them, and why."""
    is_cut_short: bool


def card(context: RenderContext) -> Markup | None:
    """None leaves the card as it is, so that the log is read on arrival and not on every move."""
    table, me = context.table, context.view.viewer
    if me is None or table.is_live or table.is_local:
        return None
    if context.own.seen_version != table.version:
        return None
    absence = _absence(context, arriving=True)
    if absence is None:
        return NOTHING
    hops = [
        [hop.seat, hop.start, hop.end, hop.steps, context.say(hop.caption)]
        for hop in absence.digest.hops[-REPLAYED_HOPS:]
    ]
    return context.render("since", absence=absence, hops=hops and codec.encode(hops))


def sheet(context: RenderContext) -> Markup:
    if context.view.viewer is None:
        return NOTHING
    return context.render("sheets/since", absence=_absence(context, arriving=False), listed=LISTED)


def _absence(context: RenderContext, *, arriving: bool) -> Absence | None:
    table, me, digest = context.table, context.view.viewer, GAME_PAGES[context.table.game].digest
    if me is None or digest is None or me not in context.view.still_in or context.view.winners:
        return None
    # The first move only sets the game up.
    left = max(context.own.left_version, 1)
    oldest = max(left, table.version - MOST_MOVES)
    moves: list[Seen] = []
    own_move, after, counts_until = None, table.version, table.version
    for number, move in _moves_back_to(context, oldest):
        if (move.seat, move.how) == (me, How.HAND):
            own_move = move
            break
        after = number - 1
        if number <= counts_until:
            moves.insert(0, move)
            counts_until = undone_after(move.facts) or counts_until
    visit = timetable(table.terms).orders.visit
    if arriving and own_move and timezone.now() - own_move.at < visit:
        return None
    told = digest(context, me, [fact for move in moves for fact in move.facts])
    played = _played_for(context, me, moves)
    if not (told.lines or told.hops or played):
        return None
    return Absence(after, told, played, oldest > left and not own_move)


def _moves_back_to(context: RenderContext, oldest: int) -> Iterator[tuple[int, Seen]]:
    """Newest first. The recent ones are at hand, and usually go back far enough."""
    yield from ((number, move) for number, move in context.recent.items() if number > oldest)
    if (unread := min(context.recent) - 1) > oldest:
        yield from context.read_log(oldest, unread)


def _played_for(context: RenderContext, me: int, moves: list[Seen]) -> list[tuple[str, str]]:
    def why(move: Seen) -> str:
        return context.say(move.order) if move.order else ""

    mine = [move for move in moves if move.seat == me and move.how in (How.ORDER, How.SAFE)]
    # Several houses built by one order read as one line.
    runs = groupby((move for move in mine if move.story), lambda move: (move.at, why(move)))
    return [
        (" ".join(context.say(sentence) for move in run for sentence in move.story), reason)
        for (_at, reason), run in runs
    ]
