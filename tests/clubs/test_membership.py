from uuid import uuid4

import pytest
from django.test import Client
from django.urls import reverse

from accounts import lifecycle
from accounts.errors import UserError
from accounts.models import Block
from clubs.actions import club_settings, membership, tables
from clubs.actions.membership import Change
from clubs.models import Club
from games.actions import lobby, rooms
from games.models import Intervention, Seat, Watcher
from notifications import topics
from notifications.models import Notice
from tests.api.client import ApiClient
from tests.clubs.helpers import make_club, make_season, play, tables_of, to_next_round
from tests.guards.world import Caller, routes
from tests.support.people import client_for, make_person, who

pytestmark = pytest.mark.django_db
DISCORD = "https://discord.com/api/webhooks/1/secret"


def organizers(club):
    return [member.name for member in club.members.active().filter(is_organizer=True)]


def change(club, by, person, what):
    return membership.change(club.pk, by, club.members.get(person=person).pk, what)


def test_a_newcomer_founds_a_club_and_a_guest_joins_by_its_link():
    founder, guest = Client(), Client()
    page = founder.post("/clubs/new/", {"title": "  The <b>Moles</b> ", "name": "Ada"}, follow=True)
    club = Club.objects.get()
    assert "The &lt;b&gt;Moles" in page.text
    assert club.invite_url in page.text
    joined = guest.post(f"/clubs/join/{club.code.lower()}/", {"name": "ada"})
    assert (joined.url, who(guest).is_guest) == (club.get_absolute_url(), True)
    assert [member.name for member in club.members.order_by("pk")] == ["Ada", "ada (2)"]
    assert guest.get(club.invite_url).url == club.get_absolute_url()


def test_an_outsider_gets_what_they_would_for_no_club_at_all():
    club, people = make_club(2)
    season = make_season(club, people)
    [game], outsider = tables_of(season), Caller(make_person("Sam"))
    ids = {"seasons/<": season.pk, "tables/<": game.id, "clubs/<": club.pk}
    asked = 0
    for route in routes():
        is_ours = "clubs/" in route or "seasons/" in route or route.endswith(("/sit", "/watch"))
        if is_ours and "id>" in route and not route.startswith("/admin/"):
            real = next(pk for part, pk in ids.items() if part in route)
            head, tail = route.partition("<")[0], route.partition(">")[2]
            for method in "GET", "POST":
                one, other = (outsider.ask(method, f"{head}{pk}{tail}") for pk in (real, uuid4()))
                assert one.status_code in (404, 405) or "is not what this call" in one.text, route
                assert (one.status_code, len(one.text)) == (other.status_code, len(other.text))
                assert club.name not in one.text
                asked += one.status_code == 404
    assert asked >= 35


def test_a_spectator_from_outside_learns_nothing_of_the_club():
    club, people = make_club(2)
    season, fan = make_season(club, people), make_person("Fan")
    [game] = tables_of(season)
    lobby.watch(game.id, fan)
    seen = "".join(client_for(fan).get(path).text for path in (game.url, "/"))
    seen += ApiClient(fan).get(f"tables/{game.id}").text
    assert not any(str(secret) in seen for secret in (club.name, club.pk, season.name, season.pk))
    assert season.get_absolute_url() in client_for(people[0]).get(game.url).text


def test_a_replaced_link_admits_nobody_and_guessing_is_throttled():
    club, [ada] = make_club(1)
    old, api = club.invite_url, ApiClient(make_person("Ben"))
    new = club_settings.replace_invite(club.pk, ada).club.invite_url
    assert api.post("clubs/join", {"code": old}).status_code == 404
    assert api.post("clubs/join", {"code": f" {new} "}).json()["id"] == str(club.pk)
    assert [api.post("clubs/join", {"code": old}).status_code for _ in range(21)][-1] == 429


def test_someone_removed_loses_the_clubs_tables_and_stays_out_until_let_back():
    club, [ada, ben, cleo] = make_club(3)
    game, season = play(club, [ada, cleo]), make_season(club, [ada, ben], start=False)
    tables.watch(game.id, ben)
    waiting = tables.post(club.pk, ben, rooms.Room())
    with pytest.raises(UserError, match="Only an organizer"):
        change(club, cleo, ben, Change.REMOVE)
    change(club, ada, ben, Change.REMOVE)
    assert not Watcher.objects.exists()
    assert not Seat.objects.filter(table=waiting).exists()
    assert season.entries.count() == 1
    told = Notice.objects.filter(person=ben, topic=club.topic, is_open=True)
    assert [notice.title for notice in told] == ["An organizer removed you from the club"]
    assert client_for(ben).get(club.invite_url).status_code == 403
    change(club, ada, ben, Change.READMIT)
    assert membership.join(club, ben).is_active


def test_a_club_always_has_an_organizer_and_goes_with_its_last_member():
    club, [ada, ben, cleo, dev] = make_club(4)
    with pytest.raises(UserError, match="needs an organizer"):
        change(club, ada, ada, Change.DEMOTE)
    assert organizers(club) == ["Ada"]
    membership.leave(club.pk, ada)
    assert organizers(club) == ["Ben"]
    lifecycle.erase(ben)
    assert organizers(club) == ["Cleo"]
    lifecycle.bar(cleo, None, "Spam")
    assert organizers(club) == ["Cleo", "Dev"]
    membership.leave(club.pk, dev)
    lifecycle.erase(cleo)
    assert not Club.objects.exists()
    assert not Notice.objects.filter(topic=club.topic).exists()


def test_a_block_by_an_organizer_and_the_limits_keep_people_out(monkeypatch):
    club, [ada, _ben] = make_club(2)
    Block.objects.create(blocker=ada, blocked=(pest := make_person("Pest")))
    with pytest.raises(UserError, match="cannot join"):
        membership.join(club, pest)
    monkeypatch.setattr(membership, "MOST_MEMBERS", 2)
    with pytest.raises(UserError, match="is full"):
        membership.join(club, make_person("Cleo"))
    monkeypatch.setattr(membership, "MOST_CLUBS", 1)
    with pytest.raises(UserError, match="Leave one first"):
        membership.found(ada, "Another")


def test_one_checked_channel_hears_the_news_and_goes_with_whoever_added_it():
    club, [ada, ben] = make_club(2)
    page, client = reverse("club_settings", args=[club.pk]), client_for(ada)
    refused = client.post(page, {"do": "connect", "webhook": "https://example.org/hook"})
    assert (refused.status_code, 'id="webhook_error"' in refused.text) == (400, True)
    assert client_for(ben).post(page, {"do": "connect", "webhook": DISCORD}).status_code == 403
    assert (
        "secret" not in client.post(page, {"do": "connect", "webhook": DISCORD}, follow=True).text
    )
    play(club, [ada, ben], title="Lunch").finish(ben)
    heard = Notice.objects.filter(topic=topics.webhook_for(club.topic).topic, person=None)
    assert [(one.title, one.is_open) for one in heard.order_by("pk")] == [
        ("Ada is looking for players", False),
        ("Lunch is over", True),
    ]
    membership.leave(club.pk, ada)
    assert topics.webhook_for(club.topic) is None


def test_a_moderator_finds_renames_closes_and_reopens_a_club(later):
    club, people = make_club(2, "Rude Name")
    make_club([make_person("Zed")], "Other")
    season, moderator = make_season(club, people), client_for(make_person("Mo", is_staff=True))
    for typed in "rude", "Ben", club.invite_url:
        found = moderator.get("/admin/clubs/club/", {"q": typed}).context["cl"].result_list
        assert list(found) == [club]
    page = f"/admin/clubs/club/{club.pk}/"
    moderator.post(f"{page}rename/", {"title": "Polite", "reason": "Mind the name"})
    moderator.post(f"{page}close/", {"reason": "Spam"})
    assert [(one.act, one.detail) for one in Intervention.objects.all()] == [
        ("close_club", "Polite"),
        ("rename_club", "Rude Name → Polite"),
    ]
    assert "Mind the name" in (shown := moderator.get(page).text)
    assert club.code not in shown
    told = Notice.objects.get(person=people[1], topic=club.topic, is_open=True)
    assert (told.title, told.line) == ("A moderator closed your club", "The reason: Spam")
    for path in club.get_absolute_url(), club.invite_url:
        assert client_for(people[0]).get(path).status_code == 404
    to_next_round(season, later)
    assert (season.round, tables_of(season)[0].row.deadline) == (1, None)
    moderator.post(f"{page}reopen/", {"reason": "Sorry"})
    to_next_round(season, later)
    assert season.round == 2
    assert tables_of(season, 1)[0].row.deadline > season.deadline


def test_the_box_for_a_room_code_takes_a_clubs_code_or_link(client):
    club, _members = make_club(1)
    path = f"/clubs/join/{club.code}/"
    for typed in (
        f"https://example.org{path}?from=chat",
        f" {club.code[:6].lower()} {club.code[6:]}",
    ):
        assert client.get("/join/", {"code": typed}).url == path
    refused = client.get("/join/", {"code": "A" * len(club.code)})
    assert refused.status_code == 404
    assert "This invite leads to no club." in refused.text
    assert 'name="code"' in refused.text
