"""What a stretch of the log meant for one player."""

from collections.abc import Sequence

from django.utils.translation import gettext

from games.pages.base import Digest
from games.pages.context import RenderContext
from games.rulesets.base import Fact
from games.rulesets.landlords import facts as f
from games.rulesets.landlords.sentences.story import tell


def digest(context: RenderContext, me: int, happened: Sequence[Fact]) -> Digest:
    payments = [fact for fact in happened if isinstance(fact, f.Paid)]
    rent = sum(paid.amount * ((paid.payee == me) - (paid.payer == me)) for paid in payments)
    lines = [line for fact in happened if _matters(fact, me) and (line := tell(fact))]
    return Digest({gettext("Rent"): rent}, lines, hops=[])


def _matters(fact: Fact, me: int) -> bool:
    match fact:
        case f.PolicyDecided() | f.Left():
            return True
        case f.IssuePlayed(owner=victim) | f.ActionPlayed(rival=victim) | f.Stolen(victim=victim):
            return victim == me
        case f.Blocked(seat) | f.Paid("bank", int(seat), _, "collection"):
            return seat == me
        case f.Paid(payer, payee, _, "share" | "debt"):
            return me in (payer, payee)
        case f.LotClosed(winner=winner, maxima=maxima):
            return me == winner or me in dict(maxima)
        case f.DealStruck(by=by, to=to) | f.WordJudged(by, to):
            return me in (by, to)
    return False
