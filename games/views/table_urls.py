from django.urls import path

from games.views import table

urlpatterns = [path("", table.table, name="table")]
