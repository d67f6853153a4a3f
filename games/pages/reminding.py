"""The sheet from which a waiting player reminds the others, gives them time or writes to them."""

from collections.abc import Sequence
from urllib.parse import quote

from django.conf import settings
from markupsafe import Markup

from games.pages.context import NOTHING, RenderContext
from games.rulesets.base import Timing
from games.rulesets.phrase import Typed, Who
from games.rulesets.phrase import phrase as _
from games.table.moves import GiveTime, Remind
from games.table.sentences import duration
from games.table.terms import timetable


def sheet(context: RenderContext) -> Markup:
    if not (awaited := context.read_awaited()):
        return NOTHING
    clocks, asks = timetable(context.table.terms).clocks, context.view.asks
    gifts = {
        move.to: (move, context.say(duration(clocks[asks[move.to].timing])))
        for move in context.moves
        if isinstance(move, GiveTime)
    }
    # The table's own address, which shows nothing to anyone who is not signed in at it.
    link = settings.PUBLIC_URL + context.table.url
    line = _friendly_line(context, [one.seat for one in awaited])
    return context.render(
        "sheets/remind",
        awaited=awaited,
        gifts=gifts,
        remind=Remind,
        lines={one.seat: _friendly_line(context, [one.seat]) for one in awaited},
        line=line,
        link=link,
        quoted=quote(f"{line} {link}", safe=""),
    )


def _friendly_line(context: RenderContext, seats: Sequence[int]) -> str:
    view, names, title = context.view, [Who(seat) for seat in seats], Typed(context.table.title)
    timings = {view.asks[seat].timing for seat in seats if seat in view.deadlines}
    if view.pause:
        line = _("{names}, ready to play on in “{title}”? 🎲", names=names, title=title)
    elif set(seats) <= set(view.undecided):
        line = _("{names}, we need your vote in “{title}”! 🎲", names=names, title=title)
    elif timings == {Timing.MARKET}:
        line = _("{names}, it’s market day in “{title}”! 🎲", names=names, title=title)
    else:
        line = _("{names}, it’s your move in “{title}”! 🎲", names=names, title=title)
    return context.say(line)
