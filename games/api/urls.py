from django.urls import path, re_path
from django.utils.module_loading import autodiscover_modules

from games.api import away, calls, chat, invitations, orders, seat_links  # noqa: F401  Importing declares the routes.
from games.api.routing import ROUTES, Route, dispatch
from games.api.schema import openapi

autodiscover_modules("api")  # And so does any other app's `api` module.

_by_path: dict[str, dict[str, Route]] = {}
for route in ROUTES:
    _by_path.setdefault(route.path.replace("{id}", "<uuid:id>"), {})[route.method] = route

urlpatterns = [
    path("openapi.json", openapi),
    *(path(address, dispatch, {"routes": routes}) for address, routes in _by_path.items()),
    re_path(r"", dispatch, {"routes": {}}),
]
