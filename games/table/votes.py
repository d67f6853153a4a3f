"""Unanimous votes: to pause, to call it a day, or to offer a seat to a newcomer."""

from datetime import datetime

from games.rulesets.base import RuleViolation
from games.rulesets.phrase import phrase as _
from games.table import pauses, stand_ins
from games.table.engine import TableEngine
from games.table.facts import (
    Agreed,
    Ending,
    SeatOffered,
    TableFact,
    VoteCalled,
    VoteEnded,
    asked_key,
)
from games.table.state import Motion, Vote


def support(
    engine: TableEngine,
    seat: int,
    motion: Motion,
    return_at: datetime | None = None,
    offered: int | None = None,
) -> TableFact:
    """Call a vote, or agree to the one under way."""
    vote = engine.state.vote
    if vote is None:
        if (
            not engine.terms.local
            and engine.state.asked.get(asked_key(motion, seat)) == engine.turn
        ):
            raise RuleViolation(
                _("You have already asked this turn. You can ask again on the next.")
            )
        if return_at and not return_at.tzinfo:
            raise RuleViolation(_("Give the return date a zone, such as Z or +02:00."), "invalid")
        if return_at and not engine.now < return_at < engine.now + pauses.FURTHEST_RETURN:
            raise RuleViolation(
                _("Pick a return date within the coming year."), "invalid", "return_on"
            )
        until = engine.now + engine.times.vote
        vote = Vote(motion, seat, (seat,), engine.now, until, return_at, offered)
        return VoteCalled(vote, engine.turn)
    if (vote.motion, vote.seat) != (motion, offered):
        raise RuleViolation(_("Another vote is under way. Answer that one first."))
    if seat in vote.agreed:
        raise RuleViolation(_("You have already agreed. The others have yet to vote."))
    return Agreed(seat, motion)


def oppose(engine: TableEngine, seat: int) -> TableFact:
    if engine.state.vote is None:
        raise RuleViolation(_("There is no vote under way."))
    return VoteEnded(engine.state.vote.motion, opposed_by=seat)


def undecided(engine: TableEngine) -> list[int]:
    vote = engine.state.vote
    if vote is None or engine.terms.local:
        return []
    return [seat for seat in engine.voters if seat not in vote.agreed]


def count(engine: TableEngine) -> None:
    """Act on a vote that an answer, or someone's leaving, has decided."""
    vote = engine.state.vote
    if vote is None:
        return
    missing = undecided(engine)
    is_moot = vote.seat is not None and vote.seat not in stand_ins.abandoned(engine)
    if is_moot or missing == engine.voters:  # Everyone who wanted it may have left.
        engine.emit(VoteEnded(vote.motion))
    elif not missing:
        engine.emit(VoteEnded(vote.motion, carried=True))
        if vote.motion is Motion.PAUSE:
            pauses.begin(engine, vote.return_at)
        elif vote.seat is not None:
            engine.emit(SeatOffered(vote.seat, engine.now))
        else:
            engine.call_off(Ending.VOTE)
