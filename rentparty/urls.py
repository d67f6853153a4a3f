from django.urls import include, path

from games import admin
from rentparty.health import healthz

urlpatterns = [
    path("healthz", healthz),
    path("admin/", admin.site.urls),
    path("api/", include("games.api.urls")),
    path("", include("accounts.urls")),
    path("", include("notifications.urls")),
    path("", include("games.urls")),
]
