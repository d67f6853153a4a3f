from django.urls import include, path

from clubs.views import club, joining, members, rules, seasons, settings, spreadsheets, tables

in_a_club = [
    path("", club.page, name="club"),
    path("standings/", club.standings, name="club_standings"),
    path("standings.csv", spreadsheets.club_standings, name="club_csv"),
    path("history/", club.history, name="club_history"),
    path("playing/", club.playing, name="club_playing"),
    path("members/", members.page, name="club_members"),
    path("settings/", settings.page, name="club_settings"),
    path("tables/new/", tables.new, name="new_open_table"),
    path("seasons/", seasons.listed, name="club_seasons"),
    path("seasons/new/", seasons.new, name="new_season"),
]

urlpatterns = [
    path("clubs/new/", joining.new, name="new_club"),
    path("clubs/join/<str:code>/", joining.invite, name="club_invite"),
    path("clubs/tables/<uuid:table_id>/", tables.enter, name="enter_club_table"),
    path("clubs/<uuid:club_id>/", include(in_a_club)),
    path("seasons/<uuid:season_id>/", seasons.page, name="season"),
    path("seasons/<uuid:season_id>/change/", seasons.edit, name="change_season"),
    path("seasons/<uuid:season_id>/standings.csv", spreadsheets.season, name="season_csv"),
    path("rules/clubs/", rules.page, name="club_rules"),
]
