"""What each seat made of a game, settled in the transaction that finishes it.

Coins go by the rounds played, so no way of cutting a game short earns them any faster.
"""

from collections.abc import Sequence
from datetime import timedelta

from accounts import coins
from games.actions import results
from games.models import Result, Seat, Table
from games.models.seat import Outcome, Withheld
from games.rulesets.cpu.levels import Level
from games.table import stand_ins
from games.table.engine import TableEngine
from games.table.facts import CalledOff, Ending

FOR_FINISHING = 20
FOR_RIVAL = {Level.EASY: 0, Level.NORMAL: 10, Level.HARD: 20, Level.EXPERT: 40}
FOR_A_PERSON = 20
FEWEST_ROUNDS = 5
MOST_A_DAY = 600


def settle(table: Table, seats: Sequence[Seat], engine: TableEngine) -> None:
    for seat in seats:
        seat.outcome = _outcome(engine, seat.number)
    results.note(table, seats, engine)
    paid = set()
    # Someone whom signing in left with two seats is paid for the better one.
    for seat in sorted(seats, key=lambda seat: seat.outcome != Outcome.WON):
        if seat.person is None or seat.person in paid:
            continue
        seat.withheld = _why_none(table, engine, seat)
        if not seat.withheld:
            left = MOST_A_DAY - coins.earned_since(seat.person, engine.now - timedelta(days=1))
            due = _due(engine, seats, seat)
            seat.coins = max(0, min(due, left))
            seat.withheld = Withheld.DAILY_LIMIT if seat.coins < due else ""
            paid.add(seat.person)
            if seat.coins:
                coins.pay(seat.person, seat.coins, table.pk, seat.number)
    Seat.objects.bulk_update(seats, ["outcome", "coins", "withheld"])


def unsettle(table: Table, seats: Sequence[Seat]) -> None:
    """The game is to go on after all."""
    coins.take_back(table.pk)
    Result.objects.filter(seat__in=seats).delete()
    for seat in seats:
        seat.outcome, seat.coins, seat.withheld = "", 0, ""
    Seat.objects.bulk_update(seats, ["outcome", "coins", "withheld"])


def _outcome(engine: TableEngine, seat: int) -> Outcome:
    if seat in engine.state.forfeited:
        return Outcome.FORFEITED
    if _ending(engine) is Ending.ALL_GONE and seat in engine.still_in:
        return Outcome.FORFEITED
    if stand_ins.mostly_played(engine, seat):
        return Outcome.FINISHED
    # CPUs and stand-ins have no vote, so stopping while ahead of one is not beating it.
    stopped_ahead = _ending(engine) is Ending.VOTE and len(engine.voters) < len(engine.still_in)
    won = seat in engine.ruleset.winners(engine.game) and not stopped_ahead
    return Outcome.WON if won else Outcome.FINISHED


def _ending(engine: TableEngine) -> Ending | None:
    facts = (fact for entry in engine.entries for fact in entry.facts)
    return next((fact.why for fact in facts if isinstance(fact, CalledOff)), None)


def _why_none(table: Table, engine: TableEngine, seat: Seat) -> str:
    reasons = {
        Withheld.SHARED: table.is_shared,
        Withheld.SPED_UP: table.clock_speed != 1,
        Withheld.FORFEIT: seat.outcome == Outcome.FORFEITED,
        Withheld.STAND_IN: stand_ins.mostly_played(engine, seat.number),
        Withheld.SHORT: _rounds(engine) < FEWEST_ROUNDS,
        Withheld.LATE: _own_rounds(engine, seat) < FEWEST_ROUNDS,
        Withheld.STARVED: _is_starved(table),
    }
    return next((reason for reason, applies in reasons.items() if applies), "")


def _is_starved(table: Table) -> bool:
    """With next to no money there is nothing to decide, and the rounds fly by."""
    ruleset, rules = table.ruleset, table.house_rules
    usual = ruleset.plain_rules(not table.is_live)
    return any(
        2 * getattr(rules, option.key) < amount
        for option in ruleset.options
        if option.unit == "bucks" and (amount := getattr(usual, option.key))
    )


def _due(engine: TableEngine, seats: Sequence[Seat], seat: Seat) -> int:
    rivals = [other for other in seats if other.person != seat.person]
    bonus = max(
        (FOR_RIVAL[Level(rival.level)] if rival.is_cpu else FOR_A_PERSON for rival in rivals),
        default=0,
    )
    whole = (FOR_FINISHING + bonus) * (2 if seat.outcome == Outcome.WON else 1)
    usual = engine.ruleset.usual_rounds
    return whole * min(_own_rounds(engine, seat), usual) // usual


def _rounds(engine: TableEngine) -> int:
    return engine.ruleset.progress(engine.game)[0]


def _own_rounds(engine: TableEngine, seat: Seat) -> int:
    """Someone who took a seat over is paid from that round on, and its old player not at all."""
    arrival = engine.state.arrivals.get(seat.number)
    return _rounds(engine) - (arrival.round - 1 if arrival else 0)
