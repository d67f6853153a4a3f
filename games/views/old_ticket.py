"""What an email's link shows once its decision has passed."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts import languages
from games.actions.nudges import tickets
from games.actions.player_states import at_rematch_of, shown_at
from games.models import Table
from games.models.sql import seats_at


def page(request: HttpRequest, table_id: UUID, signature: str) -> HttpResponse:
    context: dict[str, object] = {"table_id": table_id}
    for table in Table.objects.filter(pk=table_id):
        seats = seats_at(table)
        if (seat := tickets.sent_to(signature, seats)) and seat.person:
            languages.follow_link(request, seat.person)
            seat.person.refuse_if_barred()
            context["state"] = shown_at(table, seats, seat.person_id)
            context["rematch"] = at_rematch_of(table, seat.person_id)
    return render(request, "table/ticket_expired.html", context, status=410)
