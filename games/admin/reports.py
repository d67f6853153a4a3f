from typing import Any

from django.contrib import admin
from django.db.models import F
from django.utils.translation import gettext_lazy as _

from accounts.models import Person
from accounts.views.common import PersonRequest
from games.actions import moderation
from games.admin.base import Button, ReadOnlyAdmin
from games.admin.messages import Messages, around
from games.admin.people import People
from games.admin.site import site
from games.models import Message, Report


@admin.register(Report, site=site)
class Reports(ReadOnlyAdmin[Report]):
    list_display = ("about", "state", "when")
    # Open ones first, and among those the one that has waited longest.
    ordering = (F("closed_at").desc(nulls_first=True), "pk")
    buttons = (
        Button(
            "dismiss",
            _("Close with no action"),
            _("Your reason goes in the log. The table is not told that there was a report."),
            moderation.dismiss,
            applies=lambda report: not report.closed_at,
        ),
    )

    @admin.display(description=_("about"))
    def about(self, report: Report) -> str:
        return str(report)

    @admin.display(description=_("state"))
    def state(self, report: Report) -> Any:
        return _("Closed") if report.closed_at else _("Open")

    @admin.display(description=_("reported"))
    def when(self, report: Report) -> Any:
        return report.at

    def describe(self, request: PersonRequest, subject: Report) -> dict[str, Any]:
        table, message = subject.table, subject.message
        focus = message or table.messages.filter(at__lte=subject.at).last()
        on_message = Messages(Message, site).offered(message, subject) if message else []
        on_person = People(Person, site).offered(subject.accused, subject)
        return {
            "lines": around(table, focus.number if focus else 0),
            "others": subject.accused.reports.exclude(pk=subject.pk).count(),
            "log": subject.interventions.select_related("moderator", "person"),
            "buttons": [
                *on_message,
                *(offer for offer in on_person if offer[1].slug != "rescue"),
                *self.offered(subject),
            ],
            "next": Report.objects.filter(closed_at=None)
            .exclude(pk=subject.pk)
            .order_by("pk")
            .first(),
        }
