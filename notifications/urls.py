from django.urls import path

from notifications.views import app, choices, devices

urlpatterns = [
    path("nudges/", choices.nudge_settings, name="nudge_settings"),
    path("nudges/history/", choices.nudge_history, name="nudge_history"),
    path("nudges/test/", choices.send_test, name="nudge_test"),
    path("nudges/dismiss/", choices.dismiss_trouble, name="nudge_dismiss"),
    path("nudges/devices/", devices.add, name="device_add"),
    path("nudges/devices/<int:device_id>/remove/", devices.remove, name="device_remove"),
    path("unsubscribe/<slug:token>", choices.unsubscribe, name="nudge_unsubscribe"),
    path("manifest.webmanifest", app.manifest, name="manifest"),
    path("service-worker.js", app.service_worker, name="service_worker"),
    path("offline/", app.offline, name="offline"),
]
