import re

import pytest
from django.core.cache import cache
from django.db import transaction

from games.actions import history, lobby, local, rooms
from games.models import Event
from games.models.sql import seats_at
from games.pages.context import PageRequest
from games.pages.recent import RECENT_MOVES
from games.pages.registry import GAME_PAGES
from games.pages.renderer import TableRenderer
from tests.recap.played import Played, facts_of
from tests.support.people import client_for, make_person
from tests.support.tables import open_lobby

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("key", GAME_PAGES)
def test_a_move_looks_as_the_table_did_then(key):
    game, then = Played(game=key), {}
    names = ["players", *(region.name for region in GAME_PAGES[key].regions)]
    for moves in 1, 48, 1, 14, 50:
        table = game.play(moves).table
        then[table.version] = TableRenderer(table, seats_at(table)).regions(None, PageRequest())
    watcher = make_person("Wanda")
    lobby.watch(game.id, watcher)
    game.people.append(watcher)
    for order in reversed, sorted:
        cache.clear()
        for move in order(then):
            regions = game.regions(move, seat=-1)
            assert [regions[name] for name in names] == [then[move][name] for name in names]


def test_a_step_reads_only_the_moves_since_a_keyframe(monkeypatch):
    game = Played(4).play(400)
    last = game.table.version
    game.regions(last)
    spans, entries = [], history.entries
    monkeypatch.setattr(history, "entries", lambda *it: spans.append(it[2] - it[1]) or entries(*it))
    for move in last, 399, 313, 7:
        game.regions(move)
    assert len(spans) == 4
    assert max(spans) < history.KEYFRAME_EVERY + RECENT_MOVES


def who_can_tell(game, *ways):
    """The seats whose replay or download depends on which way was taken."""
    outcomes = []
    for way in ways:
        with transaction.atomic():
            way()
            move = game.table.version
            game.finish()
            outcomes.append([(game.regions(move, it), game.record(it)) for it in range(3)])
            transaction.set_rollback(True)
        cache.clear()
    return {seat for seat in range(3) if outcomes[0][seat] != outcomes[1][seat]}


def test_a_sealed_bid_stays_its_bidders(dice, later):
    game = Played()
    dice((2, 4))
    game.move(0, "roll")
    game.move(0, "decline")
    ways = [lambda bid=bid: game.move(1, "bid", bids={6: bid}) for bid in (1, 385)]
    assert who_can_tell(game, *ways) == {1}


def test_an_offer_stays_between_its_parties(later):
    game = Played()
    ways = [lambda cash=cash: game.move(1, "offer", to=2, give={"cash": cash}) for cash in (5, 9)]
    assert who_can_tell(game, *ways) == {1, 2}


def test_a_hand_stays_its_holders_even_after_the_game():
    game = Played(game="landlords")
    hands = [game.view(seat).game.hand for seat in range(3)]
    game.finish()
    for seat, hand in enumerate(hands):
        shown = " ".join(game.regions(1, seat).values())
        assert sorted(re.findall(r"card=(\w+)", shown)) == sorted(hand)
        drawn = [fact["cards"] for _move, fact in facts_of(game.record(seat), "drew")]
        assert drawn == [hand if other == seat else [""] * 3 for other in range(3)]
        for card in {*hands[0], *hands[1], *hands[2]}:
            page = client_for(game.people[seat]).post(
                f"{game.url}replay/1/", {"look": f"sheet=card&card={card}"}, follow=True
            )
            assert bool(page.context["regions"]["sheet"]) == (card in hand)


@pytest.mark.parametrize("key", GAME_PAGES)
def test_any_sheet_can_be_asked_for(key):
    game = Played(game=key).play(30)
    for name in GAME_PAGES[key].sheets:
        query = f"sheet={name}&seat=1&to=1&at=6&id=1"
        assert game.get(f"replay/20/?{query}", accept="application/json").status_code == 200


def test_pass_and_play_is_replayed_as_the_public_saw_it():
    owner = make_person()
    table = local.start(owner, rooms.Room(), local.Lineup(players=[("Al", ""), ("Bea", "")]))
    client = client_for(owner)
    assert client.get(f"{table.get_absolute_url()}replay/1/").context["viewer"] is None
    local.abandon(table.pk, owner)
    assert client.get(f"{table.get_absolute_url()}game.json").json()["viewer"] is None


@pytest.mark.parametrize(
    ("path", "move"),
    [("", 1), ("?move=7", 7), ("?move=%207%20", 7), ("0/", 1), ("9" * 30 + "/", None)],
)
def test_any_address_leads_to_the_nearest_move(path, move):
    game = Played().play(10)
    assert game.get(f"replay/{path}").url == f"{game.url}replay/{move or game.table.version}/"


def test_refusals():
    game = Played().play(10)
    assert game.get("replay/?move=soon").status_code == 400
    assert client_for(make_person()).get(f"{game.url}replay/1/").status_code == 404
    table = open_lobby()
    assert client_for(table.host).get(f"{table.get_absolute_url()}replay/").status_code == 409
    Event.objects.filter(table=game.id, number=4).delete()
    assert "log is damaged" in game.get("replay/9/").text


def test_a_sheet_shows_the_past_and_offers_nothing():
    game = Played(preset="quick").play(30)
    sheet = game.get("replay/1/?sheet=deeds&seat=1").context["regions"]["sheet"]
    assert "1,500" in sheet
    assert "<button" not in sheet
    assert "sheet=draft" not in sheet
