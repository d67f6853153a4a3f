"""What players can do about someone whom they are waiting for: remind them, or give them time.

Both go by what is public alone, so that neither gives standing orders away.
"""

from games.rulesets.base import Ask, RuleViolation, Timing
from games.rulesets.phrase import Who
from games.rulesets.phrase import phrase as _
from games.table import pauses, votes
from games.table.engine import TableEngine
from games.table.facts import Reminded, ReminderLost, TimeGiven
from games.table.grace import deadline_after
from games.table.moves import GiveTime, Remind
from games.table.sentences import duration
from games.table.state import Reminder


def is_worth_a_nudge(engine: TableEngine, ask: Ask) -> bool:
    """A live auction would be over before anyone could come."""
    return ask.timing in (Timing.TURN, Timing.ROUND, Timing.MARKET) or not (
        engine.live or ask.timing is Timing.CLOSING
    )


def remindable(engine: TableEngine) -> set[int]:
    state = engine.state
    if engine.terms.local:
        return set()
    asked = (seat for seat in state.clocks if is_worth_a_nudge(engine, engine.asks[seat]))
    held_for = state.hold.seats if state.hold else ()
    return {*asked, *held_for, *votes.undecided(engine), *pauses.unready(engine)}


def extendable(engine: TableEngine) -> set[int]:
    """Not the wait for End turn over days, nor a live open auction, whose clock is everyone's."""
    if engine.terms.local:
        return set()
    fixed = Timing.OPEN if engine.live else Timing.CLOSING
    return {seat for seat, clock in engine.state.clocks.items() if clock.timing is not fixed}


def options(engine: TableEngine, seat: int) -> list[Remind | GiveTime]:
    """Those that may be open to a seat. `remind` and `give_time` have the last word."""
    return [
        *map(Remind, sorted(remindable(engine) - {seat})),
        *map(GiveTime, sorted(extendable(engine) - {seat})),
    ]


def remind(engine: TableEngine, seat: int, to: int) -> Reminded:
    _require_opponent(engine, seat, to)
    if to not in remindable(engine):
        raise RuleViolation(_("There is nothing to remind {name} of right now.", name=Who(to)))
    last, now = engine.state.reminders.get(to), engine.now
    if last and last.holds_back(seat, now):
        raise RuleViolation(
            _(
                "{name} has already been reminded. The next reminder can go in {length}.",
                name=Who(to),
                length=duration(last.again_at - now),
            )
        )
    ask = engine.asks[to].id if to in engine.state.clocks else None
    return Reminded(to, Reminder(seat, now, now + engine.times.between_reminders, ask))


def note_lost(engine: TableEngine, to: int, earlier: Reminder | None) -> None:
    """The reminder that was just made reaches nobody, so the other players keep theirs."""
    tried = earlier.only_for if earlier and engine.now < earlier.again_at else ()
    engine.emit(ReminderLost(to, (*tried, engine.state.reminders[to].by)))


def give_time(engine: TableEngine, seat: int, to: int) -> TimeGiven:
    _require_opponent(engine, seat, to)
    if to not in extendable(engine):
        raise RuleViolation(_("{name} has no deadline to add to right now.", name=Who(to)))
    if was_given_time(engine, to):
        raise RuleViolation(_("{name} has already been given more time this turn.", name=Who(to)))
    clock = engine.state.clocks[to]
    length = engine.times.clocks[clock.timing]
    deadline = deadline_after(clock.deadline, length, clock.quiet)
    return TimeGiven(to, seat, engine.turn, length, deadline)


def was_given_time(engine: TableEngine, seat: int) -> bool:
    return engine.state.given_time.get(seat) == engine.turn


def is_reminded(engine: TableEngine, seat: int) -> bool:
    """Whether the seat's last reminder was about the pause or the decision that is open now."""
    last, pause = engine.state.reminders.get(seat), engine.state.pause
    if last is None:
        return False
    if pause:
        return last.ask is None and last.at >= pause.started
    return seat in engine.asks and last.ask == engine.asks[seat].id


def _require_opponent(engine: TableEngine, seat: int, to: int) -> None:
    if to == seat or to not in engine.still_in:
        raise RuleViolation(_("Name the seat of another player who is still in the game."))
    if to in engine.state.stand_ins:
        raise RuleViolation(_("A stand-in is playing for {name}.", name=Who(to)))
