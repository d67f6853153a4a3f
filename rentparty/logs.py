"""Log lines: readable on a terminal, JSON anywhere else, and with no secret in either.

Paths hold invites, private links and mail links, so a path is logged as the route that it took.
"""

import logging
import re
import sys
from urllib.parse import unquote

import redis
import structlog
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.db import OperationalError
from django.http import HttpRequest
from django.urls import ResolverMatch, resolve
from kombu.exceptions import OperationalError as BrokerError
from structlog.typing import EventDict

_PATH = re.compile(r"""(https?://[^\s/'"]+)?(/[^\s'"<>(),]*)""")
_SECRETS = [
    re.compile(r"(?<=://)[^\s/]+(?=@)"),  # a URL's user and password
    re.compile(r"(?<=\brp_)[\w-]{20,}"),  # an API token
    re.compile(r"(?<=DETAIL:  ).*"),  # the row that PostgreSQL refused
]
_OUTAGES = (OperationalError, BrokerError, redis.ConnectionError, redis.TimeoutError)
_SHORTEST_SECRET = 6


def formatter() -> logging.Formatter:
    renderer: structlog.typing.Processor = (
        structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)
        if sys.stderr.isatty()
        else structlog.processors.JSONRenderer()
    )
    return structlog.stdlib.ProcessorFormatter(
        foreign_pre_chain=[
            structlog.processors.TimeStamper(fmt="iso"),
            structlog.stdlib.add_log_level,
            structlog.stdlib.add_logger_name,
            _shorten_the_expected,
            structlog.processors.format_exc_info,
            _keep_secrets,
        ],
        processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, renderer],
    )


def _shorten_the_expected(_logger: object, _level: str, line: EventDict) -> EventDict:
    """A service that is down fails everything alike, several times a second."""
    error = line["exc_info"][1] if line.get("exc_info") else None
    if isinstance(error, DisallowedHost):
        line["event"] = f"A request for another address than RENTPARTY_URL was refused: {error}"
        line["event"] = line["event"].partition(" You may need")[0]
        del line["exc_info"]
    elif isinstance(error, _OUTAGES):
        line["event"] = line["event"].partition("\n")[0]
        line["error"] = f"{type(error).__name__}: {error}"
        del line["exc_info"]
    return line


def _keep_secrets(_logger: object, _level: str, line: EventDict) -> EventDict:
    known = [settings.SECRET_KEY, settings.VAPID_PRIVATE_KEY, settings.EMAIL_HOST_PASSWORD]
    request = getattr(line["_record"], "request", None)
    if isinstance(request, HttpRequest):
        match = _match(request.path)
        line["method"], line["route"] = request.method, f"/{match.route}" if match else "unknown"
        known += _typed_parts(match) if match else [request.path]
        known += [unquote(value) for value in re.findall(r"=([^&]+)", _query(request))]
    for field in line.keys() & {"event", "error", "exception"}:
        text = _PATH.sub(_as_route, line[field])
        for secret in known:
            text = text.replace(secret, "***") if len(secret) >= _SHORTEST_SECRET else text
        for pattern in _SECRETS:
            text = pattern.sub("***", text)
        line[field] = text
    return line


def _as_route(found: re.Match[str]) -> str:
    origin, path = found[1] or "", found[2].partition("?")[0]
    match = _match(unquote(path).rstrip(".:"))
    if match and _typed_parts(match):
        return f"{origin}/{match.route}"
    # On another site, it may be a push endpoint or a webhook.
    return f"{origin}/***" if origin and not match else origin + path


def _match(path: str) -> ResolverMatch | None:
    for candidate in (path, f"{path}/"):
        try:
            return resolve(candidate)
        except Exception:  # Even a broken URLconf: logging prints a line that it fails on, raw.
            continue
    return None


def _typed_parts(match: ResolverMatch) -> list[str]:
    """Ids are numbers and UUIDs, and open nothing by themselves. Any other part may."""
    return [part for part in match.kwargs.values() if isinstance(part, str)]


def _query(request: HttpRequest) -> str:
    return str(request.META.get("QUERY_STRING", ""))
