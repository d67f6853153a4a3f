"""An outage that is declared afterwards, by command or by a moderator."""

import re
from datetime import timedelta
from io import StringIO
from zoneinfo import ZoneInfo

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts import coins, lifecycle, tokens
from accounts.models import CoinEntry
from games.actions import mending, rebuild, rewards, sharing, uptime
from games.actions.cpus import seating
from games.actions.locking import lock_table
from games.admin import outages
from games.models import Intervention, Message, Outage, Share
from games.pages.recap.story import recap_of
from games.pages.table_info import TableInfo
from games.table import flow, interventions
from games.table.engine import How
from games.table.state import Status
from games.table.terms import Mode
from notifications.models import Notice
from tests.recap.played import Played, facts_of
from tests.support.people import client_for, make_person
from tests.support.tables import Game, open_lobby

pytestmark = pytest.mark.django_db
HOUR = timedelta(hours=1)
PAGE = "/admin/health/outage/"
GAMES = ["rent_party", "landlords"]


def declare(start, end=None, *options):
    out = StringIO()
    times = [at if isinstance(at, str) else at.isoformat() for at in (start, end or timezone.now())]
    call_command("outage", *times, *options, stdout=out)
    return out.getvalue()


def miss(game, later):
    later(seconds=(game.view().deadline - timezone.now()).total_seconds() + 1)


def miss_until(game, later, is_reached):
    start = timezone.now()
    while not is_reached(game.view()):
        miss(game, later)
    return start


def is_over(view):
    return view.status == Status.FINISHED


def has_strike(view):
    return any(view.strikes)


def open_notices(game):
    return list(Notice.objects.filter(topic=str(game.id), is_open=True))


def test_running_clocks_get_the_time_once_and_none_that_is_on_record(later):
    game, start = Game(), timezone.now()
    deadline = game.view().deadline
    later(hours=6)
    Outage.objects.create(start=start + 2 * HOUR, end=start + 3 * HOUR)
    said = declare(start + HOUR, start + 5 * HOUR)
    assert "get the time back" in said
    assert "not given again: 60 minutes" in said
    assert "not given again: 4 hours" in declare(start + HOUR, start + 5 * HOUR)
    with lock_table(game.id):
        pass
    assert game.view().deadline == deadline + 4 * HOUR


def test_an_outage_that_is_under_way_is_left_to_the_guard(later, time_machine):
    Game()
    start = timezone.now()
    later(hours=1)
    time_machine.shift(2 * HOUR)
    declare(start)
    uptime.beat("web_at")
    uptime.beat("sweep_at")
    spans = Outage.objects.values_list("start", "end")
    assert list(spans) == [(start, start + HOUR), (start + HOUR, start + 3 * HOUR)]


@pytest.mark.parametrize(
    ("first", "last", "left"),
    [(23, 25, 0), (12, 20, 0), (23.4, 23.5, 0), (2, 3, 1), (24.5, 25, 1), (-5, -1, 1)],
)
def test_a_strike_goes_if_its_clock_ran_out_in_the_outage_or_soon_after(later, first, last, left):
    Game(turn_hours=48)
    later(hours=6)
    game, start = Game(), timezone.now()
    miss(game, later)
    later(hours=2)
    declare(start + first * HOUR, start + last * HOUR)
    assert game.view().strikes[0] == left
    assert any(one.title == "You missed a turn" for one in open_notices(game)) == bool(left)


def test_a_repeat_leaves_a_strike_that_was_earned_afterwards(later):
    game = Game(2)
    start, end = miss_until(game, later, has_strike), timezone.now()
    assert "1 strike taken back" in declare(start, end)
    later(hours=48)
    miss_until(game, later, lambda view: view.strikes[0])
    version = game.table.version
    assert "0 tables" in declare(start, end)
    assert (game.table.version, game.view().strikes[0]) == (version, 1)


def test_missed_bids_no_longer_make_a_seat_pass(later, dice):
    game, start = Game(), timezone.now()
    dice((2, 4), (3, 5))
    for _deadline in range(4):
        miss(game, later)
    assert game.table.load_engine().state.missed_bids == [1, 1, 2]
    assert "2 missed bids no longer counted" in declare(start)
    assert game.table.load_engine().state.missed_bids == [0, 0, 0]
    assert "0 tables" in declare(start)


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("key", GAMES)
def test_a_lost_game_is_reopened_and_plays_to_a_new_end(later, monkeypatch, key, players):
    monkeypatch.setattr(rewards, "FEWEST_ROUNDS", 0)
    game = Played(players, game=key)
    start = miss_until(game, later, is_over)
    assert CoinEntry.objects.exists() or key == "landlords"
    sharing.agree(game.id, game.people[0])
    assert game.get("").status_code == 200

    lost_at = game.table.version
    assert "seat put back" in declare(start, None, "--dry-run")
    assert (game.table.version, Outage.objects.count()) == (lost_at, 0)
    assert "Game reopened" in declare(start)

    table, view = game.table, game.view()
    assert (table.status, view.still_in) == (Status.PLAYING, [*range(players)])
    assert not any(view.strikes)
    assert view.deadline == table.wake_at == timezone.now() + 24 * HOUR
    assert set(table.seats.values_list("outcome", "coins", "withheld")) == {("", 0, "")}
    assert (CoinEntry.objects.count(), Share.objects.count()) == (0, 0)
    told = [one for one in open_notices(game) if "back in the game" in one.line]
    assert {one.person for one in told} == set(game.people)
    assert "The game is over" not in {one.title for one in open_notices(game)}
    assert rebuild.matches_log(table)
    assert "0 tables" in declare(start)
    assert game.table.version == table.version

    seed = table.load_engine().state.seed
    assert seed not in ("", table.seed)
    browser = client_for(game.people[0])
    api = {"Authorization": f"Bearer {tokens.issue(game.people[0], 'tests')}"}
    for path in (
        game.url,
        f"{game.url}?sheet=since",
        f"/api/tables/{game.id}/events?after={lost_at}",
    ):
        page = browser.get(path, headers=api if path.startswith("/api") else {})
        assert page.status_code == 200
        assert "back in the game" in page.text
        assert seed not in page.text
        assert "table_restored" not in page.text

    game.play(60).finish()
    assert rebuild.matches_log(game.table)
    assert "won" in game.table.seats.values_list("outcome", flat=True)
    assert game.get("").status_code == 200
    recap = recap_of(TableInfo.of(game.table))
    assert lost_at not in [step.move for step in (*recap.rounds, *recap.turning_points)]
    for move in lost_at, table.version, game.table.version:
        assert game.regions(move)
    record = game.record()
    assert record["dice"]["later_seeds"] == [seed]
    assert not facts_of(record, "table_restored")


def test_coins_that_were_spent_leave_the_balance_below_zero(later, monkeypatch):
    monkeypatch.setattr(rewards, "FEWEST_ROUNDS", 0)
    game = Played(2)
    start = miss_until(game, later, is_over)
    paid = CoinEntry.objects.get()
    CoinEntry.objects.create(person=paid.person, amount=-paid.amount, item="bought")
    declare(start)
    assert coins.balance(paid.person) == -paid.amount
    assert client_for(paid.person).get("/shop/").status_code == 200


def test_a_seat_stays_lost_once_a_person_has_moved(later):
    game = Played(3)
    start = miss_until(game, later, lambda view: len(view.still_in) < 3)
    game.play(1)
    assert "cannot be put back, because a person has moved since" in declare(start)
    assert game.view().still_in == [1, 2]
    assert game.view().strikes[1:] == [0, 0]


def test_a_game_is_not_reopened_for_an_account_that_is_gone(later):
    game = Played(2)
    start = miss_until(game, later, is_over)
    lifecycle.erase(game.people[1])
    assert "account is gone" in declare(start)
    assert game.table.status == Status.FINISHED


def test_a_game_that_was_left_to_the_cpus_is_reopened(later, monkeypatch):
    monkeypatch.setattr("games.actions.cpus.waking._set_timer", lambda table: None)
    table = open_lobby(1)
    for _cpu in range(2):
        seating.add(table.pk, table.host)
    game, start = Played.started(table), timezone.now()
    while game.table.is_running:
        with lock_table(game.id) as locked:
            engine = locked.engine
            while cpus := [seat for seat in engine.asks if seat in engine.state.cpus]:
                flow.play_safely(engine, cpus[0], How.CPU)
                flow.advance(engine)
        if game.table.is_running:
            miss(game, later)
    assert "Game reopened" in declare(start)
    assert game.view().still_in == [0, 1, 2]
    assert game.table.cpu_at
    assert rebuild.matches_log(game.table)


def test_a_moderators_pause_neither_stops_it_nor_is_lost(later):
    game = Played(3)
    start = miss_until(game, later, lambda view: len(view.still_in) < 3)
    with lock_table(game.id) as locked:
        interventions.pause(locked.engine)
    declare(start)
    assert (game.view().still_in, game.table.status) == ([0, 1, 2], Status.PAUSED)


def test_a_live_room_waits_for_its_players(later):
    game = Played(2, mode=Mode.LIVE)
    declare(miss_until(game, later, is_over))
    assert (game.view().hold.seats, game.view().deadlines) == ((0, 1), {})


def test_a_final_call_starts_again(later):
    game = Game(2)
    for seat in 0, 1:
        game.move(seat, "pause")
    later(days=15)
    game.move(0, "ready")
    game.move(0, "final_call")
    later(hours=40)
    start, end = miss_until(game, later, is_over), timezone.now()
    assert "seat put back" in declare(start, end)
    assert (game.table.status, game.view().deadline) == (Status.FINAL_CALL, end + 48 * HOUR)
    assert rebuild.matches_log(game.table)
    miss(game, later)
    assert "0 tables" in declare(start, end)


def test_a_broken_table_stops_no_other_and_an_untouched_one_is_not_locked(later, monkeypatch):
    broken, sound, patient = Game(), Game(), Game(turn_hours=48)
    start = miss_until(sound, later, has_strike)
    broken.table.events.filter(number=broken.table.version).update(facts="[")
    locked = []
    monkeypatch.setattr(mending, "lock_table", lambda pk: locked.append(pk) or lock_table(pk))
    with pytest.raises(CommandError, match="Tables that failed: 1"):
        declare(start)
    assert (locked, sound.view().strikes[0], patient.table.last_outage) == ([sound.id], 0, 0)


@pytest.mark.parametrize(
    "typed",
    [
        ["2020-03-01 10:00", "2020-03-01 13:00"],
        ["2020-03-01T10:00:00", "now"],
        ["2020-03-01t10:00z", "2020-03-01 13:00 utc"],
        ["2020-03-01 11:00 +01:00", " 2020-03-01  13:00 "],
        ["2020-03-01", "10:00", "2020-03-01", "13:00"],
    ],
)
def test_the_command_says_what_it_understood(typed, time_machine):
    time_machine.move_to("2020-03-01 12:00 +0000", tick=False)
    open_lobby(1)
    time_machine.shift(HOUR)
    said = declare(*typed)
    assert "From March 1, 2020, 10 a.m. UTC to March 1, 2020, 1 p.m. UTC (3 hours)" in said
    assert ("taken to be in UTC" in said) == ("utc" not in typed[1])


@pytest.mark.parametrize(
    ("start", "end", "problem"),
    [
        ("2020-03-01 10:00", "2020-03-01 09:00", "must come after"),
        ("2020-03-01 10:00", "2920-03-01 10:00", "in the future"),
        ("2019-03-01 10:00", "2020-03-01 10:00", "longer than 30 days"),
        ("0001-01-01 00:00+05:00", "2020-03-01 10:00", "out of range"),
        ("2020-03-01 10:00", "2020-03-01 11:00", "No game or lobby was open then"),
        ("2020-03-01 10:00", "2020-03-01 11:00 now", "one start and one end"),
        ("2020-02-31 10:00", "2020-03-01 10:00", "not a date and time"),
        ("2020-03-01", "yesterday", "not a date and time"),
    ],
)
def test_the_command_refuses_bad_times(start, end, problem):
    Game()
    with pytest.raises(CommandError, match=problem):
        declare(start, end)
    assert not Outage.objects.exists()


def test_a_moderator_sees_what_it_will_do_and_then_does_it(later, monkeypatch):
    games = [Played(2), Played(2)]
    start = miss_until(games[0], later, is_over).replace(second=0, microsecond=0)
    later(minutes=2)
    zone = ZoneInfo("Asia/Tokyo")
    browser = client_for(make_person("Mo", is_staff=True, time_zone=zone.key))
    typed = {"start": start, "end": timezone.now()}
    form = {name: f"{at.astimezone(zone):%Y-%m-%dT%H:%M}" for name, at in typed.items()}
    assert client_for(games[0].people[0]).post(PAGE, form).status_code == 403
    assert "required" in browser.post(PAGE, form | {"declare": ""}).text
    form["reason"] = "The router broke."
    assert "must come after" in browser.post(PAGE, form | {"end": form["start"]}).text
    assert browser.post(PAGE, form).text.count("seat put back") == 2
    assert not Outage.objects.exists()

    monkeypatch.setattr(outages, "SECONDS_A_REQUEST", 0)
    page = browser.post(PAGE, form | {"declare": ""}).text
    assert "1 more table has yet" in page
    after = re.search('name="after" value="(.+?)"', page)[1]
    assert "Done." in browser.post(PAGE, form | {"declare": "", "after": after}).text
    assert Outage.objects.get().start == start
    assert {game.table.status for game in games} == {Status.PLAYING}
    acts = Intervention.objects.values_list("act", flat=True)
    assert sorted(acts) == ["outage", "put_back", "put_back"]
    assert Message.objects.filter(key="moderator_outage", text=form["reason"]).count() == 2
    assert "declared an outage" in games[0].get("").text
