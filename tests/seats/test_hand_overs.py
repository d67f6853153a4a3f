"""What the newcomer gets, and what the old player loses."""

from datetime import time, timedelta
from functools import partial

import pytest
from django.test import Client
from django.utils import timezone

from games.actions import rebuild, seat_links
from games.table.grace import running_time
from tests.api.client import ApiClient
from tests.guards.world import ticket_of
from tests.seats.helpers import at_final_call, at_market, at_sealed_bid, give, told
from tests.service.test_races import race
from tests.support.people import client_for, make_person
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


def test_the_hand_goes_with_the_seat():
    game = Game(2, game="landlords")
    path = f"tables/{game.id}"
    before = ApiClient(game.people[0]).get(path).json()
    old = ApiClient(give(game, 0))
    after = ApiClient(game.people[0]).get(path).json()
    assert after["position"]["hand"]
    assert (after["position"], after["moves"]) == (before["position"], before["moves"])
    for refused in old.get(f"{path}/events"), old.post(f"{path}/moves", {"move": "forfeit"}):
        assert refused.status_code == 404
    assert old.get("tables").json()["tables"] == []


def test_nudges_and_emailed_links_go_to_the_newcomer():
    game = Game(3)
    ticket, old = ticket_of(game.people[0], game.id), give(game, 0)
    assert Client().post(f"{ticket}tap").status_code == 410
    assert (told(old), told(game.people[0])) == (["Zoe took over your seat"], ["Your move"])
    assert f"Zoe took over {old.name}’s seat" in told(game.people[1])
    assert Client().get(ticket_of(game.people[0], game.id)).status_code == 200


@pytest.mark.django_db(transaction=True)
def test_the_old_players_socket_is_closed(dial):
    game = Game(2)
    client = client_for(game.people[0])
    socket = dial(game.url, client)
    give(game, 0)
    assert socket.close_code() in (4000, 4403)
    assert not dial(game.url, client, greeted=False).is_greeted()


def test_the_newcomer_has_no_strikes_and_a_full_clock_by_their_own_nights(later, dice):
    game = Game(2, grace=True)
    dice((4, 6), (4, 6))
    later(days=3)
    game.move(1, "roll")
    later(hours=20)
    assert game.view().strikes[0] == 1
    give(
        game,
        0,
        make_person("Zoe", time_zone="Asia/Tokyo", quiet_from=time(23), quiet_until=time(8)),
    )
    clock = game.table.load_engine().state.clocks[0]
    assert (game.view().strikes, clock.quiet.zone) == ([0, 0], "Asia/Tokyo")
    assert running_time(timezone.now(), clock.deadline, clock.quiet) == timedelta(hours=24)
    assert rebuild.matches_log(game.table)


@pytest.mark.parametrize("preset", ["official", "party"])
def test_the_newcomer_starts_on_the_tables_own_orders(preset):
    game = Game(3, preset=preset)
    path = f"tables/{game.id}/orders"
    at_first = ApiClient(game.people[2]).get(path).json()["orders"]
    own = {"plan": "full_orders", "orders": {"turns_ahead": 1}}
    assert ApiClient(game.people[2]).post(path, own, method="PUT").json()["orders"] != at_first
    give(game, 2)
    assert ApiClient(game.people[2]).get(path).json()["orders"] == at_first


def test_a_sealed_bid_stands(dice):
    game = Game(2)
    at_sealed_bid(game, dice)
    game.move(0, "bid", bids={6: 77})
    give(game, 0)
    game.move(1, "pass")
    assert (game.view().game.owners[6], game.view().game.cash[0]) == (0, 1500 - 77)


def test_a_vote_is_answered_afresh_and_the_askers_own_ends_with_its_note():
    game = Game(3)
    game.move(0, "pause", note="Off to Rome")
    game.move(1, "pause")
    give(game, 1)
    assert game.view().undecided == [1, 2]
    give(game, 0)
    assert (game.view().vote, game.table.pause_note) == (None, "")


def test_a_newcomer_is_ready_for_a_final_call(later):
    game = Game(3)
    at_final_call(game, later)
    later(hours=47)
    give(game, 0)
    later(hours=1)
    assert (game.view().still_in, game.table.status) == ([0, 1], "playing")


def test_a_seat_that_its_stand_in_kept_is_the_newcomers_to_play():
    game = Game(2)
    game.move(0, "leave_to_stand_in")
    give(game, 0)
    assert (game.view().stand_ins, game.table.cpu_at, list(game.view().deadlines)) == (
        {},
        None,
        [0],
    )


def taker(game, seat, person):
    code = seat_links.make(game.id, game.people[seat]).code
    return lambda: seat_links.take(code, person) and "taken"


@pytest.mark.django_db(transaction=True)
class TestRaces:
    def test_of_two_people_on_one_link_one_gets_the_seat(self):
        for _ in range(3):
            game, friends = Game(2), [make_person("Yan"), make_person("Zoe")]
            results = race(*[taker(game, 0, friend) for friend in friends])
            assert sorted(results) == ["not_found", "taken"]
            seat = game.table.seats.get(number=0)
            assert (seat.person, len(seat.former_holders)) == (friends[results.index("taken")], 1)

    def test_one_person_on_two_links_gets_one_seat(self):
        game, zoe = Game(3), make_person("Zoe")
        assert sorted(race(taker(game, 0, zoe), taker(game, 1, zoe))) == ["illegal", "taken"]

    @pytest.mark.parametrize("scene", ["sealed bid", "market"])
    def test_a_last_answer_counts_or_is_left_to_the_newcomer(self, scene, dice, later):
        for _ in range(3):
            if scene == "market":
                game = at_market(later)
            else:
                at_sealed_bid(game := Game(2), dice)
            taken, answered = race(
                taker(game, 0, zoe := make_person("Zoe")),
                lambda game=game: game.move(0, "pass") and "played",
            )
            assert (taken, answered in ("played", "not_found")) == ("taken", True)
            is_asked = answered == "not_found"
            assert (0 in game.view().deadlines, bool(told(zoe))) == (is_asked, is_asked)
            assert rebuild.matches_log(game.table)

    def test_the_end_of_a_final_call_finds_the_newcomer_ready_or_the_seat_gone(self, later):
        for _ in range(3):
            game = Game(3)
            at_final_call(game, later)
            game.move(2, "ready")
            later(hours=48, milliseconds=-1, sweep=False)
            zoe = make_person("Zoe")
            result, _swept = race(taker(game, 0, zoe), partial(later, milliseconds=1))
            assert (result, game.view().still_in, zoe.seats.count()) in [
                ("taken", [0, 1, 2], 1),
                ("not_found", [1, 2], 0),
            ]
            assert game.table.status == "playing"
            assert rebuild.matches_log(game.table)
