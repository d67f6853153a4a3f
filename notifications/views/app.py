"""What makes the site an app: its manifest, its service worker and its offline page."""

import hashlib
import json

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

BACKGROUND_COLOR = "#fbf1dd"
OFFLINE_ASSETS = (
    "css/tokens.css",
    "css/site.css",
    "art/logo.svg",
    "art/town.svg",
    "vendor/fraunces/fraunces-latin-700-normal.woff2",
)


@require_safe
@cache_control(max_age=3600)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = (("any", 192), ("any", 512), ("maskable", 512))
    app = {
        "id": "/",
        "name": "Rent Party",
        "short_name": "Rent Party",
        "description": _("A property-trading board game for friends, played over days."),
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": BACKGROUND_COLOR,
        "theme_color": BACKGROUND_COLOR,
        "icons": [
            {
                "src": static(f"icons/{purpose}-{size}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for purpose, size in icons
        ],
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, to cover the whole site. Any change in it installs a new worker."""
    config = {
        "cache": "offline-" + hashlib.sha256(_offline_page().encode()).hexdigest()[:12],
        "offlinePage": reverse("offline"),
        "offlineAssets": [static(name) for name in OFFLINE_ASSETS],
        "icon": static("icons/any-192.png"),
        "badge": static("icons/badge-96.png"),
    }
    script = f"self.CONFIG = {json.dumps(config)};\n"
    script += f"importScripts({json.dumps(static('js/push-worker.js'))});\n"
    return HttpResponse(script, content_type="text/javascript")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_page())


def _offline_page() -> str:
    """Rendered without the request, so that nothing private can reach the browser's cache."""
    return render_to_string("notifications/offline.html")
