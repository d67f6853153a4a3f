import operator
import unicodedata
from functools import reduce
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import Person
from accounts.views.common import PersonRequest
from games.actions import moderation
from games.admin import forms, nudges
from games.admin.base import Button, ReadOnlyAdmin
from games.admin.site import site

SHOWN = 30


def named_like(typed: str) -> Q:
    typed = unicodedata.normalize("NFC", typed)
    # SQLite ignores case only in ASCII.
    spellings = (
        {typed, typed.lower(), typed.title(), typed.upper()} if not typed.isascii() else {typed}
    )
    return reduce(operator.or_, (Q(name__icontains=one) for one in spellings))


def people_like(typed: str) -> QuerySet[Person]:
    """By part of a name, or by a whole address."""
    match = named_like(typed)
    if "@" in typed:
        match |= Q(email=typed.lower()) | Q(unconfirmed_email=typed.lower())
    return Person.objects.filter(match)


@admin.register(Person, site=site)
class People(ReadOnlyAdmin[Person]):
    list_display = ("name", "standing", "joined")
    search_fields = ("name",)
    search_help_text = _("Part of a name, or a whole email address.")
    ordering = ("-pk",)
    buttons = (
        Button(
            "rescue",
            _("Help them back into their seat"),
            _(
                "Makes a link that signs one browser in as this player, once, within the hour. "
                "Be sure who is asking: whoever opens it sees the player’s secrets. "
                "The player and their tables are told, with your reason."
            ),
            moderation.rescue,
            applies=lambda person: not person.is_barred,
        ),
        Button(
            "rename",
            _("Rename"),
            _("The new name shows everywhere at once. They and their tables read your reason."),
            moderation.rename,
            forms.NameForm,
        ),
        Button(
            "suspend",
            _("Suspend"),
            _(
                "Shuts them out of the site and the API for a while. Their clocks keep running, "
                "so they may miss turns. They and their tables read your reason."
            ),
            moderation.suspend,
            forms.SuspensionForm,
            applies=lambda person: not (person.is_staff or person.is_banned),
            is_grave=True,
        ),
        Button(
            "ban",
            _("Ban"),
            _(
                "Shuts them out until a moderator lets them back in. Their seats stay until "
                "they strike out or you forfeit them. They and their tables read your reason."
            ),
            moderation.ban,
            applies=lambda person: not (person.is_staff or person.is_banned),
            is_grave=True,
        ),
        Button(
            "unbar",
            _("Let them back in"),
            _("Ends the suspension or the ban. Their tables read your reason."),
            moderation.unbar,
            applies=lambda person: person.is_barred,
        ),
    )

    @admin.display(description=_("standing"))
    def standing(self, person: Person) -> Any:
        if person.is_barred:
            return _("Banned") if person.is_banned else _("Suspended")
        if person.is_staff:
            return _("Moderator")
        return _("Guest") if person.is_guest else _("Player")

    @admin.display(description=_("joined"))
    def joined(self, person: Person) -> Any:
        return person.joined_at

    def search(self, subjects: QuerySet[Person], typed: str) -> QuerySet[Person]:
        return subjects & people_like(typed)

    def describe(self, request: PersonRequest, subject: Person) -> dict[str, Any]:
        seats = subject.seats.select_related("table").defer("table__snapshot", "table__seed")
        # Which decisions needed a nudge tells an opponent about someone's standing orders.
        shared = moderation.shared_tables(request.user, subject).values_list("pk", flat=True)
        return {
            "shares_a_table": bool(shared),
            "standing": self.standing(subject),
            "seats": seats.order_by("-pk")[:SHOWN],
            "reports": subject.reports.order_by("-pk")[:SHOWN],
            "log": subject.interventions.select_related("moderator", "person")[:SHOWN],
            "reach": nudges.reach_of(subject),
            "attempts": nudges.attempts(person=subject, hiding=[str(pk) for pk in shared]),
        }
