from django.urls import path

from games.views import chat, company, orders, table

urlpatterns = [
    path("", table.table, name="table"),
    path("chat/", chat.page, name="table_chat"),
    path("chat/news/", chat.news, name="table_chat_news"),
    path("players/<int:person_id>/", company.player, name="table_player"),
    path("orders/", orders.page, name="table_orders"),
    path("next/", orders.next_game, name="next_game"),
    path("rematch/", company.play_again, name="rematch"),
    path("settings/", company.settings, name="table_settings"),
]
