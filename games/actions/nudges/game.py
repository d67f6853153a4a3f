"""Brings the outbox into line with a game, in the transaction that changed it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from games.actions.nudges import bulletins, duties, news, repeating, seat_news, stand_ins, tickets
from games.actions.nudges.duties import Duty, DutyStage, Subject
from games.actions.nudges.writer import NudgeWriter, notice_key
from games.models import Seat, Table
from games.rulesets.base import Timing
from games.rulesets.phrase import phrase as _
from games.table.engine import TableEngine
from games.table.view import TableView, view
from notifications import outbox
from notifications.outbox import Kind, Nudge
from notifications.repeats import Repeat


@dataclass(frozen=True)
class TableBefore:
    """How a table stood when it was locked. In the lobby, nobody is in the game yet."""

    duties: Mapping[Duty, DutyStage] = field(default_factory=dict)
    still_in: list[int] = field(default_factory=list)
    asked: set[int] = field(default_factory=set)
    market: int | None = None
    waits_for_a_person: bool = False

    @classmethod
    def of(cls, engine: TableEngine) -> "TableBefore":
        asked, owed = duties.known_to_be_asked(engine), duties.duties(engine)
        waits = duties.waits_for_a_person(engine, owed)
        return cls(owed, engine.still_in, asked, engine.market, waits)


class OutboxChanges(NamedTuple):
    nudges: Sequence[Nudge] = ()
    withdrawn: Sequence[str] = ()
    repeated: Sequence[Repeat] = ()


def outbox_changes(
    table: Table, seats: Sequence[Seat], engine: TableEngine, public: TableView, before: TableBefore
) -> OutboxChanges:
    """What to post and withdraw. The rarer changes, such as to a deadline, are made at once."""
    writer = NudgeWriter(table, seats)
    if public.winners:
        withdraw_game(table)
        return OutboxChanges(list(news.result(writer, engine, public)))
    now = duties.duties(engine)
    fresh, step = {}, news.clock_step(engine)
    offer_ended = any(duty.subject is Subject.OFFER for duty in before.duties.keys() - now.keys())
    reminded = repeating.reminded_duties(engine, now)
    unwelcome = {duty for duty in reminded if repeating.is_unwelcome(seats, engine, duty.seat)}
    reminded -= unwelcome
    for duty, stage in now.items():
        if duty in unwelcome and stage.deadline is None:
            continue  # Only a reminder would post its nudge.
        old = before.duties.get(duty)
        if duty in reminded and stage.deadline is None:
            old = None  # In a long pause its nudge has expired.
        if duty.subject is Subject.ASK and news.had_strikes_taken_back(engine, duty.seat):
            old = None  # Its nudge may warn of a forfeit.
        if old is None or not stage.is_same_as(old, step):
            fresh[duty] = stage
            continue
        if duty in reminded or _words_may_have_changed(engine, duty, offer_ended):
            _reword_duty(writer, engine, public, duty, stage)
        if stage.deadline and stage.deadline != old.deadline:
            reminders = duties.reminders(engine, duty, stage)
            outbox.postpone(notice_key(table, duty.seat, duty.name), stage.deadline, reminders)
            if table.tells_group and duty.subject is Subject.ASK and public.deadline:
                outbox.postpone(notice_key(table, None, duty.name), public.deadline, [])
    ended = [(duty.seat, duty.name) for duty in before.duties.keys() - now.keys()]
    called = [duty.seat for duty in fresh if duty.subject is Subject.ASK]
    overtaken = [(seat, name) for seat in called for name in (news.PRICES, news.HEADLINE)]
    outdated = [*ended, *news.outdated(engine), *overtaken]
    outdated += seat_news.ended_offers(engine)
    withdrawn = [notice_key(table, *notice) for notice in outdated]
    # A live market closes before everyone's eyes, and the call to the next one has its prices.
    market_closed = before.market is not None and engine.market is None and not engine.live
    waits = duties.waits_for_a_person(engine, now)
    prices_due = bulletins.prices_due_at(engine, waits_for_a_person=waits)
    if waits != before.waits_for_a_person and _may_have_unsent_prices(engine, public, before):
        keys = [notice_key(table, seat, news.PRICES) for seat in [*engine.still_in, None]]
        outbox.reschedule(keys, prices_due)
    nudges = [
        *_calls(writer, engine, public, fresh, not before.still_in, market_closed),
        *(news.prices(writer, engine, public, called, prices_due) if market_closed else ()),
        *news.strikes(writer, engine, public),
        *news.exits(writer, engine, public, before.still_in),
        *news.seats_put_back(writer, engine),
        *news.pause_milestones(writer, engine, public),
        *news.answers(writer, engine, before.duties, now),
    ]
    if table.tells_group:
        asked = duties.known_to_be_asked(engine)
        is_new_market = engine.market not in (None, before.market)
        if is_new_market:
            withdrawn.append(notice_key(table, None, news.PRICES))
        if asked != before.asked:
            withdrawn.append(notice_key(table, None, Subject.ASK))
        # An answer that leaves the rest of an auction waiting is no news to the group.
        if asked - before.asked or (asked and is_new_market):
            nudges += _group_call(writer, engine, public)
    if engine.state.stood_in:
        nudges = stand_ins.to_send(writer, engine, public, nudges)
        nudges += seat_news.offers(writer, engine)
        withdrawn += stand_ins.to_withdraw(writer, engine)
    repeated = [repeating.repeat(writer, engine, duty) for duty in reminded]
    return OutboxChanges(nudges, withdrawn, repeated)


def withdraw_game(table: Table) -> None:
    outbox.withdraw_topic(str(table.pk))


def renew_tickets(table: Table, seats: Sequence[Seat], engine: TableEngine) -> None:
    """A ticket is signed for a person and their key, and for these seats either has changed."""
    by_number = {seat.number: seat for seat in seats}
    for duty, stage in duties.duties(engine).items():
        if duty.seat in by_number and duties.has_ticket(engine, duty):
            path = tickets.path(by_number[duty.seat], duty.subject, stage.identity)
            outbox.relink(notice_key(table, duty.seat, duty.name), path, f"{path}tap")


def reword(table: Table, seats: Sequence[Seat], engine: TableEngine) -> None:
    """Words the open nudges afresh. Replacing a name in them would let a name rewrite any word."""
    if table.is_local or engine.over:
        return
    writer, public = NudgeWriter(table, seats), view(engine, None)
    for duty, stage in duties.duties(engine).items():
        _reword_duty(writer, engine, public, duty, stage)
    for nudge in _group_call(writer, engine, public) if public.asks else ():
        outbox.reword(nudge)


def _may_have_unsent_prices(engine: TableEngine, public: TableView, before: TableBefore) -> bool:
    if engine.live or engine.market is not None or before.market is not None:
        return False
    return engine.ruleset.bulletin(public.game, None) is not None


def _words_may_have_changed(engine: TableEngine, duty: Duty, offer_ended: bool) -> bool:
    """Strikes, orders and deals change what a decision says. Others' sealed answers do not."""
    if duty.subject is not Subject.ASK:
        return False
    return (
        engine.asks[duty.seat].timing is Timing.TURN
        or (offer_ended and engine.market is not None)
        or not engine.entries
        or any(stand_ins.changes(engine))  # The last strike may now cost something else.
        or (duty.seat, "strike") in news.outdated(engine)
    )


def _reword_duty(
    writer: NudgeWriter, engine: TableEngine, public: TableView, duty: Duty, stage: DutyStage
) -> None:
    for nudge in duties.nudge(writer, engine, public, duty, stage, lead=None):
        outbox.reword(nudge)


def _group_call(writer: NudgeWriter, engine: TableEngine, public: TableView) -> list[Nudge]:
    if engine.market is None:
        title = line = news.whose_move(public)
    else:
        title, line = duties.market_call(engine, public, None)
    return writer.to(None, Subject.ASK, Kind.TURN, title, line, deadline=public.deadline)


def _calls(
    writer: NudgeWriter,
    engine: TableEngine,
    public: TableView,
    fresh: Mapping[Duty, DutyStage],
    just_started: bool,
    market_closed: bool,
) -> Iterator[Nudge]:
    """A nudge for each new duty. A start, a resume or a sale leads it, so that nobody gets two."""
    kind, headline = news.headline(engine, just_started) or (None, None)
    for duty, stage in fresh.items():
        lead = headline if duty.subject is Subject.ASK else None
        if market_closed and duty.subject is Subject.ASK:
            prices = engine.ruleset.bulletin(public.game, duty.seat)
            lead = bulletins.as_text(prices.paragraphs) if prices else lead
        yield from duties.nudge(writer, engine, public, duty, stage, lead)
    if kind and headline:
        told = {duty.seat for duty in fresh if duty.subject in (Subject.ASK, Subject.HOLD)}
        for seat in set(public.still_in) - told:
            line = _("We will tell you when it is your move.")
            yield from writer.to(seat, news.HEADLINE, kind, headline, line)
