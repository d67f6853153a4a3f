"""What makes the site an app: its manifest, its service worker and its offline page."""

import hashlib
import json
import re

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.cache import add_never_cache_headers, patch_cache_control, patch_vary_headers
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts import links, sessions

BACKGROUND_COLOR = "#fbf1dd"
OFFLINE_ASSETS = (
    "css/tokens.css",
    "css/site.css",
    "js/offline.js",
    "js/network.js",
    "art/logo.svg",
    "art/town.svg",
    "vendor/fraunces/fraunces-latin-700-normal.woff2",
)


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = (("any", 192), ("any", 512), ("maskable", 512))
    app = {
        "id": "/",
        "lang": get_language(),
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
    starts_signed_out = _app_starts_signed_out(request.headers.get("User-Agent", ""))
    if starts_signed_out and (person := sessions.signed_in(request)) and person.is_guest:
        # The app has no address bar, and a guest has no other way to sign in.
        app["start_url"] = f"{links.private_link(person)}?app"
    response = JsonResponse(app, content_type="application/manifest+json")
    if starts_signed_out:
        add_never_cache_headers(response)
    else:
        patch_cache_control(response, private=True, max_age=3600)
        patch_vary_headers(response, ["Cookie"])
    return response


def _app_starts_signed_out(user_agent: str) -> bool:
    """Before iOS 17.2, a Home Screen app gets none of Safari's cookies. An iPad poses as a Mac."""
    found = re.search(r"(?:iPhone|CPU) OS (\d{1,3})_(\d{1,3})", user_agent) or re.search(
        r"Macintosh.{0,200}Version/(\d{1,3})\.(\d{1,3})", user_agent
    )
    return found is not None and (int(found[1]), int(found[2])) < (17, 2)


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
    """A page that has lost the site asks for this one's head every second, until it answers."""
    return HttpResponse(_offline_page() if request.method == "GET" else "")


def _offline_page() -> str:
    """Rendered without the request, so that nothing private can reach the browser's cache."""
    return render_to_string("notifications/offline.html")
