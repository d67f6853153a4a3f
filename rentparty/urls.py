from django.urls import include, path

from games import admin
from rentparty import error_pages, proxy, reachability
from rentparty.health import healthz

handler400 = error_pages.bad_request

urlpatterns = [
    path("healthz", healthz),
    path("reachable/<slug:challenge>", reachability.answer, name="reachable"),
    path("t/<uuid:id>/socket", proxy.not_upgraded, name="not_upgraded"),
    path("admin/", admin.site.urls),
    path("api/", include("games.api.urls")),
    path("", include("accounts.urls")),
    path("", include("notifications.urls")),
    path("", include("games.urls")),
    path("", include("clubs.urls")),
]
