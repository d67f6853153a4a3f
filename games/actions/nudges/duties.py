"""What a table is waiting for from each seat. A duty has a nudge for as long as it stands."""

from collections.abc import Hashable, Iterable
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from accounts.models import Block
from games.actions.nudges import bulletins, tickets
from games.actions.nudges.writer import NudgeWriter
from games.rulesets.base import Move, Timing
from games.rulesets.phrase import Phrase, Who
from games.rulesets.phrase import phrase as _
from games.table import orders, pauses, strikes, votes
from games.table.engine import TableEngine
from games.table.grace import QuietHours, deadline_after, running_time
from games.table.player_state import strike_warning, waiting_for
from games.table.reminders import is_reminded, is_worth_a_nudge
from games.table.sentences import duration
from games.table.state import Motion
from games.table.terms import FINAL_CALL, SEATS_SAFE
from games.table.view import TableView
from notifications.outbox import Action, Kind, Nudge

SAFE_DAYS_ARE_OVER = _("The pause has lasted {length}", length=duration(SEATS_SAFE))


class Subject(StrEnum):
    ASK = "ask"
    VOTE = "vote"
    PAUSE = "pause"
    HOLD = "hold"
    OFFER = "offer"


class Duty(NamedTuple):
    seat: int
    subject: Subject
    about: int | None = None
    """The seat that made an offer."""

    @property
    def name(self) -> str:
        return self.subject if self.about is None else f"{self.subject}-{self.about}"


class DutyStage(NamedTuple):
    identity: Hashable
    """When it changes, the duty is a new one and is nudged afresh."""
    started: datetime | None = None
    deadline: datetime | None = None

    def is_same_as(self, old: "DutyStage", step: timedelta) -> bool:
        """A step of the clock moves a duty's start, and does not make it a new one."""

        def stepped(value: Hashable) -> Hashable:
            if isinstance(value, tuple):
                return tuple(map(stepped, value))
            return value + step if isinstance(value, datetime) else value

        return (self.identity, self.started) == (stepped(old.identity), stepped(old.started))

    def reminders(self, twice: bool, weekends: QuietHours | None) -> list[datetime]:
        """A quarter of the time before the end; in a final call, at half and at a twelfth."""
        if self.started is None or self.deadline is None:
            return []
        length = running_time(self.started, self.deadline, weekends)
        leads = [length / 2, length / 12] if twice else [min(length / 4, timedelta(days=2))]
        return [deadline_after(self.started, length - lead, weekends) for lead in leads]


def duties(engine: TableEngine) -> dict[Duty, DutyStage]:
    state = engine.state
    found: dict[Duty, DutyStage] = {}
    if engine.over:
        return {}
    if pause := state.pause:
        call = pause.final_call
        is_pressing = call or pause.return_came or not pause.seats_safe
        identity = (pause.started, bool(call) or (pause.return_came, pause.seats_safe))
        stage = DutyStage(identity, call.started, call.until) if call else DutyStage(identity)
        unready = [
            seat for seat in pauses.unready(engine) if is_pressing or is_reminded(engine, seat)
        ]
        return {Duty(seat, Subject.PAUSE): stage for seat in unready}
    for seat, clock in state.clocks.items():
        ask = engine.asks[seat]
        if not is_worth_a_nudge(engine, ask):
            continue
        if not orders.due_at(engine, seat):
            found[Duty(seat, Subject.ASK)] = DutyStage(ask.id, clock.started, clock.deadline)
        elif is_reminded(engine, seat):
            # Orders will play in time, but whoever sent the reminder may not learn that.
            found[Duty(seat, Subject.ASK)] = DutyStage(ask.id)
    if vote := state.vote:
        stage = DutyStage(vote.started, vote.started, vote.until)
        found |= {Duty(seat, Subject.VOTE): stage for seat in votes.undecided(engine)}
    if hold := state.hold:
        stage = DutyStage(hold.started, hold.started, hold.until)
        found |= {Duty(seat, Subject.HOLD): stage for seat in hold.seats}
    for offer in engine.ruleset.proposals(engine.game):
        found[Duty(offer.to, Subject.OFFER, offer.by)] = DutyStage(offer.id)
    return found


def waits_for_a_person(engine: TableEngine, open_duties: Iterable[Duty]) -> bool:
    is_asking = any(duty.subject is Subject.ASK for duty in open_duties)
    return is_asking or engine.state.is_stopped


def known_to_be_asked(engine: TableEngine) -> set[int]:
    """Whom the group's chat names. Orders that are biding their time must make no difference."""
    step_in = engine.times.orders.step_in
    return {
        seat
        for seat, clock in engine.state.clocks.items()
        if is_worth_a_nudge(engine, engine.asks[seat])
        and not ((due := orders.due_at(engine, seat)) and due < clock.started + step_in)
    }


def reminders(engine: TableEngine, duty: Duty, stage: DutyStage) -> list[datetime]:
    if engine.live and duty.subject in (Subject.ASK, Subject.VOTE):
        return []
    return stage.reminders(duty.subject is Subject.PAUSE, engine.terms.weekends)


def has_ticket(engine: TableEngine, duty: Duty) -> bool:
    if duty.subject is Subject.ASK:
        return not engine.ruleset.needs_secrets(engine.asks[duty.seat])
    return duty.subject in (Subject.VOTE, Subject.PAUSE)


def one_tap(engine: TableEngine, duty: Duty) -> tuple[Phrase, Move] | None:
    return engine.ruleset.one_tap(engine.game, duty.seat) if duty.subject is Subject.ASK else None


def nudge(
    writer: NudgeWriter,
    engine: TableEngine,
    public: TableView,
    duty: Duty,
    stage: DutyStage,
    lead: Phrase | None,
) -> list[Nudge]:
    """`lead` is news that the seat would otherwise be told separately."""
    if duty.subject is Subject.ASK and engine.market is not None:
        kind, title, line = Kind.TURN, *market_call(engine, public, duty.seat)
    else:
        kind, title, line = _words(engine, public, duty)
    seat, ticket, action = writer.seats[duty.seat], "", None
    maker = None if duty.about is None else writer.seats[duty.about].person_id
    if maker and Block.objects.filter(blocker=seat.person_id, blocked=maker).exists():
        return []
    if seat.person and has_ticket(engine, duty):
        ticket = tickets.path(seat, duty.subject, stage.identity)
        if tap := one_tap(engine, duty):
            action = Action(writer.say(tap[0]), f"{ticket}tap")
    return writer.to(
        duty.seat,
        duty.name,
        kind,
        title,
        _("{news} {line}", news=lead, line=line) if lead else line,
        deadline=stage.deadline,
        reminders=reminders(engine, duty, stage),
        mail_path=ticket,
        action=action,
        waiting=duty.subject is not Subject.OFFER,
    )


def market_call(engine: TableEngine, public: TableView, seat: int | None) -> tuple[Phrase, Phrase]:
    """A warning comes first, since a notification may show only the start."""
    told = engine.ruleset.bulletin(public.game, seat)
    assert told is not None
    warning = strike_warning(public, seat)
    warnings = [warning] if warning else []
    if warning and seat in public.missed_markets:
        warnings.insert(0, _("You missed the last market."))
    asked = waiting_for(public.asks) if seat is None else engine.ruleset.prompt(public.game, seat)
    return told.title, bulletins.as_text([warnings, *told.paragraphs, [asked]])


def _words(engine: TableEngine, public: TableView, duty: Duty) -> tuple[Kind, Phrase, Phrase]:
    if duty.subject is Subject.ASK:
        title = _("Your bid") if public.asks[duty.seat].timing is Timing.SEALED else _("Your move")
        line = engine.ruleset.prompt(public.game, duty.seat)
        if why := orders.why_stopped(engine, duty.seat, discreetly=True):
            line = _("{line} {why}", line=line, why=why)
        is_last_strike = public.strikes[duty.seat] == public.strike_limit - 1
        warning = strike_warning(public, duty.seat)
        if warning and is_last_strike and strikes.at_stake(engine, public.asks[duty.seat]):
            line = _("{line} {why}", line=line, why=warning)
        return Kind.TURN, title, line
    if duty.about is not None:
        title = _("{who} made you an offer", who=Who(duty.about))
        return Kind.OFFER, title, _("Accept it, turn it down or make a counter-offer.")
    if duty.subject is Subject.HOLD:
        return Kind.PAUSE, _("Play goes on"), _("Everyone is ready, and the clock waits for you.")
    if vote := public.vote:
        if vote.seat is not None:
            title = _(
                "{who} asks to offer {other}’s seat to a newcomer",
                who=Who(vote.by),
                other=Who(vote.seat),
            )
            return Kind.PAUSE, title, _("It takes everyone. Agree, or keep the stand-in?")
        if vote.motion is Motion.PAUSE:
            title = _("{who} asks for a pause", who=Who(vote.by))
        else:
            title = _("{who} asks to call it a day", who=Who(vote.by))
        return Kind.PAUSE, title, _("It takes everyone. Agree, or keep playing?")
    return Kind.PAUSE, *_pause_words(public)


def _pause_words(public: TableView) -> tuple[Phrase, Phrase]:
    pause = public.pause
    assert pause is not None
    if pause.final_call:
        line = _(
            "{who} wants to play on. Get ready in time, or forfeit.", who=Who(pause.final_call.by)
        )
        return _("Final call"), line
    if not pause.seats_safe:
        line = _(
            "Anyone who is ready can now give you {length} to come back. Are you ready?",
            length=duration(FINAL_CALL),
        )
        return SAFE_DAYS_ARE_OVER, line
    if not pause.return_came:
        return _("Ready to play on?"), _("The game is paused until everyone is ready.")
    return _("Time to come back"), _("This is the day that was set for playing on. Are you ready?")
