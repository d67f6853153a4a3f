"""How much each of the table's own facts matters. One that is not named here is NOTABLE."""

from games.rulesets.news import ASIDE, MAJOR, NOTABLE, PASSING, RESULT, ROUTINE, URGENT, News
from games.table import facts as f
from games.table import sentences
from games.table.state import Reason


def weigh(fact: f.TableFact) -> News:
    """For a fact that has a sentence. What is `nudged` is told by a nudge of its own."""
    sentence = sentences.tell(fact)
    assert sentence is not None

    def news(weight: int, own: dict[int, int] | None = None, *, nudged: bool = False) -> News:
        return News(sentence, weight, (fact,), own or {}, nudged)

    match fact:
        case f.CalledOff() | f.SeatsPutBack():
            return news(RESULT, nudged=True)
        case f.Dismissed():
            return news(URGENT)
        case f.LeadTaken():
            return news(MAJOR)
        case f.Struck(seat) | f.StrikesTakenBack(seat):
            return news(NOTABLE, {seat: URGENT}, nudged=True)
        case f.StrikesCleared(seat) | f.BidsMissed(seat) | f.BidsTakenBack(seat):
            return news(ROUTINE, {seat: URGENT}, nudged=True)
        case f.TimedOut(seat):
            return news(PASSING, {seat: MAJOR})
        case f.FinalCallGiven():
            return news(MAJOR, nudged=True)
        case f.Paused() | f.Resumed() | f.VoteEnded():
            return news(NOTABLE, nudged=True)
        case f.VoteCalled() | f.ReturnDateCame() | f.SafeDaysEnded():
            return news(ROUTINE, nudged=True)
        case f.StandInBegan(seat, stand_in) if stand_in.reason is Reason.AWAY:
            return news(NOTABLE, {seat: PASSING})
        case f.StandInBegan():
            return news(URGENT)
        case f.StandInEnded(seat):
            return news(NOTABLE, {seat: PASSING})
        case f.SeatTaken(seat):
            return news(URGENT, {seat: ROUTINE}, nudged=True)
        case f.SeatOffered(seat):
            return news(NOTABLE, {seat: URGENT}, nudged=True)
        case f.OfferDeclined():
            return news(ASIDE)
        case f.ReturnMoved() | f.WaitChanged():
            return news(ROUTINE, nudged=True)
        case f.Reminded():
            return news(ROUTINE, nudged=True)
        case f.TimeGiven(seat):
            return news(ROUTINE, {seat: MAJOR})
        case f.OrderGiven():
            return news(PASSING)
        case f.OutageCredited() | f.NudgeFailed() | f.ModeratorGaveTime():
            return news(ROUTINE)
        case f.Agreed() | f.ReadyChanged() | f.HoldChanged():
            return news(PASSING)
    return news(NOTABLE)


def has_own_line(fact: f.TableFact) -> bool:
    return not isinstance(fact, f.LeadTaken) and weigh(fact).weight >= ROUTINE
