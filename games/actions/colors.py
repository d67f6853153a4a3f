"""Who gets which color. A person keeps theirs from table to table, wherever it is free."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.catalog import COLORS
from accounts.models import Person
from games.actions import invitations
from games.errors import Invalid
from games.models import Seat
from games.rulesets.cpu.cast import CAST

# The first color is left for whoever plays against them.
CPU_COLORS = dict(zip(CAST, [*COLORS, *COLORS][1:], strict=False))


def open_to(seats: Sequence[Seat], person: Person | None) -> list[str]:
    """The colors that no other person has here, the one that they would want first.

    Their second choice is the next one along, so that it too is the same at most tables.
    """
    palette, own = list(COLORS), person.color if person else ""
    start = palette.index(own) if own else 0
    invited = invitations.held(seats[0].table, seats) if seats else []
    held = {one.person_id: one.color or one.person.color for one in invited}
    promised = held.pop(person.pk, "") if person else ""
    taken = {seat.color for seat in seats if not seat.is_cpu}
    spoken_for = {*held.values(), *(seat.color for seat in seats)}
    return sorted(
        (color for color in palette[start:] + palette[:start] if color not in taken),
        key=lambda color: (color != promised, color != own, color in spoken_for),
    )


def for_cpu(seats: Sequence[Seat], wanted: str) -> str:
    taken = {seat.color for seat in seats}
    return next(color for color in (wanted, *reversed(COLORS)) if color not in taken)


def require_known(color: str) -> None:
    if color not in COLORS:
        raise Invalid(_("The colors are: %(colors)s.") % {"colors": ", ".join(COLORS)})


def give(seat: Seat, color: str, seats: Sequence[Seat]) -> None:
    """A CPU that has the color gives way. The caller saves `seat`."""
    cpu = next((other for other in seats if other.is_cpu and other.color == color), None)
    seat.color = color
    if cpu:
        cpu.color = for_cpu([*seats, seat], CPU_COLORS[cpu.token])
        cpu.save(update_fields=["color"])


def remember(person: Person, color: str) -> None:
    person.color = color
    Person.objects.filter(pk=person.pk).update(color=color)
