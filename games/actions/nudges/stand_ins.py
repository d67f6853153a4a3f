"""A player whose seat has a stand-in is told that it took over, and then left in peace."""

from collections.abc import Iterator, Sequence

from games.actions.nudges.news import HEADLINE, OUTCOME, PRICES
from games.actions.nudges.writer import NudgeWriter, notice_key
from games.rulesets.phrase import phrase as _
from games.table import facts as f
from games.table.engine import TableEngine
from games.table.state import Reason
from games.table.view import TableView
from notifications.outbox import Kind, Nudge

_NEWS_SUBJECTS = ("strike", OUTCOME, "answer", HEADLINE, PRICES)


def to_send(
    writer: NudgeWriter, engine: TableEngine, public: TableView, nudges: Sequence[Nudge]
) -> list[Nudge]:
    silent = tuple(notice_key(writer.table, seat, "") for seat in public.stand_ins)
    kept = [nudge for nudge in nudges if not nudge.key.startswith(silent)]
    for fact in changes(engine):
        if isinstance(fact, f.StandInBegan) and fact.stand_in.reason is Reason.STRUCK_OUT:
            title = _("A stand-in has taken over")
            line = _("You ran out of strikes, but the seat is still yours. Come back any time.")
        elif isinstance(fact, f.StandInEnded) and fact.why is f.Return.STRIKE_UNDONE:
            title = _("Your seat is yours again")
            line = _("A strike against you was taken back, so the stand-in has stopped playing.")
        else:
            continue
        kept += writer.to(fact.seat, "strike", Kind.STRIKE, title, line)
    return kept


def to_withdraw(writer: NudgeWriter, engine: TableEngine) -> list[str]:
    seats = {fact.seat for fact in changes(engine)}
    return [notice_key(writer.table, seat, name) for seat in seats for name in _NEWS_SUBJECTS]


def changes(engine: TableEngine) -> Iterator[f.StandInBegan | f.StandInEnded]:
    for entry in engine.entries:
        yield from (it for it in entry.facts if isinstance(it, f.StandInBegan | f.StandInEnded))
