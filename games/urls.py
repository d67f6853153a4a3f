from django.urls import include, path

from games.views import (
    estimate,
    home,
    invites,
    landlords,
    lobby,
    local,
    preferences,
    profile,
    rooms,
    rules,
    ticket,
)

urlpatterns = [
    path("", home.home, name="home"),
    path("new/", rooms.new_room, name="new_room"),
    path("new/estimate/", estimate.as_typed, name="room_estimate"),
    path("solo/", local.new_game, {"shared": False}, name="new_solo"),
    path("pass-and-play/", local.new_game, {"shared": True}, name="new_shared"),
    path("preferences/", preferences.preferences, name="preferences"),
    path("profile/", profile.profile, name="profile"),
    path("rules/", rules.rules, name="rules"),
    path("rules/demo", rules.demo, name="rules_demo"),
    path("rules/landlords/", landlords.rules, name="landlords_rules"),
    path("rules/landlords/paper/", landlords.paper, name="landlords_paper"),
    path("join/", invites.enter_code, name="enter_code"),
    path("join/<str:code>/", invites.invite, name="invite"),
    path("watch/<slug:key>/", invites.watch, name="watch"),
    path("t/<uuid:table_id>/go/<slug:signature>/", ticket.ticket, name="ticket"),
    path("t/<uuid:table_id>/go/<slug:signature>/tap", ticket.tap),
    path("t/<uuid:table_id>/lobby/", lobby.act, name="lobby_act"),
    path("t/<uuid:table_id>/", include("games.views.table_urls")),
    path("", include("games.views.recap_urls")),
]
