"""Places on these pages where an app that is built on them can add a part of its own.

A template marks one with `{% slot "name" arguments %}`, and an app fills it in AppConfig.ready.
"""

from collections import defaultdict
from collections.abc import Callable

from django.http import HttpRequest
from django.utils.safestring import SafeString

Part = Callable[..., str]
"""From the request and the slot's arguments to HTML."""

_parts: dict[str, list[Part]] = defaultdict(list)


def register(name: str, part: Part) -> None:
    if part not in _parts[name]:
        _parts[name].append(part)


def fill(name: str, request: HttpRequest, *arguments: object) -> SafeString:
    return SafeString("".join(part(request, *arguments) for part in _parts[name]))
