"""What the admin shows, to whom, and at what cost."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Person
from games.actions import table_settings
from games.admin import site
from games.admin.base import page_of
from games.models import Intervention, Message, Outage, Report, Table
from notifications.models import Delivery, Device, Notice
from tests.social.helpers import press, report, say
from tests.support.people import client_for, make_person
from tests.support.tables import Game, keep_alive, open_lobby

TABLES = "/admin/games/table/"
LISTS = [TABLES, "/admin/games/report/", "/admin/accounts/person/", "/admin/games/intervention/"]


def bustle(engine, game):
    message = say(game.id, game.people[1], "Rude")
    report(game.id, game.people[0], game.people[1], message)
    press(engine, game.table, "extend", minutes=5)


def every_page():
    pages = ["/admin/", "/admin/health/", *LISTS]
    for model in (Table, Person, Report, Intervention, Message):
        for subject in model.objects.exclude(**{"key__gt": ""} if model is Message else {}):
            offered = site.get_model_admin(model).offered(subject)
            pages += [page_of(subject), *(url for url, _button in offered)]
    return pages


def found(engine, query, path=TABLES):
    return list(engine.get(path, query).context["cl"].result_list)


def test_every_page_opens_to_a_moderator_alone_and_a_get_changes_nothing(game, engine, client):
    bustle(engine, game)
    player, version = client_for(game.people[0]), game.table.version
    for page in every_page():
        assert engine.get(page).status_code == 200, page
        assert client.get(page).status_code == 302
        assert player.post(page, {"reason": "Mine"}).status_code == 403
    assert (game.table.version, Intervention.objects.count()) == (version, 1)


def test_nothing_can_be_added_edited_or_deleted(game, engine):
    bustle(engine, game)
    paths = ["/admin/games/event/", "/admin/password_change/", "/admin/autocomplete/"]
    paths += [f"{path}add/" for path in LISTS]
    for subject in (game.table, game.people[0], Intervention.objects.get()):
        paths += [page_of(subject) + verb for verb in ("change/", "delete/", "history/")]
    assert {engine.post(path).status_code for path in paths} == {404}
    engine.post(TABLES, {"action": "delete_selected", "_selected_action": game.id, "post": "yes"})
    assert Table.objects.exists()


def test_no_page_shows_a_secret(game, engine, dice):
    bustle(engine, game)
    person = game.people[1]
    game.move(1, "offer", to=2, give={"cash": 1234})
    dice((2, 4))
    game.move(0, "roll")
    game.move(0, "decline")
    game.move(1, "bid", bids={6: 987})
    table_settings.set_webhook(game.id, person, "https://discord.com/api/webhooks/1/hush")
    device = Device.objects.create(person=person, endpoint="hush", auth="hush", label="Old phone")
    Notice.objects.update(mail_path="/hush", action_path="/hush", line="hush")
    notice = person.notices.first()
    Delivery.objects.create(notice=notice, reminder=0, channel="push", device=device, status="gone")
    table = game.table
    everything = " ".join(engine.get(page).text for page in every_page())
    assert "no longer takes our messages" in everything
    keys = (person.sign_in_key, person.link_key, person.rescue_key)
    for secret in ("hush", table.seed, table.watch_key, table.snapshot[:40], *keys):
        assert secret not in everything
    assert not re.search(r"(?<![\w/-])(1,?234|987)(?![\w/-])", everything)


def test_an_opponents_nudges_are_left_out(engine, moderator):
    game = Game([moderator, rival := make_person()])
    notice = rival.notices.filter(topic=str(game.id)).first()
    Delivery.objects.create(notice=notice, reminder=0, channel="mail", status="sent")
    assert engine.get(page_of(rival)).context["attempts"] == []


def test_the_query_string_cannot_probe_a_secret(game, engine):
    open_lobby(2)
    tables, people = found(engine, {}), found(engine, {}, LISTS[2])
    for probe in (
        {"seed__startswith": game.table.seed[:9]},
        {"snapshot__contains": "strikes"},
        {"seats__person__link_key": game.people[0].link_key},
        {"_to_field": "seed", "_popup": "1"},
        {"o": "-1.2.3"},
    ):
        assert found(engine, probe) == tables
    assert found(engine, {"link_key": game.people[0].link_key}, LISTS[2]) == people
    assert found(engine, {"q": game.table.seed}) == []


def test_a_table_is_found_by_its_code_as_typed_or_by_a_player(engine):
    table = open_lobby([make_person("Émile Zola", "emile@example.org")])
    open_lobby(2)
    spaced = f" {table.code[:3]}-{table.code[3:]} ".lower()
    for typed in (spaced, table.invite_url, "zola", "émile", "Emile@Example.org"):
        assert found(engine, {"q": typed}) == [table], typed


@pytest.mark.parametrize("junk", ["\0", "%", "9" * 5000, "-1", "²", "' OR 1=1"])
def test_junk_in_an_address_breaks_nothing(game, engine, junk):
    query = dict.fromkeys(["q", "p", "story", "chat", "report"], junk)
    for path in (*LISTS, page_of(game.table), f"{page_of(game.table)}end/"):
        assert engine.get(path, query).status_code == 200
    assert engine.get(f"{LISTS[1]}{10**30}/").status_code == 404


def test_the_story_is_read_in_pages(game, engine):
    for _round in range(30):
        game.move(0, "offer", to=1, give={"cash": 1})
        game.move(1, "reject", by=0)
    first, last = (engine.get(page_of(game.table), {"story": page}).text for page in (1, ""))
    assert ("Page 1 of 2" in first, "Page 2 of 2" in last) == (True, True)
    assert ("1,500 bucks" in first, "1,500 bucks" in last) == (True, False)


def test_lists_take_the_same_queries_however_long_they_are(game, engine):
    def costs():
        with CaptureQueriesContext(connection) as queries:
            for path in ("/admin/", "/admin/health/", *LISTS, f"{TABLES}?q=Ada"):
                engine.get(path)
        return len(queries)

    bustle(engine, game)
    engine.get("/admin/")
    few = costs()
    for _table in range(4):
        bustle(engine, Game())
    assert costs() == few


def test_health_names_what_is_wrong_and_a_broken_table_still_opens(engine, later):
    overdue, broken = Game().table, Game().table
    Notice.objects.all().delete()
    keep_alive()
    assert "All is well" in engine.get("/admin/health/").text
    now = timezone.now()
    Table.objects.filter(pk=overdue.pk).update(wake_at=now - timedelta(minutes=1))
    Table.objects.filter(pk=broken.pk).update(failing_since=now, failures=4, snapshot="{")
    Outage.objects.create(start=now - timedelta(minutes=7), end=now)
    open_lobby(2)
    later(minutes=6, sweep=False)
    page = engine.get("/admin/health/").text
    for news in (overdue.code, broken.code, "4 failures", "7 minutes", "has waited 6 minutes"):
        assert news in page
    assert "needs attention" in engine.get("/admin/").text
    assert "Something is wrong with this table" in engine.get(page_of(broken)).text
