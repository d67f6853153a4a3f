"""Being away, which covers all of the caller's games over days."""

from contextlib import suppress
from datetime import date, datetime

from django.utils.translation import gettext as _

from accounts.models import Person
from games.actions import away
from games.api import shapes
from games.api.routing import Call, route
from games.errors import Invalid


@route("GET", "me/away", gives=shapes.Away)
def show_away(call: Call) -> shapes.Away:
    """Until when you are away, or null."""
    return shapes.Away(call.person.away_until if call.person.is_away else None)


@route("PUT", "me/away", takes=shapes.GoAway, gives=shapes.Away)
def go_away(call: Call) -> shapes.Away:
    """Let stand-ins play your games over days, for up to 30 days."""
    away.go(call.person, _read_time(call.body(shapes.GoAway).until.strip(), call.person))
    return show_away(call)


@route("DELETE", "me/away", gives=shapes.Away)
def come_back(call: Call) -> shapes.Away:
    """Come back. If you were not away, nothing changes."""
    away.come_back(call.person)
    return show_away(call)


def _read_time(text: str, person: Person) -> datetime:
    with suppress(ValueError):
        return away.morning_of(date.fromisoformat(text), person)
    try:
        at = datetime.fromisoformat(text)
    except ValueError:
        raise Invalid(_("Give “until” in ISO 8601, such as 2027-08-14T09:00:00Z.")) from None
    return at if at.tzinfo else at.replace(tzinfo=person.zone)
