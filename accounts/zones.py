from functools import cache
from urllib.parse import unquote
from zoneinfo import available_timezones

from django.http import HttpRequest


@cache
def zone_names() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def browser_zone(request: HttpRequest) -> str | None:
    """The zone that the browser reports in its `tz` cookie, if it is a real one."""
    name = unquote(request.COOKIES.get("tz", ""))
    return name if name in zone_names() else None
