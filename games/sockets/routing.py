from channels.routing import URLRouter
from channels.security.websocket import AllowedHostsOriginValidator, WebsocketDenier
from channels.sessions import CookieMiddleware
from django.urls import path, re_path

from games.sockets.consumer import TableConsumer

_routes = [
    path("t/<uuid:table_id>/socket", TableConsumer.as_asgi()),  # type: ignore[no-untyped-call]
    re_path("", WebsocketDenier.as_asgi()),
]
sockets = AllowedHostsOriginValidator(CookieMiddleware(URLRouter(_routes)))
