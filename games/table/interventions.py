"""What can be done to a running game from outside it, mostly by a moderator."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from games.rulesets.base import RuleViolation
from games.rulesets.phrase import phrase as _
from games.table import extensions, flow, pauses
from games.table.engine import How, TableEngine
from games.table.facts import Dismissal, Ending, ModeratorGaveTime, StrikesCleared, VoteEnded
from games.table.play import require_in_play


def pause(engine: TableEngine) -> None:
    if engine.state.pause:
        raise RuleViolation(_("The game is already paused."))
    with _intervening(engine):
        if engine.state.vote:
            engine.emit(VoteEnded(engine.state.vote.motion))
        pauses.begin(engine)


def extend(engine: TableEngine, minutes: int) -> None:
    extra = timedelta(minutes=minutes)
    facts = extensions.postponed(engine, lambda started, deadline, quiet: deadline + extra)
    if minutes < 1 or not facts:
        raise RuleViolation(_("No deadline is running, so there is nothing to extend."))
    with _intervening(engine):
        engine.emit(ModeratorGaveTime(minutes), *facts)


def clear_strike(engine: TableEngine, seat: int) -> None:
    require_in_play(engine, seat)
    if not engine.state.strikes[seat]:
        raise RuleViolation(_("That seat has no strike."))
    with _intervening(engine):
        engine.emit(StrikesCleared(seat, engine.state.strikes[seat] - 1))


def forfeit(engine: TableEngine, seat: int) -> None:
    require_in_play(engine, seat)
    with _intervening(engine):
        engine.dismiss([seat], Dismissal.MODERATOR)


def end(engine: TableEngine) -> None:
    with _intervening(engine):
        engine.call_off(Ending.MODERATOR)


def end_for_time(engine: TableEngine) -> None:
    with _intervening(engine, How.TABLE):
        engine.call_off(Ending.OUT_OF_TIME)


@contextmanager
def _intervening(engine: TableEngine, how: How = How.MODERATOR) -> Iterator[None]:
    require_in_play(engine)
    engine.begin_entry(how)
    yield
    flow.advance(engine)
