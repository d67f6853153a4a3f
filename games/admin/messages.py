from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.views.common import PersonRequest
from games.actions import moderation
from games.actions.chat.reading import Line, lines_of
from games.admin.base import Button, ReadOnlyAdmin
from games.admin.site import site
from games.models import Message, Table
from games.models.sql import seats_at

BEFORE, AFTER = 10, 5


def around(table: Table, number: int) -> list[Line]:
    nearby = table.messages.filter(number__range=(number - BEFORE, number + AFTER))
    return lines_of(nearby.select_related("person"), seats_at(table))


@admin.register(Message, site=site)
class Messages(ReadOnlyAdmin[Message]):
    buttons = (
        Button(
            "hide",
            _("Hide the message"),
            _("Only moderators can still read it. The table reads your reason."),
            partial(moderation.set_hidden, hidden=True),
            applies=lambda message: not message.is_hidden,
        ),
        Button(
            "show",
            _("Put the message back"),
            _("The table can read it again, and reads your reason."),
            partial(moderation.set_hidden, hidden=False),
            applies=lambda message: message.is_hidden,
        ),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Message]:
        return super().get_queryset(request).filter(kind=Message.Kind.PLAYER)

    def list_view(self, request: HttpRequest) -> HttpResponse:
        """Chat is read at its table, not trawled."""
        raise Http404

    def describe(self, request: PersonRequest, subject: Message) -> dict[str, Any]:
        table = subject.table
        return {
            "title": gettext("A message"),
            "lines": around(table, subject.number),
        }
