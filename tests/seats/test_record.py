"""Who played when: the story, the chat, coins, and both people's data."""

import json

import pytest
from django.test import Client

from accounts import coins, lifecycle
from games.actions import rewards, sharing
from games.actions.access import get_access
from games.actions.chat import blocking, reading, writing
from games.models import Share
from games.models.seat import Withheld
from tests.api.client import ApiClient
from tests.recap.played import Played
from tests.seats.helpers import give
from tests.support.people import client_for, data_of, make_person
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


def story(game, seat=1):
    events = ApiClient(game.people[seat]).get(f"tables/{game.id}/events").json()["events"]
    return {event["number"]: " ".join(event["story"]) for event in events}


@pytest.mark.parametrize("key", ["rent_party", "landlords"])
def test_each_stretch_is_told_in_its_own_players_name(key):
    game = Played(2, game=key).play(12)
    old, last = give(game, 0), game.table.version - 1
    game.play(12).finish()
    told = story(game)
    before = " ".join(text for number, text in told.items() if number <= last)
    after = " ".join(text for number, text in told.items() if number > last)
    assert (old.name in before, "Zoe" in before) == (True, False)
    assert (old.name in after, "Zoe" in after) == (False, True)
    record = game.record(1)
    assert {move["number"]: " ".join(move["story"]) for move in record["moves"]} == told
    assert record["former_players"] == [{"seat": 0, "name": old.name, "last_move": last}]

    then = " ".join(game.regions(last, seat=1).values())
    assert (old.name in then, "Zoe" in then) == (True, False)
    page = game.get(f"?sheet=story&until={last}", 1).text
    earlier = page.partition('id="sheet-title"')[2].partition("</ol>")[0]
    assert (old.name in earlier, "Zoe" in earlier) == (True, False)
    assert f"{old.name} gave the seat to a friend." in game.get("?sheet=story", 0).text
    assert f"Zoe took over from {old.name} in round" in game.get("", 1).text

    for person in game.people:
        sharing.agree(game.id, person)
    shared = Client().get(Share.objects.get().url).text
    assert ("Zoe took over from Former player 1" in shared, old.name in shared) == (True, False)


def test_since_you_left_names_each_for_their_own_doings(dice):
    game = Game(3)
    client = client_for(game.people[2])
    client.get(game.url)
    dice((2, 4))
    game.move(0, "roll")
    game.move(0, "buy")
    old = give(game, 0)
    sheet = client.get(f"{game.url}?sheet=since").text.partition('id="sheet-title"')[2]
    assert (f"{old.name} bought" in sheet, "Zoe bought" in sheet) == (True, False)
    assert "Zoe joined the game" in sheet
    own = client_for(game.people[0]).get(game.url).text
    assert (f"{old.name} bought" in own, "You bought" in own) == (True, False)


def test_chat_lines_and_notices_keep_their_people(later):
    game = Game(2)
    access = get_access(game.id, game.people[0].pk)
    writing.say(access, text="Bye")
    writing.announce(game.id, "moderator_clear_strike", access.seat, moderator="Mo")
    later(seconds=5)
    old = give(game, 0)
    access = get_access(game.id, game.people[0].pk)
    writing.say(access, text="Hello")
    lines = reading.latest(access, game.people[0].pk).lines
    assert [line.name for line in lines] == [old.name, old.name, "Zoe"]


def test_the_newcomer_is_paid_for_their_own_rounds_and_the_old_player_has_no_result():
    game = Game(3)
    game.rig(round=11)
    old = give(game, 0)
    game.rig(round=18)
    give(game, 1, make_person("Yan"))
    game.rig(round=20, cash={2: 5000})
    for seat in range(3):
        game.move(seat, "call_it_a_day")
    whole = rewards.FOR_FINISHING + rewards.FOR_A_PERSON
    assert [coins.balance(one) for one in (*game.people, old)] == [whole // 2, 0, 2 * whole, 0]
    assert game.table.seats.get(number=1).withheld == Withheld.LATE
    assert "Won 0 of 1" in client_for(game.people[0]).get("/profile/").text
    assert "Won 0 of 1" not in client_for(old).get("/profile/").text


def test_each_download_has_only_its_own_stretch_and_words():
    game = Game(3)
    game.move(0, "offer", to=1, give={"cash": 111}, note="From the first")
    old = give(game, 0)
    game.move(0, "offer", to=2, give={"cash": 777}, note="From the second")
    [theirs], [newcomers] = (data_of(one)["games"] for one in (old, game.people[0]))
    assert (theirs["outcome"], theirs["offer_notes"]) == ("passed_on", ["From the first"])
    assert newcomers["offer_notes"] == ["From the second"]
    facts = json.dumps([event["facts"] for event in theirs["events"]])
    assert ('"cash": 111' in facts, '"cash": 777' in facts) == (True, False)
    reader = get_access(game.id, game.people[1].pk)
    assert blocking.notes_by(reader, blocking.met_at(reader, game.people[1], old.pk)) == [
        "From the first"
    ]
    assert blocking.notes_by(reader, game.people[0]) == []


def test_deleting_the_old_account_takes_its_name_and_notes_and_leaves_the_seat():
    game = Game([make_person("Ada"), make_person("Ben"), make_person("Cleo")], title="Ada and Ben")
    seat = [person.name for person in game.people].index("Ada")
    other = (seat + 1) % 3
    game.move(seat, "offer", to=other, give={"cash": 1}, note="Private words")
    lifecycle.erase(give(game, seat))
    assert (game.view().still_in, game.table.seats.get(number=seat).offer_notes) == ([0, 1, 2], {})
    assert f"Former player {seat + 1} gave the seat" in " ".join(story(game, other).values())
    everything = json.dumps(data_of(game.people[other]), default=str)
    assert "Ada" not in everything + client_for(game.people[other]).get(game.url).text


def test_deleting_the_newcomers_account_leaves_the_old_name():
    game = Game(3)
    old = give(game, 0)
    lifecycle.erase(game.people[0])
    told = " ".join(story(game).values())
    assert (f"{old.name} gave the seat" in told, "Zoe" in told) == (True, False)
    assert "Your seat has passed on" in client_for(old).get("/").text
