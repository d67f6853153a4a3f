"""The table's facts in words."""

from datetime import timedelta

from games.rulesets.base import Timing
from games.rulesets.phrase import Phrase, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.phrase import plural as ngettext
from games.table import facts as f
from games.table.state import Motion, Reason, Vote
from games.table.strikes import MISSED_BIDS_LIMIT
from games.table.terms import FINAL_CALL, SEATS_SAFE

_DISMISSALS = {
    f.Dismissal.STRIKES: (
        _("Too many missed turns in a row for {who}."),
        _("You missed too many turns in a row."),
    ),
    f.Dismissal.FINAL_CALL: (
        _("The final call ended without {who}."),
        _("The final call ended before you were ready."),
    ),
    f.Dismissal.MODERATOR: (
        _("A moderator removed {who} from the game."),
        _("A moderator removed you from the game."),
    ),
    f.Dismissal.ACCOUNT: (_("{who} closed their account."), _("You closed your account.")),
    f.Dismissal.TWO_SEATS: (
        _("No stand-in can take over from {who} at this table."),
        _("You had sat in another seat here."),
    ),
    f.Dismissal.ABANDONED: (_("{who} abandoned the game."), _("You abandoned the game.")),
}
_ENDINGS = {
    f.Ending.VOTE: _("Everyone agreed to call it a day."),
    f.Ending.ALL_GONE: _("Nobody was left to play on, so the scores decide."),
    f.Ending.ONLY_CPUS: _("Only CPUs are left, so the scores decide."),
    f.Ending.LONG_PAUSE: _("The pause lasted a year, so the scores decide."),
    f.Ending.OUT_OF_TIME: _("The time allowed for this game ran out, so the scores decide."),
    f.Ending.MODERATOR: _("A moderator ended the game, so the scores decide."),
}
_IN_MOST_MOVES = frozenset({f.ClocksSet, f.Drawn, f.Attended, f.BiddingTimed})
"""These have no sentence, and looking for one would be most of the cost of reading a log."""


def tell(fact: f.TableFact) -> Phrase | None:
    if type(fact) in _IN_MOST_MOVES:
        return None
    return (
        _tell_clocks(fact)
        or _tell_vote(fact)
        or _tell_pause(fact)
        or _tell_reminders(fact)
        or _tell_amends(fact)
        or _tell_stand_ins(fact)
        or _tell_seats(fact)
    )


def why_dismissed(why: str) -> Phrase:
    """As it is said to the one who is out."""
    return _DISMISSALS[f.Dismissal(why)][1]


def duration(length: timedelta) -> Phrase:
    seconds = round(length.total_seconds())
    if seconds < 120:
        return ngettext("{count} second", "{count} seconds", seconds)
    if seconds < 2 * 3600:
        return ngettext("{count} minute", "{count} minutes", round(seconds / 60))
    if seconds <= 48 * 3600:
        return ngettext("{count} hour", "{count} hours", round(seconds / 3600))
    return ngettext("{count} day", "{count} days", round(seconds / 86400))


def _tell_clocks(fact: f.TableFact) -> Phrase | None:
    match fact:
        case f.Struck(seat, strikes=strikes, limit=limit, at_market=True):
            return _(
                "{who} missed the market: strike {strikes} of {limit}. It counts as a pass.",
                who=Who(seat),
                strikes=strikes,
                limit=limit,
            ).to(
                seat, _("You missed the market: strike {strikes} of {limit}. It counts as a pass.")
            )
        case f.Struck(seat, strikes=strikes, limit=limit):
            return _(
                "{who} missed a turn: strike {strikes} of {limit}. Safe moves play it.",
                who=Who(seat),
                strikes=strikes,
                limit=limit,
            ).to(seat, _("You missed a turn: strike {strikes} of {limit}. Safe moves play it."))
        case f.TimedOut(seat, Timing.SEALED):
            told = _("{who} ran out of time to answer.", who=Who(seat))
            return told.to(seat, _("You ran out of time to answer."))
        case f.TimedOut(seat, Timing.OFF_TURN | Timing.ROUND):
            told = _("{who} ran out of time, so safe moves settle it.", who=Who(seat))
            return told.to(seat, _("You ran out of time, so safe moves settle it."))
        case f.BidsMissed(seat, in_a_row) if in_a_row == MISSED_BIDS_LIMIT:
            told = _("Auctions will not wait for {who} until they are back.", who=Who(seat))
            return told.to(seat, _("Auctions will not wait for you until you are back."))
        case f.StrikesCleared(seat, 0):
            told = _("{who} has a clean slate again: no strikes.", who=Who(seat))
            return told.to(seat, _("You have a clean slate again: no strikes."))
        case f.StrikesCleared(seat):
            told = _("{who} has one strike fewer.", who=Who(seat))
            return told.to(seat, _("You have one strike fewer."))
        case f.Dismissed(seats, why):
            told, own = _DISMISSALS[why]
            return _(told.template, who=[Who(seat) for seat in seats]).to_each(seats, own)
        case f.LeadTaken(seat, former):
            return (
                _("{who} took the lead from {other}.", who=Who(seat), other=Who(former))
                .to(seat, _("You took the lead from {other}!"))
                .to(former, _("{who} took the lead from you."))
            )
        case f.OrderGiven():
            return _("The playing order was set beforehand, and not drawn.")
        case f.CalledOff(why):
            return _ENDINGS[why]
        case f.OutageCredited(start, end, True):
            return _(
                "The server was down for {length}. That time was given back to every clock.",
                length=duration(end - start),
            )
        case f.NudgeFailed(seat):
            return _(
                "The server could not get a nudge out to {name}, so their clock was restarted. "
                "Once one gets out, it runs as usual.",
                name=Who(seat),
            ).to(
                seat,
                _(
                    "The server could not get a nudge out to you, so your clock was restarted. "
                    "Once one gets out, it runs as usual."
                ),
            )
        case f.ModeratorGaveTime(minutes):
            length = duration(timedelta(minutes=minutes))
            return _("A moderator added {length} to the deadline.", length=length)
    return None


def _tell_reminders(fact: f.TableFact) -> Phrase | None:
    match fact:
        case f.Reminded(seat, reminder):
            return (
                _("{who} reminded {other}.", who=Who(reminder.by), other=Who(seat))
                .to(reminder.by, _("You reminded {other}."))
                .to(seat, _("{who} reminded you."))
            )
        case f.TimeGiven(seat, by, length=length):
            return (
                _(
                    "{who} gave {other} {length} more.",
                    who=Who(by),
                    other=Who(seat),
                    length=duration(length),
                )
                .to(by, _("You gave {other} {length} more."))
                .to(seat, _("{who} gave you {length} more."))
            )
    return None


def _tell_amends(fact: f.TableFact) -> Phrase | None:
    match fact:
        case f.StrikesTakenBack(seat, turns):
            return ngettext(
                "The site was down, so {count} strike against {name} is taken back.",
                "The site was down, so {count} strikes against {name} are taken back.",
                len(turns),
                name=Who(seat),
            ).to(
                seat,
                ngettext(
                    "The site was down, so {count} strike against you is taken back.",
                    "The site was down, so {count} strikes against you are taken back.",
                    len(turns),
                ),
            )
        case f.BidsTakenBack(seat):
            return _(
                "The site was down, so missed bids do not count against {name}.", name=Who(seat)
            ).to(seat, _("The site was down, so missed bids do not count against you."))
        case f.SeatsPutBack(seats):
            return ngettext(
                "{who} lost their seat while the site was down, and is back in the game. "
                "All that followed is undone, with any win and its coins.",
                "{who} lost their seats while the site was down, and are back in the game. "
                "All that followed is undone, with any win and its coins.",
                len(seats),
                who=[Who(seat) for seat in seats],
            ).to_each(
                seats,
                _(
                    "You lost your seat while the site was down, and are back in the game. "
                    "All that followed is undone, with any win and its coins."
                ),
            )
    return None


def _tell_stand_ins(fact: f.TableFact) -> Phrase | None:
    match fact:
        case f.StandInBegan(seat, stand_in) if stand_in.reason is Reason.AWAY:
            told = _("{who} went away, and a stand-in took over.", who=Who(seat))
            return told.to(seat, _("You went away, and a stand-in took over."))
        case f.StandInBegan(seat, stand_in) if stand_in.reason is Reason.LEFT:
            told = _("{who} left the seat to a stand-in.", who=Who(seat))
            return told.to(seat, _("You left your seat to a stand-in."))
        case f.StandInBegan(seat):
            told = _("{who} ran out of strikes, and a stand-in took over.", who=Who(seat))
            return told.to(seat, _("You ran out of strikes, and a stand-in took over."))
        case f.ReturnMoved(seat):
            told = _("{who} set another day for coming back.", who=Who(seat))
            return told.to(seat, _("You set another day for coming back."))
        case f.StandInEnded(seat, f.Return.BACK):
            told = _("{who} came back, and took over from the stand-in.", who=Who(seat))
            return told.to(seat, _("You came back, and took over from the stand-in."))
        case f.StandInEnded(seat, f.Return.STRIKE_UNDONE):
            told = _("So {who} got the seat back from the stand-in.", who=Who(seat))
            return told.to(seat, _("So you got your seat back from the stand-in."))
        case f.OfferDeclined():
            return _("A stand-in makes no trades or deals.")
        case f.WaitChanged(since) if since:
            return _("Everyone is away, so the game waits.")
    return None


def _tell_seats(fact: f.TableFact) -> Phrase | None:
    """Whoever has left a seat reads on as a spectator, so is never called “you”."""
    match fact:
        case f.SeatOffered(seat):
            told = _("Everyone agreed to offer {who}’s seat to a newcomer.", who=Who(seat))
            return told.to(seat, _("The others agreed to offer your seat to a newcomer."))
        case f.SeatWithdrawn(seat, by):
            return (
                _("{who} stopped offering {other}’s seat.", who=Who(by), other=Who(seat))
                .to(by, _("You stopped offering {other}’s seat."))
                .to(seat, _("{who} stopped offering your seat."))
            )
        case f.SeatLeft(seat, f.Parting.GIVEN):
            return _("{who} gave the seat to a friend.", who=Who(seat))
        case f.SeatLeft(seat, f.Parting.OFFERED):
            return _("{who}’s seat went to a newcomer.", who=Who(seat))
        case f.SeatLeft(seat):
            return _("{who} had already sat in another seat, so lost this one.", who=Who(seat))
        case f.SeatTaken(seat):
            told = _("{who} joined the game, and took over the seat.", who=Who(seat))
            return told.to(seat, _("You joined the game, and took over the seat."))
    return None


def _tell_vote(fact: f.TableFact) -> Phrase | None:
    match fact:
        case f.VoteCalled(Vote(by=by, seat=int(seat))):
            told = _(
                "{who} asked to offer {other}’s seat to a newcomer.", who=Who(by), other=Who(seat)
            )
            told = told.to(by, _("You asked to offer {other}’s seat to a newcomer."))
            return told.to(seat, _("{who} asked to offer your seat to a newcomer."))
        case f.Agreed(seat, Motion.OFFER_SEAT):
            told = _("{who} agreed to offer the seat.", who=Who(seat))
            return told.to(seat, _("You agreed to offer the seat."))
        case f.VoteEnded(Motion.OFFER_SEAT, opposed_by=int(seat)):
            told = _("{who} would rather keep the stand-in, so the vote is over.", who=Who(seat))
            return told.to(seat, _("You would rather keep the stand-in, so the vote is over."))
        case f.VoteCalled(vote) if vote.motion is Motion.PAUSE:
            told = _("{who} asked for a pause.", who=Who(vote.by))
            return told.to(vote.by, _("You asked for a pause."))
        case f.VoteCalled(vote):
            told = _("{who} asked to call it a day.", who=Who(vote.by))
            return told.to(vote.by, _("You asked to call it a day."))
        case f.Agreed(seat, Motion.PAUSE):
            told = _("{who} agreed to pause.", who=Who(seat))
            return told.to(seat, _("You agreed to pause."))
        case f.Agreed(seat):
            told = _("{who} agreed to call it a day.", who=Who(seat))
            return told.to(seat, _("You agreed to call it a day."))
        case f.VoteEnded(opposed_by=int(seat)):
            told = _("{who} wants to keep playing, so the vote is over.", who=Who(seat))
            return told.to(seat, _("You want to keep playing, so the vote is over."))
        case f.VoteEnded(carried=False):
            return _("The vote lapsed.")
    return None


def _tell_pause(fact: f.TableFact) -> Phrase | None:
    match fact:
        case f.Paused():
            return _("The game is paused.")
        case f.ReadyChanged(seat, True):
            told = _("{who} is ready to play on.", who=Who(seat))
            return told.to(seat, _("You are ready to play on."))
        case f.ReadyChanged(seat):
            told = _("{who} is not ready after all.", who=Who(seat))
            return told.to(seat, _("You are not ready after all."))
        case f.ReturnDateCame():
            return _("The day set for coming back is here.")
        case f.SafeDaysEnded():
            return _(
                "The pause has lasted {length}. Anyone who is ready can give the final call.",
                length=duration(SEATS_SAFE),
            )
        case f.FinalCallGiven(call):
            return _(
                "{who} gave the final call: {length} to get ready.",
                who=Who(call.by),
                length=duration(FINAL_CALL),
            ).to(call.by, _("You gave the final call: {length} to get ready."))
        case f.Resumed():
            return _("The pause is over.")
        case f.HoldChanged(None):
            return _("The clock is running again.")
        case f.HoldChanged(hold) if hold:
            told = _("The clock waits for {who}.", who=[Who(seat) for seat in hold.seats])
            return told.to_each(hold.seats, _("The clock waits for you."))
    return None
