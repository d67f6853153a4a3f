from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.admin.base import ReadOnlyAdmin
from games.admin.site import site
from games.models import Intervention


@admin.register(Intervention, site=site)
class Log(ReadOnlyAdmin[Intervention]):
    list_display = ("what", "about", "by", "when")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Intervention]:
        entries = super().get_queryset(request).select_related("moderator", "person", "table")
        return entries.defer("table__snapshot", "table__seed")

    @admin.display(description=_("what"))
    def what(self, entry: Intervention) -> str:
        return str(entry)

    @admin.display(description=_("about"))
    def about(self, entry: Intervention) -> str:
        return ", ".join(str(one) for one in (entry.person, entry.table) if one) or entry.detail

    @admin.display(description=_("moderator"))
    def by(self, entry: Intervention) -> Any:
        return entry.moderator

    @admin.display(description=_("when"))
    def when(self, entry: Intervention) -> Any:
        return entry.at
