import logging
import math
from contextlib import suppress
from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.views.common import PersonRequest
from games.actions import moderation
from games.actions.access import TableAccess
from games.actions.chat.reading import PAGE, lines_of
from games.admin import forms, nudges
from games.admin.base import MOST_LISTED, Button, ReadOnlyAdmin
from games.admin.people import people_like
from games.admin.site import SHOWN, site
from games.amounts import number_in
from games.codes import read_code
from games.errors import Invalid
from games.models import Seat, Table
from games.models.sql import seats_at
from games.pages.summary import describe
from games.pages.table_info import TableInfo
from games.table.state import Status
from games.table.view import seen, view
from games.translating import spoken
from notifications import topics

logger = logging.getLogger(__name__)

MOVES_A_PAGE = 50
STATES = {
    Status.LOBBY: _("In the lobby"),
    Status.PLAYING: _("Playing"),
    Status.PAUSED: _("Paused"),
    Status.FINAL_CALL: _("Final call"),
    Status.FINISHED: _("Finished"),
    Status.CLOSED: _("Lobby closed"),
}


def _is_running(table: Table) -> bool:
    return table.is_running


@admin.register(Table, site=site)
class Tables(ReadOnlyAdmin[Table]):
    list_display = ("name", "state", "players")
    search_fields = ("code",)
    search_help_text = _("A room code, an invite link, or a player’s name or email address.")
    ordering = ("-created_at",)
    buttons = (
        Button(
            "pause",
            _("Pause the game"),
            _("Stops every clock until all the players are ready. The table reads your reason."),
            moderation.pause,
            applies=lambda table: table.status == Status.PLAYING,
        ),
        Button(
            "extend",
            _("Extend the deadline"),
            _("Moves back every running clock, vote and final call. The table reads your reason."),
            moderation.extend,
            forms.ExtensionForm,
            applies=lambda table: table.status in (Status.PLAYING, Status.FINAL_CALL),
        ),
        Button(
            "clear-strike",
            _("Clear a strike"),
            _(
                "Takes back one missed turn. If it had brought a stand-in, its player gets the "
                "seat back. The table reads your reason."
            ),
            moderation.clear_strike,
            forms.SeatForm,
            applies=_is_running,
        ),
        Button(
            "rename",
            _("Rename the table"),
            _("The table reads your reason."),
            moderation.retitle,
            forms.TitleForm,
        ),
        Button(
            "forfeit",
            _("Forfeit a seat"),
            _("Takes a player out of the game, for good. The table reads your reason."),
            moderation.forfeit,
            forms.SeatForm,
            applies=_is_running,
            is_grave=True,
        ),
        Button(
            "end",
            _("End the game"),
            _("The scores as they stand decide it, for good. The table reads your reason."),
            moderation.end,
            applies=_is_running,
            is_grave=True,
        ),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        seats = Prefetch("seats", Seat.objects.select_related("person"))
        return super().get_queryset(request).defer("snapshot", "seed").prefetch_related(seats)

    @admin.display(description=_("table"))
    def name(self, table: Table) -> str:
        return f"{table.title} · {table.code}"

    @admin.display(description=_("state"))
    def state(self, table: Table) -> Any:
        return STATES[Status(table.status)]

    @admin.display(description=_("players"))
    def players(self, table: Table) -> str:
        return ", ".join(seat.name for seat in table.seats.all())

    def search(self, subjects: QuerySet[Table], typed: str) -> QuerySet[Table]:
        people = people_like(typed).order_by("-pk")[:MOST_LISTED]
        found = Seat.objects.filter(person__in=people).values("table")
        match = Q(pk__in=found)
        with suppress(Invalid):
            match |= Q(code=read_code(typed))
        return subjects.filter(match)

    def describe(self, request: PersonRequest, subject: Table) -> dict[str, Any]:
        seats = seats_at(subject)
        context = {
            "state": self.state(subject),
            "summary": describe(TableInfo.of(subject)),
            "players": [{"seat": seat} for seat in seats],
            "reports": subject.reports.order_by("-pk")[:SHOWN],
            "log": subject.interventions.select_related("moderator", "person")[:SHOWN],
            "webhook": topics.webhook_for(str(subject.pk)),
            "attempts": nudges.attempts(topic=str(subject.pk), person=None),
            **_chat(subject, seats, number_in(request.GET, "chat")),
        }
        try:
            if subject.started_at:
                context |= _game(subject, seats)
                context |= _story(subject, seats, number_in(request.GET, "story"))
        except Exception:
            # The health page sends moderators to the very tables that cannot be read.
            logger.exception("Table %s could not be shown.", subject.pk)
            context["is_unreadable"] = True
        return context


def _game(table: Table, seats: list[Seat]) -> dict[str, Any]:
    public = view(table.load_engine(), None)
    players = [
        {
            "seat": seat,
            "strikes": public.strikes[seat.number],
            "stand_in": public.stand_ins.get(seat.number),
            "is_out": seat.number not in public.still_in,
            "has_won": seat.number in public.winners,
            "is_awaited": seat.number in public.awaited or seat.number in public.unready,
            "deadline": None if public.pause else public.deadlines.get(seat.number),
        }
        for seat in seats
    ]
    return {"players": players, "pause": public.pause}


def _story(table: Table, seats: list[Seat], asked: int) -> dict[str, Any]:
    page, links = _paged(table.version, MOVES_A_PAGE, asked)
    moves = {
        event.number: seen(table.ruleset, event.entry(table.ruleset), None)
        for event in table.events.filter(number__range=page)
    }
    names_at = TableAccess(table, seats, None).names_at
    story = [
        (move.at, [spoken(line, names_at(number)) for line in move.story])
        for number, move in moves.items()
        if move.story
    ]
    return {"story": story, "story_pages": links}


def _chat(table: Table, seats: list[Seat], asked: int) -> dict[str, Any]:
    last = table.messages.values_list("number", flat=True).last() or 0
    page, links = _paged(last, PAGE, asked)
    messages = table.messages.filter(number__range=page).select_related("person")
    return {"lines": lines_of(messages, seats), "chat_pages": links}


def _paged(last_number: int, size: int, asked: int) -> tuple[tuple[int, int], dict[str, int]]:
    """The numbers on a page, by default the last, and the pages around it."""
    pages = max(1, math.ceil(last_number / size))
    page = min(asked or pages, pages)
    links = {"page": page, "pages": pages, "earlier": page - 1, "later": (page + 1) % (pages + 1)}
    return ((page - 1) * size + 1, page * size), links
