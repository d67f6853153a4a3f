"""A request for the public https address came over TLS, whether or not the proxy says so.

Tunnels differ in that, and without it there would be no HSTS, and Google would be told of http.
"""

from typing import Any

from django.conf import settings


def behind_tls(app: Any) -> Any:
    if not settings.PUBLIC_URL.startswith("https://"):
        return app
    public_host = (b"host", settings.PUBLIC_URL.removeprefix("https://").encode())

    async def secured(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if public_host in scope["headers"]:
            scope = scope | {"scheme": "https"}
        await app(scope, receive, send)

    return secured
