"""Being away, and being struck out, at stored tables: by the pages and by the API."""

import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts import lifecycle
from games.actions import away, deadlines, lobby, rebuild, rewards
from games.actions.cpus import moving, pool
from games.models import Message, Table
from games.models.seat import Outcome, Withheld
from games.rulesets.registry import RULESETS
from games.table.engine import How
from games.table.state import Status
from games.table.terms import LastStrike, Mode
from tests.api.client import ApiClient
from tests.orders.helpers import give
from tests.service.test_declared_outages import declare, miss
from tests.service.test_nudges import open_to
from tests.service.test_races import race
from tests.support.local import end_plain_turn, move_cpu, move_cpus, play_out
from tests.support.people import client_for, make_guest, make_person
from tests.support.tables import Game, open_lobby

pytestmark = pytest.mark.django_db
KEEPS_SEATS = {"last_strike": LastStrike.STAND_IN}
SHEETS = {"rent_party": "deeds", "landlords": "player"}


@pytest.fixture(autouse=True)
def _think_in_this_process(monkeypatch):
    monkeypatch.setattr(pool, "think", lambda game, situation: RULESETS[game].think(situation))


def in_days(days):
    return timezone.now() + timedelta(days=days)


def stood_in(game):
    return [game.people[seat] for seat in game.view().stand_ins]


def test_two_taps_cover_every_game_over_days_and_one_brings_them_back(later):
    ada = make_person("Ada", time_zone="Pacific/Auckland")
    games = [Game([ada, make_person("Ben")], game=key) for key in RULESETS]
    strict = Game([ada, make_person("Ben")], preset="tournament", title="The cup")
    live = Game([ada, make_person("Ben")], mode=Mode.LIVE)
    client = client_for(ada)
    assert 'href="/away/"' in client.get("/").text
    page = client.get("/away/").text
    assert "The cup" in page
    longest = re.findall(r'name="day" value="([\d-]+)"', page)[-1]
    assert "You are away until" in client.post("/away/", {"day": longest}, follow=True).text
    assert [stood_in(game) for game in (*games, strict, live)] == [[ada], [ada], [], []]
    assert {notice.topic for notice in open_to(ada)} == {str(strict.id), str(live.id)}
    for game in games:
        seat = game.people.index(ada)
        assert "I’m back" in client.get(game.url).text
        assert stood_in(game) == [ada], "Looking in is not coming back."
        other = client_for(game.people[1 - seat])
        for sheet in f"draft&to={seat}", f"{SHEETS[game.table.game]}&seat={seat}":
            assert "Ada is away until" in other.get(f"{game.url}?sheet={sheet}").text
    client.post("/away/", {"back": ""})
    assert [stood_in(game) for game in games] == [[], []]


@pytest.mark.parametrize("typed", ["", "soon", "2001-01-01", "9999-12-31", "0001-01-01"])
def test_a_bad_day_is_refused_beside_its_field(typed):
    ada = make_person()
    page = client_for(ada).post("/away/", {"until": typed})
    assert (page.status_code, 'id="until_error"' in page.text) == (400, True)
    assert ApiClient(ada).post("me/away", {"until": typed}, method="PUT").status_code == 400


def test_by_the_api_with_a_game_that_starts_meanwhile_and_the_date_ending_it(later):
    ada, until = make_person(), in_days(10)
    bot = ApiClient(ada)
    assert (
        bot.post("me/away", {"until": in_days(30.1).isoformat()}, method="PUT").status_code == 400
    )
    assert bot.post("me/away", {"until": until.isoformat()}, method="PUT").json()["until"]
    ada.refresh_from_db()
    table = open_lobby([make_person("Ben"), ada])
    assert "You are away until" in client_for(ada).get(table.get_absolute_url()).text
    lobby.start(table.pk, table.host)
    view = bot.get(f"tables/{table.pk}").json()
    assert (view["stand_ins"], view["awaited"]) == ([view["seat"]], False)
    assert open_to(ada) == []
    away.go(table.host, in_days(20))
    later(days=9)
    assert Table.objects.get(pk=table.pk).cpu_at is None
    later(days=1)
    after = bot.get(f"tables/{table.pk}").json()
    assert (after["stand_ins"], after["strikes"]) == ([1 - view["seat"]], [0, 0])
    assert (
        bot.get("me/away").json() == bot.post("me/away", method="DELETE").json() == {"until": None}
    )


def test_games_beyond_the_first_few_follow_by_the_sweep_and_strike_nobody(later, monkeypatch):
    monkeypatch.setattr(away, "WOKEN_AT_ONCE", 1)
    ada = make_person()
    games = [Game([ada, make_person("Ben")], preset="party") for _game in range(3)]
    later(hours=24, sweep=False)
    away.go(ada, in_days(5))
    assert sum(bool(stood_in(game)) for game in games) == 1
    deadlines.sweep()
    for game in games:
        assert (stood_in(game), game.view().strikes[game.people.index(ada)]) == ([ada], 0)


def test_a_guest_who_is_away_stays_away_after_signing_in(later):
    guest, ada = make_guest(), make_person()
    games = [Game([one, make_person("Ben")]) for one in (guest, ada)]
    away.go(guest, in_days(5))
    lifecycle.merge(guest, ada)
    later(seconds=1)
    assert [len(game.view().stand_ins) for game in games] == [1, 1]


def test_a_game_that_ended_meanwhile_stands_out_until_it_is_opened():
    game = Game(2)
    hiker, stayer = game.people
    away.go(hiker, in_days(10))
    game.move(1, "forfeit")
    away.come_back(hiker)
    client, heading = client_for(hiker), "Finished while you were away"
    home = client.get("/").text
    assert heading in home
    assert "A stand-in finished the game for you." in home
    assert heading not in client_for(stayer).get("/").text
    client.get(game.url)
    assert heading not in client.get("/").text


def test_a_stand_in_is_not_said_to_play_a_game_that_stands_still():
    game = Game(3)
    game.move(2, "leave_to_stand_in")
    leaver = client_for(game.people[2])
    game.move(1, "pause")
    assert "A stand-in needs no vote." in client_for(game.people[1]).get(game.url).text
    game.move(0, "pause")
    assert "so you count as ready" in leaver.get("/").text
    for seat in 0, 1:
        game.move(seat, "ready")
    assert "A stand-in is playing for you" in leaver.get("/").text
    for person in game.people[:2]:
        away.go(person, in_days(3))
    assert "nothing is played until someone is back" in leaver.get("/").text


def test_a_table_with_nothing_to_follow_goes_back_to_sleep(later):
    game = Game(2, preset="tournament")
    wake_at, version = game.table.wake_at, game.table.version
    away.go(game.people[0], in_days(5))
    later(seconds=1)
    assert (game.table.wake_at, game.table.version) == (wake_at, version)


def test_coming_back_at_one_table_is_coming_back_and_tells_what_was_played(
    later, django_capture_on_commit_callbacks
):
    game = Game(2, preset="quick")
    ada, client = game.people[0], client_for(game.people[0])
    other = Game([ada, make_person("Cleo")])
    client.get(game.url)
    give(game, 0, roll=False, jail="ask")
    away.go(ada, in_days(5))
    move_cpus(game)
    later(hours=1)
    with django_capture_on_commit_callbacks(execute=True):
        game.move(0, "come_back")
    later(seconds=1)
    assert (stood_in(game), stood_in(other)) == ([], [])
    assert "played for you" in client.get(game.url).text
    assert "Your stand-in" in client.get(f"{game.url}?sheet=since").text


@pytest.mark.parametrize("key", RULESETS)
def test_a_game_that_a_stand_in_mostly_played_pays_that_seat_nothing(monkeypatch, key):
    monkeypatch.setattr(rewards, "FEWEST_ROUNDS", 0)
    game = Game(2, game=key, rules={"round_limit": 4} if key == "rent_party" else {})
    away.go(game.people[0], in_days(5))
    play_out(game)
    hers, his = game.table.seats.all()
    assert (hers.coins, hers.withheld, hers.outcome) == (0, Withheld.STAND_IN, Outcome.FINISHED)
    assert his.coins > 0
    assert game.table.events.filter(how=How.STAND_IN, seat=0).exists()
    assert (open_to(game.people[0]), Message.objects.count()) == ([], 0)
    assert rebuild.matches_log(game.table)
    client = client_for(game.people[0])
    assert "a stand-in mostly played" in client.get(game.url).text
    assert "a stand-in took over" in client.get(f"{game.url}replay/2/").text


@pytest.mark.parametrize(
    ("body", "chosen"),
    [
        ({}, "forfeit"),
        ({"preset": "party"}, "stand_in"),
        ({"preset": "party", "last_strike": "forfeit"}, "forfeit"),
        ({"game": "landlords", "last_strike": "stand_in"}, "stand_in"),
        ({"preset": "tournament", "last_strike": "stand_in"}, None),
        ({"last_strike": "mercy"}, None),
    ],
)
def test_a_room_chooses_its_last_strike_on_the_form_and_in_the_api(body, chosen):
    ada = make_person()
    assert ApiClient(ada).post("tables", body).json().get("last_strike") == chosen
    form = {"pace": "24", "preset": "official", **body}
    page = client_for(ada).post(f"/new/?game={body.get('game', 'rent_party')}", form)
    assert chosen or 'id="id_last_strike_error"' in page.text
    assert list(Table.objects.values_list("last_strike", flat=True)) == [chosen] * 2 * bool(chosen)


def test_a_tournament_says_beforehand_that_it_has_no_stand_in(client):
    table = open_lobby(1, preset="tournament")
    assert "allows no stand-in" in client.get(f"/join/{table.code}/").text


def strike_out(later, dice):
    """Seat 0 of two, while seat 1 plays."""
    game, start = Game(2, **KEEPS_SEATS), timezone.now()
    dice((4, 6))
    miss(game, later)
    assert "a stand-in takes over" in open_to(game.people[0])[-1].line
    end_plain_turn(game, 1, dice)
    dice((4, 6))
    miss(game, later)
    assert stood_in(game) == [game.people[0]]
    return game, start


def test_someone_who_is_struck_out_is_told_once_and_comes_back_with_one_tap(later, dice):
    game, _start = strike_out(later, dice)
    end_plain_turn(game, 1, dice)
    move_cpus(game)
    [told] = open_to(game.people[0])
    assert "Come back any time" in told.line
    moderator = client_for(make_person("Mo", is_staff=True))
    assert (
        "a stand-in plays"
        in moderator.get(reverse("admin:games_table_change", args=[game.id])).text
    )
    client = client_for(game.people[0])
    assert "Take my seat back" in client.get(game.url).text
    client.post(game.url, {"play": '[{"move": "come_back"}]'})
    assert (stood_in(game), game.view().strikes) == ([], [0, 0])
    assert told not in open_to(game.people[0])


@pytest.mark.parametrize(("has_moved", "said"), [(False, "seat put back"), (True, "given back")])
def test_a_declared_outage_gives_a_struck_out_seat_back(later, dice, has_moved, said):
    game, start = strike_out(later, dice)
    if has_moved:
        end_plain_turn(game, 1, dice)
        move_cpus(game)
    report = declare(start)
    assert (said in report, "cannot" in report) == (True, False)
    assert (stood_in(game), game.view().strikes) == ([], [0, 0])
    assert "A stand-in has taken over" not in [one.title for one in open_to(game.people[0])]
    assert rebuild.matches_log(game.table)
    assert "0 tables" in declare(start)


def test_a_declared_outage_reopens_a_party_in_which_everyone_was_struck_out(later):
    game = Game(3, preset="party")
    start = timezone.now()
    while game.view().status != Status.FINISHED:
        later(hours=12)
    assert {seat.outcome for seat in game.table.seats.all()} == {Outcome.FORFEITED}
    assert "Game reopened" in declare(start)
    assert (game.view().status, stood_in(game)) == (Status.PLAYING, [])
    assert game.view().strikes == [0, 0, 0]


def test_a_thought_that_was_overtaken_by_coming_back_is_not_played(monkeypatch):
    game = Game(2)
    away.go(game.people[0], in_days(5))

    def think(key, situation):
        game.move(0, "come_back")
        return RULESETS[key].think(situation)

    monkeypatch.setattr(pool, "think", think)
    move_cpu(game)
    assert not game.table.events.filter(how=How.STAND_IN).exists()
    assert game.view(0).decision


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("by_a_move", [True, False])
def test_coming_back_races_the_stand_ins_move(by_a_move):
    for _try in range(4):
        game = Game(2)
        ada = game.people[0]
        away.go(ada, in_days(5))
        Table.objects.filter(pk=game.id).update(cpu_at=timezone.now())
        race(
            lambda: game.move(0, "come_back") if by_a_move else away.come_back(ada),  # noqa: B023
            lambda: moving.move(game.id),  # noqa: B023
        )
        move_cpus(game)
        log = list(game.table.events.values_list("how", "facts"))
        [back] = [place for place, (_how, facts) in enumerate(log) if "stand_in_ended" in facts]
        assert How.STAND_IN not in [how for how, _facts in log[back:]]
        assert (stood_in(game), game.table.cpu_at) == ([], None)
        assert set(game.view().deadlines) == set(game.view().asks)
        assert rebuild.matches_log(game.table)
