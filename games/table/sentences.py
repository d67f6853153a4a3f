"""The table's facts in words."""

from datetime import timedelta

from games.rulesets.base import Timing
from games.rulesets.phrase import Phrase, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.phrase import plural as ngettext
from games.table import facts as f
from games.table.state import Motion, Reason
from games.table.strikes import MISSED_BIDS_LIMIT
from games.table.terms import FINAL_CALL, SEATS_SAFE

_DISMISSALS = {
    f.Dismissal.STRIKES: _("Too many missed turns in a row for {who}."),
    f.Dismissal.FINAL_CALL: _("The final call ended without {who}."),
    f.Dismissal.MODERATOR: _("A moderator removed {who} from the game."),
    f.Dismissal.ACCOUNT: _("{who} closed their account."),
    f.Dismissal.ABANDONED: _("{who} abandoned the game."),
}
_ENDINGS = {
    f.Ending.VOTE: _("Everyone agreed to call it a day."),
    f.Ending.ALL_GONE: _("Nobody was left to play on, so the scores decide."),
    f.Ending.ONLY_CPUS: _("Only CPUs are left, so the scores decide."),
    f.Ending.LONG_PAUSE: _("The pause lasted a year, so the scores decide."),
    f.Ending.OUT_OF_TIME: _("The time allowed for this game ran out, so the scores decide."),
    f.Ending.MODERATOR: _("A moderator ended the game, so the scores decide."),
}


def tell(fact: f.TableFact) -> Phrase | None:
    return (
        _tell_clocks(fact)
        or _tell_vote(fact)
        or _tell_pause(fact)
        or _tell_reminders(fact)
        or _tell_amends(fact)
        or _tell_stand_ins(fact)
    )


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
            )
        case f.Struck(seat, strikes=strikes, limit=limit):
            return _(
                "{who} missed a turn: strike {strikes} of {limit}. Safe moves play it.",
                who=Who(seat),
                strikes=strikes,
                limit=limit,
            )
        case f.TimedOut(seat, Timing.SEALED):
            return _("{who} ran out of time to answer.", who=Who(seat))
        case f.TimedOut(seat, Timing.OFF_TURN | Timing.ROUND):
            return _("{who} ran out of time, so safe moves settle it.", who=Who(seat))
        case f.BidsMissed(seat, in_a_row) if in_a_row == MISSED_BIDS_LIMIT:
            return _("Auctions will not wait for {who} until they are back.", who=Who(seat))
        case f.StrikesCleared(seat, 0):
            return _("{who} has a clean slate again: no strikes.", who=Who(seat))
        case f.StrikesCleared(seat):
            return _("{who} has one strike fewer.", who=Who(seat))
        case f.Dismissed(seats, why):
            return Phrase(_DISMISSALS[why].template, {"who": [Who(seat) for seat in seats]})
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
            )
        case f.ModeratorGaveTime(minutes):
            length = duration(timedelta(minutes=minutes))
            return _("A moderator added {length} to the deadline.", length=length)
    return None


def _tell_reminders(fact: f.TableFact) -> Phrase | None:
    match fact:
        case f.Reminded(seat, reminder):
            return _("{who} reminded {other}.", who=Who(reminder.by), other=Who(seat))
        case f.TimeGiven(seat, by, length=length):
            return _(
                "{who} gave {other} {length} more.",
                who=Who(by),
                other=Who(seat),
                length=duration(length),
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
            )
        case f.BidsTakenBack(seat):
            return _(
                "The site was down, so missed bids do not count against {name}.", name=Who(seat)
            )
        case f.SeatsPutBack(seats):
            return ngettext(
                "{who} lost their seat while the site was down, and is back in the game. "
                "All that followed is undone, with any win and its coins.",
                "{who} lost their seats while the site was down, and are back in the game. "
                "All that followed is undone, with any win and its coins.",
                len(seats),
                who=[Who(seat) for seat in seats],
            )
    return None


def _tell_stand_ins(fact: f.TableFact) -> Phrase | None:
    match fact:
        case f.StandInBegan(seat, stand_in) if stand_in.reason is Reason.AWAY:
            return _("{who} went away, and a stand-in took over.", who=Who(seat))
        case f.StandInBegan(seat, stand_in) if stand_in.reason is Reason.LEFT:
            return _("{who} left the seat to a stand-in.", who=Who(seat))
        case f.StandInBegan(seat):
            return _("{who} ran out of strikes, and a stand-in took over.", who=Who(seat))
        case f.ReturnMoved(seat):
            return _("{who} set another day for coming back.", who=Who(seat))
        case f.StandInEnded(seat, f.Return.BACK):
            return _("{who} came back, and took over from the stand-in.", who=Who(seat))
        case f.StandInEnded(seat, f.Return.STRIKE_UNDONE):
            return _("So {who} got the seat back from the stand-in.", who=Who(seat))
        case f.OfferDeclined():
            return _("A stand-in makes no trades or deals.")
        case f.WaitChanged(since) if since:
            return _("Everyone is away, so the game waits.")
    return None


def _tell_vote(fact: f.TableFact) -> Phrase | None:
    match fact:
        case f.VoteCalled(vote) if vote.motion is Motion.PAUSE:
            return _("{who} asked for a pause.", who=Who(vote.by))
        case f.VoteCalled(vote):
            return _("{who} asked to call it a day.", who=Who(vote.by))
        case f.Agreed(seat, Motion.PAUSE):
            return _("{who} agreed to pause.", who=Who(seat))
        case f.Agreed(seat):
            return _("{who} agreed to call it a day.", who=Who(seat))
        case f.VoteEnded(opposed_by=int(seat)):
            return _("{who} wants to keep playing, so the vote is over.", who=Who(seat))
        case f.VoteEnded(carried=False):
            return _("The vote lapsed.")
    return None


def _tell_pause(fact: f.TableFact) -> Phrase | None:
    match fact:
        case f.Paused():
            return _("The game is paused.")
        case f.ReadyChanged(seat, True):
            return _("{who} is ready to play on.", who=Who(seat))
        case f.ReadyChanged(seat):
            return _("{who} is not ready after all.", who=Who(seat))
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
            )
        case f.Resumed():
            return _("Play goes on.")
        case f.HoldChanged(None):
            return _("The clock is running again.")
        case f.HoldChanged(hold) if hold:
            return _("The clock waits for {who}.", who=[Who(seat) for seat in hold.seats])
    return None
