from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path, reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.sessions import signed_in
from accounts.views.common import PersonRequest
from games.admin import health, outages
from games.models import Intervention, Report

# Nobody has a password, signing out is the site's job, and nothing here is looked up by field.
_UNUSED = {
    *("password_change", "password_change_done", "logout"),
    *("autocomplete", "view_on_site", "app_list"),
}
_SECTIONS: dict[str, StrOrPromise] = {
    "games_report_changelist": _("Reports"),
    "games_table_changelist": _("Tables"),
    "accounts_person_changelist": _("Players"),
    "games_intervention_changelist": _("Log"),
    "health": _("Health"),
}
SHOWN = 10


class ModerationSite(admin.AdminSite):
    site_header = site_title = _("Rent Party moderation")
    index_title = _("Today")
    index_template = "admin/today.html"
    enable_nav_sidebar = False

    def add_section(self, url_name: str, label: StrOrPromise) -> None:
        """For another app's screen."""
        _SECTIONS[url_name] = label

    def has_permission(self, request: HttpRequest) -> bool:
        person = signed_in(request)
        return person is not None and person.is_moderator

    def get_urls(self) -> list[URLResolver | URLPattern]:
        usual = [url for url in super().get_urls() if getattr(url, "name", "") not in _UNUSED]
        return [
            path("health/", self.admin_view(self.health), name="health"),
            path("health/outage/", self.admin_view(self.outage), name="outage"),
            *usual,
        ]

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        return []

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        sections = [(reverse(f"admin:{name}"), label) for name, label in _SECTIONS.items()]
        return super().each_context(request) | {
            "sections": [(url, label, request.path.startswith(url)) for url, label in sections]
        }

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        waiting = Report.objects.filter(closed_at=None)
        context = {
            "reports": waiting.order_by("pk")[:SHOWN],
            "waiting": waiting.count(),
            "log": Intervention.objects.select_related("moderator", "person")[:SHOWN],
            "is_well": health.check().is_well,
        }
        return super().index(request, context)

    def health(self, request: HttpRequest) -> TemplateResponse:
        context = self.each_context(request) | {"title": _("Health"), "health": health.check()}
        return TemplateResponse(request, "admin/health.html", context)

    def outage(self, request: PersonRequest) -> TemplateResponse:
        context = self.each_context(request) | {"title": _("Declare an outage")}
        return TemplateResponse(request, "admin/outage.html", context | outages.context(request))


site = ModerationSite()
