"""What a moderator's buttons do."""

import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import IntegrityError, transaction
from django.test import Client

from games.actions import local, rooms
from games.admin.base import page_of
from games.models import Intervention, Report
from notifications.models import Notice
from tests.api.client import ApiClient
from tests.social.helpers import finish, heard, press, report, say
from tests.support.people import client_for, make_guest, make_person, who
from tests.support.tables import Game

WHY = "Because of the flood."


@pytest.mark.parametrize(
    ("button", "answers", "told", "holds"),
    [
        ("pause", {}, "paused the game", lambda game: game.table.status == "paused"),
        ("forfeit", {"seat": 1}, "removed", lambda game: game.view().still_in == [0, 2]),
        ("end", {}, "ended the game", lambda game: game.table.status == "finished"),
        ("rename", {"title": "Calm"}, "renamed", lambda game: game.table.title == "Calm"),
    ],
)
def test_an_act_at_a_table_is_logged_and_told(
    game, engine, moderator, button, answers, told, holds
):
    assert press(engine, game.table, button, WHY, **answers).status_code == 302
    assert holds(game)
    entry = Intervention.objects.get()
    assert (entry.moderator, entry.table_id, entry.reason) == (moderator, game.id, WHY)
    page = client_for(game.people[0]).get(game.url).text
    assert (f"A moderator {told}" in page, WHY in page) == (True, True)
    assert "flood" not in str(list(game.table.events.values()))
    call_command("verify")


def test_a_deadline_is_extended_once_by_a_double_tap(game, engine):
    before = game.view().deadline
    for _tap in range(2):
        press(engine, game.table, "extend", WHY, minutes=120)
    assert game.view().deadline == before + timedelta(hours=2)
    assert heard(game.id, game.people[0]) == [f"A moderator added 2 hours to the deadline. {WHY}"]


def test_a_strike_is_cleared(engine, later):
    game = Game()
    later(hours=25)
    assert game.view().strikes[0] == 1
    press(engine, game.table, "clear-strike", seat=0)
    assert game.view().strikes[0] == 0


@pytest.mark.parametrize(
    ("button", "answers", "why"),
    [
        ("end", {"reason": " \u200b"}, "required"),
        ("end", {"reason": "x" * 301}, "at most 300"),
        ("end", {"reason": "a\0"}, "control character"),
        ("forfeit", {"seat": 7}, "valid choice"),
        ("clear-strike", {"seat": 0}, "no strike"),
    ],
)
def test_a_refused_act_says_why_and_leaves_no_trace(game, engine, button, answers, why):
    version = game.table.version
    assert why in press(engine, game.table, button, **answers).text
    assert (game.table.version, heard(game.id, game.people[0])) == (version, [])
    assert not Intervention.objects.exists()


def test_a_game_on_one_device_with_a_cpu_can_be_moderated_too(engine):
    lineup = local.Lineup(players=[("Ann", ""), ("Bo", "")], cpus=[("mabel", "easy")])
    table = local.start(make_person(), rooms.Room(), lineup)
    page = engine.get(page_of(table)).text
    assert ("Mabel" in page, "Something is wrong" in page) == (True, False)
    assert "nothing to extend" in press(engine, table, "extend", minutes=5).text
    for button in ("pause", "end"):
        assert press(engine, table, button).status_code == 302


def test_the_table_learns_when_the_moderator_is_one_of_them(engine, moderator):
    game = Game([moderator, make_person()])
    press(engine, game.table, "pause")
    assert heard(game.id, moderator)[0].startswith("A moderator who plays here paused")


def test_hiding_a_message_closes_every_report_of_it_and_can_be_undone(game, engine):
    first, second, author = game.people
    message = say(game.id, author, "Rude")
    for reporter in (first, second):
        report(game.id, reporter, author, message)
    press(engine, message, "hide", WHY)
    assert heard(game.id, first) == [f"A moderator hid a message from {author.name}. {WHY}"]
    assert not Report.objects.filter(closed_at=None).exists()
    press(engine, message, "show")
    assert heard(game.id, first)[0] == "Rude"


def test_the_queue_puts_the_longest_waiting_first_and_dismissing_is_silent(game, engine):
    made = [report(game.id, game.people[0], game.people[1], note=str(n)) for n in range(3)]
    press(engine, made[0], "dismiss")
    listed = engine.get("/admin/games/report/").context["cl"].result_list
    assert list(listed) == [made[1], made[2], made[0]]
    assert heard(game.id, game.people[1]) == []


@pytest.mark.parametrize(("button", "answers"), [("suspend", {"minutes": 1440}), ("ban", {})])
def test_a_barred_guest_is_told_why_and_can_be_let_back_in(engine, button, answers):
    guest, other = make_guest(), make_person()
    game, browser, api = Game([guest, other]), client_for(guest), ApiClient(guest)
    made = report(game.id, other, guest)
    answer = press(engine, guest, button, WHY, f"?report={made.pk}", **answers)
    assert (answer.url, Report.objects.get().interventions.get().act) == (page_of(made), button)
    for refused in (browser.get(game.url), api.get("tables")):
        assert (refused.status_code, WHY in refused.text) == (403, True)
    assert WHY in heard(game.id, other)[0]
    press(engine, guest, "unbar")
    assert browser.get(game.url).status_code == 200


def test_moderators_cannot_lock_each_other_out(engine):
    other = make_person(is_staff=True)
    assert "This is a moderator" in press(engine, other, "ban").text


def test_a_new_name_replaces_the_old_in_chat_and_in_nudges(engine):
    rude, other = make_person("Rudeword"), make_person("Ben")
    game = Game([other, rude])
    say(game.id, rude, "Hi")
    press(engine, rude, "rename", WHY, name="Rudy")
    assert "Rudeword" not in client_for(other).get(f"{game.url}chat/").text
    assert "Rudeword" not in str(list(Notice.objects.values()))
    assert WHY in Notice.objects.get(person=rude, kind="moderation").line


def test_a_rescue_link_works_once_and_everyone_hears_of_it(engine):
    guest, other = make_guest(), make_person()
    game = Game([guest, other])
    link = re.search(r'id="rescue-link">(.+?)<', press(engine, guest, "rescue", WHY).text)[1]
    (browser := Client()).post(link)
    assert (who(browser), Client().post(link).status_code) == (guest, 404)
    assert "one-time link to get Gus back" in heard(game.id, other)[0]
    assert Notice.objects.filter(person=guest, kind="moderation").exists()
    assert Intervention.objects.get().act == "rescue"


def test_no_rescue_link_is_made_for_the_moderators_own_opponent(engine, moderator):
    rival = make_guest()
    game = Game([moderator, rival])
    page = press(engine, rival, "rescue").text
    assert ("Ask another moderator" in page, "rescue-link" in page) == (True, False)
    finish(game)
    assert "rescue-link" in press(engine, rival, "rescue").text


def test_the_log_cannot_be_rewritten(game, engine):
    press(engine, game.table, "pause")
    entry, log = Intervention.objects.get(), Intervention.objects.all()
    for change in (entry.delete, log.delete, lambda: log.update(reason="")):
        with pytest.raises(TypeError):
            change()
    with pytest.raises(IntegrityError), transaction.atomic():
        entry.save()
