"""What every screen shares: it is read-only, and its buttons each lead to a form for a reason."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from accounts.errors import UserError
from accounts.views.common import PersonRequest, posted
from games.actions.moderation import Ruling
from games.admin.forms import ReasonForm
from games.amounts import number_in
from games.models import Report

M = TypeVar("M", bound=Model)

MOST_LISTED = 1000
SEARCH_LIMIT = 300


@dataclass(frozen=True)
class Button:
    slug: str
    label: StrOrPromise
    explanation: StrOrPromise
    act: Callable[..., str | None]
    """Takes the ruling, the subject and the form's other answers. It may give a link to show."""
    form: type[ReasonForm] = ReasonForm
    applies: Callable[[Any], object] = lambda subject: True
    is_grave: bool = False


class FirstPages(Paginator[Any]):
    """Counts no further than anyone would page, so that a list costs the same at any size."""

    @cached_property
    def count(self) -> int:
        assert isinstance(self.object_list, QuerySet)
        return self.object_list.order_by().values("pk")[:MOST_LISTED].count()


class ReadOnlyAdmin(admin.ModelAdmin[M]):
    buttons: Sequence[Button] = ()
    change_list_template = "admin/list.html"
    paginator = FirstPages
    list_per_page = 25
    list_max_show_all = 0
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    sortable_by = ()
    actions = None

    def describe(self, request: PersonRequest, subject: M) -> dict[str, Any]:
        """The context of the subject's own page."""
        return {}

    def search(self, subjects: QuerySet[M], typed: str) -> QuerySet[M]:
        return subjects

    def offered(self, subject: M, report: Report | None = None) -> list[tuple[str, Button]]:
        query = f"?report={report.pk}" if report else ""
        return [
            (f"{page_of(subject)}{button.slug}/{query}", button)
            for button in self.buttons
            if button.applies(subject)
        ]

    # What Django asks

    def has_view_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return self.admin_site.has_permission(request)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django lets the query string filter on any column, which could spell out a seed."""
        return False

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[M], search_term: str
    ) -> tuple[QuerySet[M], bool]:
        typed = "".join(filter(str.isprintable, " ".join(search_term[:SEARCH_LIMIT].split())))
        return self.search(queryset, typed) if typed else queryset, False

    def get_urls(self) -> list[URLPattern]:
        """No address adds, changes or deletes a row."""
        guard, name = self.admin_site.admin_view, f"{self.opts.app_label}_{self.opts.model_name}"
        key = "<uuid:pk>" if self.opts.pk.get_internal_type() == "UUIDField" else "<int:pk>"
        return [
            path("", guard(self.list_view), name=f"{name}_changelist"),
            path(f"{key}/", guard(self.page_view), name=f"{name}_change"),
            *(
                path(f"{key}/{button.slug}/", guard(self.button_view), {"button": button})
                for button in self.buttons
            ),
        ]

    # Views

    def list_view(self, request: HttpRequest) -> HttpResponse:
        """Only a search, a page and this list's own filters are read from the query string."""
        filters = [getattr(one, "parameter_name", "") for one in self.list_filter]
        query = request.GET.copy()
        for key in set(query).difference(["q", "p", *filters]):
            del query[key]
        query["q"] = query.get("q", "").replace("\0", "")
        request.GET = query  # type: ignore[assignment]
        title = str(self.opts.verbose_name_plural).capitalize()
        return self.changelist_view(request, {"title": title, "most_listed": MOST_LISTED})

    def page_view(self, request: PersonRequest, pk: object) -> HttpResponse:
        subject = self._subject(request, pk)
        context = {"title": str(subject), "subject": subject, "buttons": self.offered(subject)}
        template = f"admin/{self.opts.model_name}.html"
        return self._render(request, template, context | self.describe(request, subject))

    def button_view(self, request: PersonRequest, pk: object, button: Button) -> HttpResponse:
        subject = self._subject(request, pk)
        report = Report.objects.filter(pk=number_in(request.GET, "report")).first()
        back = page_of(report or subject)
        form = button.form(posted(request), subject)
        context = {"title": button.label, "subject": subject, "button": button, "back": back}
        if form.is_valid():
            answers = dict(form.cleaned_data)
            ruling = Ruling(request.user, answers.pop("reason"), report)
            try:
                link = button.act(ruling, subject, **answers)
            except UserError as refusal:
                form.add_error(None, refusal.message)
            else:
                if link:
                    return self._render(request, "admin/rescue.html", context | {"link": link})
                messages.success(request, _("Done, and written in the log."))
                return redirect(back)
        return self._render(request, "admin/reason.html", context | {"form": form})

    def _subject(self, request: HttpRequest, pk: object) -> M:
        if subject := self.get_queryset(request).filter(pk=pk).first():
            return subject
        raise Http404

    def _render(self, request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
        return TemplateResponse(request, template, self.admin_site.each_context(request) | context)


def page_of(subject: Model) -> str:
    meta = subject._meta
    return reverse(f"admin:{meta.app_label}_{meta.model_name}_change", args=[subject.pk])
