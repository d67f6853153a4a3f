from django.urls import path

from games.views import record, replay, sharing

urlpatterns = [
    path("t/<uuid:table_id>/replay/", replay.at_table, name="replay"),
    path("t/<uuid:table_id>/replay/<int:move>/", replay.at_table),
    path("t/<uuid:table_id>/game.json", record.download, name="download_game"),
    path("t/<uuid:table_id>/dice/", record.check_dice, name="check_dice"),
    path("t/<uuid:table_id>/share/", sharing.share, name="share"),
    path("dice/", record.check_file, name="check_file"),
    path("shared/<slug:key>/", sharing.shared, name="shared"),
    path("shared/<slug:key>/replay/", sharing.shared_replay, name="shared_replay"),
    path("shared/<slug:key>/replay/<int:move>/", sharing.shared_replay),
]
