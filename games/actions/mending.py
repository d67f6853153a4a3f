"""Makes up for a declared outage at one table. It reads first, and locks only to change it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.actions import history, rewards, sharing
from games.actions.locked_table import LockedTable
from games.actions.locking import lock_table
from games.models import Seat, Table
from games.models.sql import seats_at
from games.models.table import new_seed
from games.table import amends, unfair_misses
from games.table.engine import TableEngine
from games.table.facts import ClocksSet
from games.table.strikes import is_struck_out
from games.table.unfair_misses import Loss, Misses, Span


@dataclass
class Plan:
    """What there is to undo at a table, and what cannot be."""

    table: Table
    seats: Sequence[Seat]
    misses: Misses = field(default_factory=Misses)
    loss: Loss | None = None
    before: TableEngine | None = None
    """The table just before that loss."""
    put_back: list[int] = field(default_factory=list)
    reopens: bool = False
    from_stand_in: list[int] = field(default_factory=list)
    """Seats that go back to their players as they stand, since the game has moved on."""
    moved_since: list[int] = field(default_factory=list)
    account_closed: list[int] = field(default_factory=list)

    @property
    def changes_table(self) -> bool:
        return bool(self.loss or self.misses.strikes or self.misses.bids)

    def lines(self) -> list[str]:
        """They read the same before and after it is done."""
        lines = []

        def add(line: str, seat: int, count: int = 0) -> None:
            lines.append(line % {"name": self.seats[seat].name, "count": count})

        for seat, turns in self.misses.strikes.items():
            line = ngettext(
                "%(name)s: %(count)d strike taken back.",
                "%(name)s: %(count)d strikes taken back.",
                len(turns),
            )
            add(line, seat, len(turns))
        for seat, moves in self.misses.bids.items():
            line = ngettext(
                "%(name)s: %(count)d missed bid no longer counted.",
                "%(name)s: %(count)d missed bids no longer counted.",
                len(moves),
            )
            add(line, seat, len(moves))
        for seat in self.put_back:
            add(_("%(name)s: seat put back."), seat)
        for seat in self.from_stand_in:
            add(_("%(name)s: seat given back by its stand-in, whose moves stand."), seat)
        if self.reopens:
            lines.append(_("Game reopened, with its result and coins undone."))
        for seat in self.moved_since:
            add(_("%(name)s: the seat cannot be put back, because a person has moved since."), seat)
        for seat in self.account_closed:
            add(
                _("%(name)s: the seat cannot be put back, because a player’s account is gone."),
                seat,
            )
        return lines


def preview(table_id: UUID, outages: Sequence[Span]) -> Plan:
    table = Table.objects.get(pk=table_id)
    return _plan(table, seats_at(table), outages)


def mend(table_id: UUID, outages: Sequence[Span], tell: Callable[[Plan], None]) -> Plan:
    """`tell` is called in the transaction that changes the table."""
    plan = preview(table_id, outages)
    while plan.changes_table:
        with lock_table(table_id) as locked:
            if locked.engine.entries:
                continue  # Catching up has added to the log, which must be stored to be read.
            if locked.table.version != plan.table.version or plan.loss:
                plan = _plan(locked.table, locked.seats, outages)
            if plan.changes_table:
                _carry_out(locked, plan)
                tell(plan)
            break
    return plan


def _plan(table: Table, seats: Sequence[Seat], outages: Sequence[Span]) -> Plan:
    plan, engine = Plan(table, seats), table.load_engine()
    least = engine.times.least_after_outage
    earlier = table.events.filter(
        at__lt=min(outages).start, facts__contains=str(ClocksSet.__struct_config__.tag)
    )
    first = earlier.values_list("number", flat=True).last() or 1
    log = unfair_misses.standing(history.entries(table, first - 1, table.version))
    misses, losses = unfair_misses.read(log, outages, least)
    playing = [] if engine.over else engine.still_in
    for loss in losses:
        if loss.is_final:
            plan.moved_since += [seat for seat in loss.seats if seat not in playing]
        elif plan.loss:
            plan.put_back += loss.seats
        else:
            [(_number, _entry, before)] = history.walk(
                table, len(seats), loss.move - 1, loss.move - 1
            )
            if any(seats[seat].person_id is None for seat in before.people):
                plan.account_closed += loss.seats
                continue
            plan.loss, plan.before, plan.reopens = loss, before, engine.over
            plan.put_back, playing = [*loss.seats], before.still_in
            misses = unfair_misses.read((it for it in log if it[0] < loss.move), outages, least)[0]
    plan.misses = Misses(
        {seat: turns for seat, turns in misses.strikes.items() if turns and seat in playing},
        {seat: moves for seat, moves in misses.bids.items() if moves and seat in playing},
    )
    mended = plan.before or engine
    plan.from_stand_in = [seat for seat in plan.misses.strikes if is_struck_out(mended, seat)]
    return plan


def _carry_out(locked: LockedTable, plan: Plan) -> None:
    table, seats = locked.table, locked.seats
    if plan.loss and plan.before:
        if plan.reopens:
            rewards.unsettle(table, seats)
            sharing.start_over([table.pk])
            table.rematch = None
        seed = new_seed()
        chance = table.chance(seats, plan.before.state.draws, seed)
        amends.put_back(locked.engine, plan.before, plan.loss, plan.put_back, seed, chance)
        locked.start_afresh()
    amends.take_back(locked.engine, plan.misses)
