"""Each state that a player can be in reads the same in every place that shows it."""

from html import unescape

import pytest
from django.test import Client
from django.utils import timezone

from accounts import lifecycle
from games.actions import lobby, moderation, play, rebuild, rematch
from games.actions.nudges import tickets
from games.models.sql import seats_at
from games.rulesets.registry import RULESETS
from notifications.models import Notice
from tests.api.client import ApiClient
from tests.service.test_declared_outages import declare
from tests.social.helpers import finish
from tests.support.people import client_for, make_person
from tests.support.tables import Game, open_lobby

pytestmark = pytest.mark.django_db


def read(client, address):
    return unescape(client.get(address, follow=True).text)


def old_link(game, seat):
    return tickets.path(seats_at(game.table)[seat], "ask", "long ago")


def places(game, seat):
    person, table = game.people[seat], game.table
    browser = client_for(person)
    notices = Notice.objects.still_true(timezone.now()).filter(person=person)
    return {
        "dock": read(browser, game.url).partition('id="dock"')[2].partition('class="panels"')[0],
        "home": read(browser, "/"),
        "emailed link": read(Client(), old_link(game, seat)),
        "invite": read(browser, f"/join/{table.code}/"),
        "watch link": read(browser, f"/watch/{table.watch_key}/"),
        "nudge": " ".join(f"{one.title} {one.line}" for one in notices),
    }


def play_safely(game, seat):
    engine = game.table.load_engine()
    move, decision = engine.ruleset.safe_move(engine.game, seat), game.view(seat).decision
    play.submit(play.MoveRequest(game.id, game.people[seat], [move], decision=decision))


def miss(game, later, is_enough):
    """Seat 0 stays away, while the others play."""
    while not is_enough(view := game.view()):
        if others := [seat for seat in view.asks if seat != 0]:
            play_safely(game, others[0])
        else:
            later(hours=25)


def my_move(game, later):
    """In Landlords, a dealt issue heads the dock until it is played."""
    if game.table.game == "landlords":
        game.rig(hands=[[], [], []])
    return 0, [game.table.ruleset.prompt(game.view().game, 0).render()]


def waiting(game, later):
    while 1 in game.view().asks:
        play_safely(game, 1)
    return 1, [f"Waiting for {game.people[0].name}"]


def struck(game, later):
    miss(game, later, lambda view: view.strikes[0])
    return 0, ["Strike 1 of ", "and you forfeit the game."]


def struck_out(game, later):
    miss(game, later, lambda view: 0 not in view.still_in)
    return 0, ["You are out of the game", "You missed too many turns in a row."]


def paused(game, later):
    for seat in range(3):
        game.move(seat, "pause")
    game.move(1, "ready")
    return 2, ["The game is paused", f"Waiting for you and {game.people[0].name} to be ready."]


def left(game, later):
    game.move(1, "forfeit")
    return 1, ["You are out of the game", "You left the game."]


def left_and_then_paused(game, later):
    state = left(game, later)
    for seat in 0, 2:
        game.move(seat, "pause")
    return state


def removed(game, later):
    moderation.forfeit(moderation.Ruling(make_person("Mo", is_staff=True), "Rude."), game.table, 1)
    return 1, ["You are out of the game", "A moderator removed you from the game."]


def won(game, later):
    finish(game)
    return 0, ["You won!", "The town is yours."]


def lost(game, later):
    finish(game)
    return 1, ["The game is over", f"You left the game. {game.people[0].name} won the game."]


def invited(game, later):
    finish(game)
    rematch.rematch(game.id, game.people[0])
    return 1, [f"{game.people[0].name} wants a rematch", "Same table, same rules."]


NUDGED = [my_move, struck, struck_out, removed, won, lost, invited]
QUIET = [waiting, paused, left, left_and_then_paused]


@pytest.mark.parametrize("key", RULESETS)
@pytest.mark.parametrize("scene", NUDGED + QUIET)
def test_a_state_reads_the_same_everywhere(later, key, scene):
    game = Game(game=key)
    seat, words = scene(game, later)
    found = places(game, seat)
    if scene in QUIET:
        del found["nudge"]
    assert [(place, one) for place in found for one in words if one not in found[place]] == []
    if "You are out of the game" in words:
        assert rebuild.matches_log(game.table)
        assert "Under way" not in found["home"]
        assert [place for place in ("dock", "home") if "Waiting for" in found[place]] == []


def test_a_bankrupt_player_is_told_so(dice):
    game = Game()
    game.rig(cash={0: 0})
    dice((1, 3))
    game.move(0, "roll")
    if 0 in game.view().still_in:
        game.move(0, "bankrupt")
    found = places(game, 0)
    assert [place for place in found if "You went bankrupt." not in found[place]] == ["nudge"]


def test_someone_removed_from_a_lobby_reads_that_everywhere():
    table = open_lobby(3)
    seat = seats_at(table)[1]
    lobby.remove(table.pk, table.host, seat.pk)
    browser, url = client_for(seat.person), table.get_absolute_url()
    addresses = "/", url, f"{url}chat/", f"/join/{table.code}/", f"/watch/{table.watch_key}/"
    pages = [read(browser, address) for address in addresses]
    pages.append(browser.post(f"{url}lobby/", {"do": "leave"}).text)
    pages.append(ApiClient(seat.person).post("join", {"code": table.code}).json()["message"])
    pages.append(Notice.objects.get(person=seat.person).title)
    assert all("The host removed you from this room" in page for page in pages)
    assert not any("saved you a seat" in page or "Cleo" in page for page in pages)


def test_an_old_link_tells_only_the_person_it_was_sent_to():
    game = Game()
    link = old_link(game, 1)
    assert "Waiting for" in read(Client(), link)
    assert "Waiting for" not in read(Client(), link[:-2] + "z/")
    lifecycle.sign_out_everywhere(game.people[1])
    assert "Waiting for" not in read(Client(), link)


def test_a_link_from_an_earlier_release_still_opens_its_decision():
    link = Notice.objects.exclude(mail_path="").get(person=Game().people[0]).mail_path
    assert Client().get(f"{link[:-33]}/").status_code == 200


def test_a_seat_that_is_put_back_reads_as_yours(later):
    game, start = Game(2), timezone.now()
    miss(game, later, lambda view: view.winners)
    declare(start)
    own, others = (read(client_for(person), game.url) for person in game.people)
    notice = '<p class="notice">{} lost'.format
    assert notice("You") in own
    assert notice(game.people[0].name) in others
    assert "You lost your seat" in places(game, 0)["nudge"]
