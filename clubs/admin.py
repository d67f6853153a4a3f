"""The moderators' screen for clubs. It never shows the invite link."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.views.common import PersonRequest
from clubs.actions import moderation
from clubs.models import Club, Member
from games.admin import forms
from games.admin.base import Button, ReadOnlyAdmin
from games.admin.people import named_like, people_like
from games.admin.site import site

SHOWN = 30

site.add_section("clubs_club_changelist", _("Clubs"))


@admin.register(Club, site=site)
class Clubs(ReadOnlyAdmin[Club]):
    list_display = ("name", "state", "founded")
    search_fields = ("name",)
    search_help_text = _("Part of a club’s or a member’s name, a whole address, or an invite link.")
    ordering = ("-created_at",)
    buttons = (
        Button(
            "rename",
            _("Rename"),
            _("The new name shows everywhere at once. The members read your reason."),
            moderation.rename,
            forms.TitleForm,
        ),
        Button(
            "close",
            _("Close the club"),
            _(
                "Its pages and its invite link stop working, and no new round begins. Games that "
                "have started play on. The members read your reason."
            ),
            moderation.close,
            applies=lambda club: not club.closed_at,
            is_grave=True,
        ),
        Button(
            "reopen",
            _("Reopen the club"),
            _("It is as it was, and its seasons go on. The members read your reason."),
            moderation.reopen,
            applies=lambda club: club.closed_at,
        ),
    )

    @admin.display(description=_("state"))
    def state(self, club: Club) -> Any:
        return _("Closed") if club.closed_at else _("Active")

    @admin.display(description=_("founded"))
    def founded(self, club: Club) -> Any:
        return club.created_at

    def search(self, subjects: QuerySet[Club], typed: str) -> QuerySet[Club]:
        theirs = Member.objects.active().filter(person__in=people_like(typed)).values("club")
        code = typed.strip("/").rpartition("/")[2].upper()
        return subjects.filter(named_like(typed) | Q(pk__in=theirs) | Q(code=code))

    def describe(self, request: PersonRequest, subject: Club) -> dict[str, Any]:
        members = subject.members.active()
        return {
            "state": self.state(subject),
            "member_count": members.count(),
            "members": members.select_related("person").order_by("-is_organizer", "pk")[:SHOWN],
            "seasons": subject.seasons.order_by("-created_at")[:SHOWN],
            "log": subject.interventions.select_related("moderator", "person")[:SHOWN],
        }
