"""What a moderator can do to a running game."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from games.rulesets.base import Refusal
from games.rulesets.phrase import phrase as _
from games.table import extensions, flow, pauses
from games.table.desk import Desk, How
from games.table.facts import Dismissal, Ending, ModeratorGaveTime, StrikesCleared, VoteEnded
from games.table.play import require_in_play


def pause(desk: Desk) -> None:
    if desk.table.pause:
        raise Refusal(_("The game is already paused."))
    with _intervening(desk):
        if desk.table.vote:
            desk.emit(VoteEnded(desk.table.vote.motion))
        pauses.begin(desk)


def extend(desk: Desk, minutes: int) -> None:
    extra = timedelta(minutes=minutes)
    facts = extensions.postponed(desk, lambda started, deadline, quiet: deadline + extra)
    if minutes < 1 or not facts:
        raise Refusal(_("No deadline is running, so there is nothing to extend."))
    with _intervening(desk):
        desk.emit(ModeratorGaveTime(minutes), *facts)


def clear_strike(desk: Desk, seat: int) -> None:
    require_in_play(desk, seat)
    if not desk.table.strikes[seat]:
        raise Refusal(_("That seat has no strike."))
    with _intervening(desk):
        desk.emit(StrikesCleared(seat, desk.table.strikes[seat] - 1))


def forfeit(desk: Desk, seat: int) -> None:
    require_in_play(desk, seat)
    with _intervening(desk):
        desk.dismiss([seat], Dismissal.MODERATOR)


def end(desk: Desk) -> None:
    with _intervening(desk):
        desk.call_off(Ending.MODERATOR)


@contextmanager
def _intervening(desk: Desk) -> Iterator[None]:
    require_in_play(desk)
    desk.begin_entry(How.MODERATOR)
    yield
    flow.carry_on(desk)
