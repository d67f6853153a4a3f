from collections.abc import Sequence
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.catalog import COLORS, TOKENS
from accounts.qr import qr_svg
from accounts.throttle import Throttled
from accounts.views.common import PersonRequest
from games.actions import acquaintances, colors, invitations, inviting, lobby
from games.actions.access import TableAccess
from games.actions.cpus import seating
from games.actions.player_states import shown_at
from games.amounts import read_amount
from games.errors import Illegal, Invalid
from games.models import Invitation
from games.pages import chat, cpu_choices
from games.pages.summary import describe
from games.pages.table_info import SeatInfo, TableInfo
from games.rulesets.phrase import Phrase
from games.table.state import Status
from games.translating import spoken
from notifications.reachability import unreachable

MOST_TO_INVITE = 60


def page(request: PersonRequest, access: TableAccess) -> HttpResponse:
    """The table's page until the game starts."""
    table, seat, info = access.table, access.seat, TableInfo.of(access.table)
    out_of_reach = unreachable([other.person for other in access.seats if other.person])
    choices = {
        *lobby.free_tokens(access.seats, request.user if seat else None),
        seat.token if seat else "",
    }
    open_colors = [seat.color, *colors.open_to(access.seats, request.user)] if seat else []
    absent = invitations.absent(table, access.seats)
    has_room = invitations.has_room(table, access.seats)
    missing = [one.seat.name for one in absent if one.status == Invitation.Status.HELD]
    context = {
        "table": info,
        "code": table.code if seat else "",
        "invite_url": table.invite_url if seat else "",
        "lobby_until": table.lobby_until,
        "host_id": table.host_id,
        "state": shown_at(table, access.seats, request.user.pk, is_watching=seat is None),
        "invited": [(one.pk, SeatInfo.of(one.seat), one.status, one.sender_id) for one in absent],
        "acquaintances": _yet_to_invite(request, access, absent) if seat and has_room else [],
        "missing": spoken(Phrase("{names}", {"names": missing})) if missing else "",
        "seats": [(SeatInfo.of(other), other.person_id in out_of_reach) for other in access.seats],
        "my_seat": seat and SeatInfo.of(seat),
        "is_host": seat is not None and seat.person_id == table.host_id,
        "is_closed": table.status == Status.CLOSED,
        "has_room": has_room,
        "may_start": len(access.seats) in table.ruleset.seat_counts,
        "start_at": table.start_at_players,
        "start_counts": [count for count in table.ruleset.seat_counts if count > len(access.seats)],
        "summary": describe(info),
        "tokens": {token: name for token, name in TOKENS.items() if token in choices},
        "colors": {color: name for color, name in COLORS.items() if color in open_colors},
        "characters": cpu_choices.characters(seating.free_characters(access.seats)),
        "levels": cpu_choices.levels(),
        "qr": qr_svg(table.invite_url) if seat else "",
        "link_is_local": settings.PUBLIC_URL_IS_LOCAL,
        "mail_is_printed": settings.EMAIL_IS_PRINTED,
        "chat": chat.listed(access, request.user.pk),
    }
    return render(request, "games/lobby.html", context)


def _yet_to_invite(
    request: PersonRequest, access: TableAccess, absent: Sequence[Invitation]
) -> list[acquaintances.Acquaintance]:
    left_out = {
        *(seat.person_id for seat in access.seats),
        *(one.person_id for one in absent),
        *access.table.exclusions.values_list("person", flat=True),
    }
    found = acquaintances.of(request.user, 0, MOST_TO_INVITE + len(left_out))
    return [one for one in found if one.id not in left_out][:MOST_TO_INVITE]


@require_POST
@login_required(redirect_field_name=None)
def act(request: PersonRequest, table_id: UUID) -> HttpResponse:
    person = request.user
    action, _colon, argument = request.POST.get("do", "").partition(":")
    try:
        match action:
            case "start":
                lobby.start(table_id, person, without_invited=argument == "without")
            case "invite":
                inviting.invite(table_id, person, read_amount(argument))
            case "decline":
                lobby.decline(table_id, person)
                return redirect("home")
            case "release":
                lobby.release(table_id, person, read_amount(argument))
            case "start_at":
                count = read_amount(argument) if argument else None
                lobby.set_start_at_players(table_id, person, count)
            case "extend":
                lobby.extend(table_id, person)
            case "token":
                lobby.change_token(table_id, person, argument)
            case "color":
                lobby.change_color(table_id, person, argument)
            case "cpu":
                seating.add(table_id, person, argument, request.POST.get("level", ""))
            case "remove":
                lobby.remove(table_id, person, read_amount(argument))
            case "leave":
                lobby.leave(table_id, person)
                return redirect("home")
            case "stop_watching":
                lobby.stop_watching(table_id, person)
                return redirect("home")
            case _:
                return HttpResponse(status=400)
    except (Illegal, Invalid, Throttled) as refusal:
        messages.error(request, refusal.message)
    return redirect("table", table_id)
