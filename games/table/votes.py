"""Unanimous votes: to pause, or to call it a day."""

from datetime import datetime

from games.rulesets.base import Refusal
from games.rulesets.phrase import phrase as _
from games.table import pauses
from games.table.desk import Desk
from games.table.facts import Agreed, Ending, TableFact, VoteCalled, VoteEnded, asked_key
from games.table.state import Motion, Vote


def support(desk: Desk, seat: int, motion: Motion, return_at: datetime | None = None) -> TableFact:
    """Call a vote, or agree to the one under way."""
    vote = desk.table.vote
    if vote is None:
        if not desk.terms.local and desk.table.asked.get(asked_key(motion, seat)) == desk.turn:
            raise Refusal(_("You have already asked this turn. You can ask again on the next."))
        if return_at and not return_at.tzinfo:
            raise Refusal(_("Give the return date a zone, such as Z or +02:00."), "invalid")
        if return_at and not desk.now < return_at < desk.now + pauses.FURTHEST_RETURN:
            raise Refusal(_("Pick a return date within the coming year."), "invalid")
        until = desk.now + desk.times.vote
        return VoteCalled(Vote(motion, seat, (seat,), desk.now, until, return_at), desk.turn)
    if vote.motion is not motion:
        raise Refusal(_("Another vote is under way. Answer that one first."))
    if seat in vote.agreed:
        raise Refusal(_("You have already agreed. The others have yet to vote."))
    return Agreed(seat, motion)


def oppose(desk: Desk, seat: int) -> TableFact:
    if desk.table.vote is None:
        raise Refusal(_("There is no vote under way."))
    return VoteEnded(desk.table.vote.motion, opposed_by=seat)


def undecided(desk: Desk) -> list[int]:
    vote = desk.table.vote
    if vote is None or desk.terms.local:
        return []
    return [seat for seat in desk.voters if seat not in vote.agreed]


def count(desk: Desk) -> None:
    """Act on a vote that an answer, or someone's leaving, has decided."""
    vote = desk.table.vote
    if vote is None:
        return
    missing = undecided(desk)
    if missing == desk.voters:  # Everyone who wanted it has left.
        desk.emit(VoteEnded(vote.motion))
    elif not missing:
        desk.emit(VoteEnded(vote.motion, carried=True))
        if vote.motion is Motion.PAUSE:
            pauses.begin(desk, vote.return_at)
        else:
            desk.call_off(Ending.VOTE)
