from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.urls import reverse

from accounts.errors import UserError
from accounts.models import Block
from clubs.actions import sweeping, tables
from clubs.models import ClubGame, Placing, Record
from games.actions import lobby, rematch, rooms
from games.actions.cpus import seating
from games.models import Table
from notifications.models import Notice
from tests.api.client import ApiClient
from tests.clubs.helpers import ClubTable, make_club, play, records
from tests.support.people import client_for, make_person

pytestmark = pytest.mark.django_db
FORM = {"pace": "24", "preset": "quick", "start_at_players": 2, "cpus_after": 0, "is_rated": "on"}


def enter(person, table_id, how):
    return client_for(person).post(reverse("enter_club_table", args=[table_id]), {how: ""})


def test_it_is_announced_starts_when_full_and_can_be_watched():
    club, [ada, ben, cleo] = make_club(3)
    client_for(ben).post(reverse("new_open_table", args=[club.pk]), FORM)
    table, calls = Table.objects.get(), Notice.objects.filter(topic=club.topic, is_open=True)
    assert (table.fair_trades, table.allows_seat_links) == (True, False)
    assert {notice.person for notice in calls.all()} == {ada, cleo, None}
    assert "It starts when 1 more sits down" in client_for(ada).get(club.get_absolute_url()).text
    assert enter(ada, table.pk, "sit").url == table.get_absolute_url()
    sweeping.sweep()
    assert (Table.objects.get().status, calls.exists()) == ("playing", False)
    assert enter(cleo, table.pk, "sit").url == club.get_absolute_url()
    assert client_for(cleo).get(enter(cleo, table.pk, "watch").url).status_code == 200


def test_cpus_take_the_empty_seats_if_asked_and_are_never_rated(later, settings):
    settings.LOBBY_HOURS = 1
    club, [ada, ben] = make_club(2)
    wait = timedelta(hours=2)
    filled, left = (tables.post(club.pk, ada, rooms.Room(), cpus_after=it) for it in (wait, None))
    tables.sit(filled.pk, ben)
    for minutes, status in (119, "lobby"), (1, "playing"):
        later(minutes=minutes)
        sweeping.sweep()
        assert Table.objects.get(pk=filled.pk).status == status
    assert [seat.is_cpu for seat in filled.seats.order_by("pk")] == [False, False, True, True]
    assert ClubGame.objects.get(table=left).stage == "closed"
    ClubTable(filled.pk).finish(None, ben, ada)
    with_cpus = records(club)
    other, people = make_club(2)
    play(other, people).finish(people[1])
    assert with_cpus == {"Ada": records(other)["Ada"], "Ben": (1, 0, records(other)["Ben"][2])}


def test_a_block_hides_a_table_and_its_call_both_ways():
    club, [ada, ben] = make_club(2)
    Block.objects.create(blocker=ben, blocked=ada)
    for host, other in (ada, ben), (ben, ada):
        table = tables.post(club.pk, host, rooms.Room(title=f"By {host}"))
        assert table.title not in client_for(other).get(club.get_absolute_url()).text
        listed = [ApiClient(one).get(f"clubs/{club.pk}/tables").text for one in (host, other)]
        assert [str(table.pk) in text for text in listed] == [True, False]
        with pytest.raises(UserError, match="cannot join"):
            tables.sit(table.pk, other)
    assert not Notice.objects.filter(topic=club.topic).exclude(person=None).exists()


def test_ratings_follow_results_and_are_rebuilt_the_same():
    club, people = make_club(3)
    ada, ben, cleo = people
    play(club, people).finish(cleo, ben)
    play(club, [ada, ben]).forfeit(ben)
    play(club, people).finish(cleo)
    kept, changes = records(club), list(Placing.objects.values_list("rating_change", flat=True))
    assert [kept[name][:2] for name in ("Ada", "Ben", "Cleo")] == [(3, 1), (3, 0), (2, 2)]
    assert kept["Cleo"][2] > kept["Ada"][2] > kept["Ben"][2]
    Record.objects.update(mu=0, rating=0, wins=9)
    Placing.objects.update(rating_change=0)
    call_command("rebuild_ratings", stdout=(said := StringIO()))
    assert "from 3 games" in said.getvalue()
    assert records(club) == kept
    assert list(Placing.objects.values_list("rating_change", flat=True)) == changes
    api = ApiClient(ada)
    rows = api.get(f"clubs/{club.pk}/standings").json()["standings"]
    assert [row["name"] for row in rows] == ["Cleo", "Ada", "Ben"]
    older = api.get(f"clubs/{club.pk}/results?before=3").json()["tables"]
    assert [table["number"] for table in older] == [2, 1]


def test_a_friendly_game_a_demo_and_a_game_with_no_other_member_are_not_rated(settings):
    club, [ada, ben] = make_club(2)
    play(club, [ada, ben], is_rated=False).finish(ada)
    table = tables.post(club.pk, ada, rooms.Room(start_at_players=3))
    seating.add(table.pk, ada)
    lobby.join(table.pk, make_person("Visitor"))
    ClubTable(table.pk).finish(ada)
    settings.CLOCK_SPEED = 2
    play(club, [ada, ben]).finish(ada)
    assert records(club) == {"Ada": (3, 3, None), "Ben": (2, 0, None)}


def test_a_rematch_stays_in_the_club():
    club, [ada, ben] = make_club(2)
    game = play(club, [ada, ben]).finish(ada)
    again = [rematch.rematch(game.id, person) for person in (ada, ben)][-1]
    assert ClubTable(again.pk).finish(ada).row.is_rated
    assert records(club)["Ada"][:2] == (2, 2)


def test_a_result_counts_on_commit_with_no_sweep(django_capture_on_commit_callbacks):
    club, people = make_club(2)
    game = play(club, people)
    with django_capture_on_commit_callbacks(execute=True):
        game.move(0, "forfeit")
    assert records(club)[game.people[1].name][:2] == (1, 1)
