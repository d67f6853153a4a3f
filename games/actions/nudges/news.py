"""Nudges about what has happened, as opposed to what is awaited."""

from collections.abc import Collection, Iterator, Mapping
from datetime import datetime, timedelta

from games.actions.nudges import bulletins
from games.actions.nudges.duties import SAFE_DAYS_ARE_OVER, Duty, DutyStage, Subject
from games.actions.nudges.writer import NudgeWriter
from games.rulesets.phrase import Phrase, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.phrase import plural as ngettext
from games.table import facts as f
from games.table import sentences
from games.table.engine import How, TableEngine
from games.table.player_state import in_game, strike_warning
from games.table.view import TableView, seen
from notifications.outbox import Kind, Nudge

PRICES = "prices"
HEADLINE = "headline"
OUTCOME = "news"
"""The result, or else the last word on whether play goes on."""


def headline(engine: TableEngine, just_started: bool) -> tuple[Kind, Phrase] | None:
    """What everyone should hear, with their own nudge if they get one."""
    if just_started:
        return Kind.LOBBY, _("The game has started.")
    if any(isinstance(fact, f.Resumed) for fact in _table_facts(engine)):
        return Kind.PAUSE, _("The pause is over.")
    return None


def whose_move(public: TableView) -> Phrase:
    seats = [Who(seat) for seat in public.asks]
    return ngettext("It is {who}’s move.", "Waiting for {who}.", len(seats), who=seats)


def result(writer: NudgeWriter, engine: TableEngine, public: TableView) -> Iterator[Nudge]:
    for seat in [*range(len(writer.seats)), None]:
        is_out = seat is not None and seat not in public.still_in
        if not is_out and (told := engine.ruleset.bulletin(public.game, seat)):
            title, line = told.title, bulletins.as_text(told.paragraphs)
        else:
            title, line = _state(writer, public, seat)
        yield from writer.to(seat, OUTCOME, Kind.RESULT, title, line)


def prices(
    writer: NudgeWriter,
    engine: TableEngine,
    public: TableView,
    called: Collection[int],
    due: datetime,
) -> Iterator[Nudge]:
    """What came of the market that has just closed, for those who get no call to lead with it."""
    for seat in [*set(public.still_in).difference(called), None]:
        if told := engine.ruleset.bulletin(public.game, seat):
            line = bulletins.as_text(told.paragraphs)
            yield from writer.to(seat, PRICES, Kind.RESULT, told.title, line, not_before=due)


def _state(writer: NudgeWriter, public: TableView, seat: int | None) -> tuple[Phrase, Phrase]:
    state = in_game(writer.table.ruleset, public, seat)
    return state.headline, state.detail or state.headline


def strikes(writer: NudgeWriter, engine: TableEngine, public: TableView) -> Iterator[Nudge]:
    for fact in _table_facts(engine):
        if not (isinstance(fact, f.Struck) and (warning := strike_warning(public, fact.seat))):
            continue
        if fact.at_market:
            title = _("You missed the market")
            line = _("It counts as a pass. {warning}", warning=warning)
        else:
            title = _("You missed a turn")
            line = _("Safe moves played it for you. {warning}", warning=warning)
        yield from writer.to(fact.seat, "strike", Kind.STRIKE, title, line)


def exits(
    writer: NudgeWriter, engine: TableEngine, public: TableView, were_in: list[int]
) -> Iterator[Nudge]:
    """Tell those who went out while they were away."""
    present = {entry.seat for entry in engine.entries if entry.how is How.HAND}
    for seat in set(were_in).difference(public.still_in, present):
        yield from writer.to(seat, "strike", Kind.RESULT, *_state(writer, public, seat))


def seats_put_back(writer: NudgeWriter, engine: TableEngine) -> Iterator[Nudge]:
    """For everyone who may have been told of a result."""
    for fact in _table_facts(engine):
        if isinstance(fact, f.SeatsPutBack):
            for seat in [*range(len(writer.seats)), None]:
                title = (
                    _("You are back in the game") if seat in fact.seats else _("The game goes on")
                )
                if line := sentences.tell(fact):
                    yield from writer.to(seat, OUTCOME, Kind.RESULT, title, line)


def had_strikes_taken_back(engine: TableEngine, seat: int) -> bool:
    facts = _table_facts(engine)
    return any(isinstance(fact, f.StrikesTakenBack) and fact.seat == seat for fact in facts)


def pause_milestones(
    writer: NudgeWriter, engine: TableEngine, public: TableView
) -> Iterator[Nudge]:
    """For those who are ready. The others have a duty, with a nudge of its own."""
    if public.pause is None:
        return
    waiting = _("Still waiting for {who}.", who=[Who(seat) for seat in public.unready])
    for fact in _table_facts(engine):
        if isinstance(fact, f.SafeDaysEnded):
            title = SAFE_DAYS_ARE_OVER
            line = _("{waiting} You can now give the final call.", waiting=waiting)
        elif isinstance(fact, f.ReturnDateCame):
            title, line = _("Time to come back"), waiting
        else:
            continue
        for seat in set(public.pause.ready).intersection(public.still_in):
            yield from writer.to(seat, OUTCOME, Kind.PAUSE, title, line)


def answers(
    writer: NudgeWriter,
    engine: TableEngine,
    before: Mapping[Duty, DutyStage],
    now: Mapping[Duty, DutyStage],
) -> Iterator[Nudge]:
    """Tell an offer's maker what became of it. A counter-offer has its own nudge."""
    for duty in before.keys() - now.keys():
        maker = duty.about
        if maker is None or engine.state.pause or Duty(maker, Subject.OFFER, duty.seat) in now:
            continue
        for entry in engine.entries:
            if entry.seat == duty.seat and (story := seen(engine.ruleset, entry, None).story):
                title = _("News of your offer to {who}", who=Who(duty.seat))
                yield from writer.to(maker, "answer", Kind.OFFER, title, story[0])
                break


def outdated(engine: TableEngine) -> Iterator[tuple[int, str]]:
    """The seats and subjects of news that these moves have made untrue."""
    for fact in _table_facts(engine):
        if isinstance(fact, f.StrikesCleared | f.StrikesTakenBack | f.Redeeming):
            yield fact.seat, "strike"
        elif isinstance(fact, f.Paused | f.FinalCallGiven | f.Resumed):
            yield from ((seat, name) for seat in engine.still_in for name in (OUTCOME, HEADLINE))


def clock_step(engine: TableEngine) -> timedelta:
    steps = (fact.step for fact in _table_facts(engine) if isinstance(fact, f.ClockStepped))
    return sum(steps, timedelta())


def _table_facts(engine: TableEngine) -> list[f.TableFact]:
    return [it for entry in engine.entries for it in entry.facts if isinstance(it, f.TableFact)]
