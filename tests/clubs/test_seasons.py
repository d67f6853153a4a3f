import csv
from datetime import UTC, datetime, timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts import lifecycle
from accounts.errors import UserError
from accounts.models import Block, Person
from clubs.actions import membership, rounds, seasons, sweeping, timers
from clubs.models import Placing, Season
from games.actions import rebuild, rooms
from games.models import Outage, Table
from games.models.uptime import Cause
from games.rulesets.registry import RULESETS
from games.table import stand_ins
from games.table.terms import Mode
from notifications.models import Notice
from tests.api.client import ApiClient
from tests.clubs.helpers import (
    make_club,
    make_season,
    records,
    standings,
    tables_of,
    to_next_round,
)
from tests.support.people import client_for, data_of, make_guest, make_person

pytestmark = pytest.mark.django_db


def seated(season):
    return sorted(person.name for game in tables_of(season) for person in game.people)


def champions(season):
    return [entry.member.name for entry in season.entries.filter(is_champion=True)]


@pytest.mark.parametrize(("count", "sizes"), [(20, [4] * 5), (7, [4, 3])])
def test_they_play_five_rounds_out_and_the_organizer_only_starts(count, sizes, later, settings):
    settings.CLOCK_SPEED = 1440
    people = [make_person(f"Player {number}") for number in range(count + 1)]
    organizer, *players = map(ApiClient, people)
    club = organizer.post("clubs", {"name": "Office"}).json()
    terms = {"preset": "quick", "rules": {"round_limit": 1}, "turn_hours": 48}
    terms |= {"rounds": 5, "days_between": 1, "table_size": 4}
    made = organizer.post(f"clubs/{club['id']}/seasons", terms).json()
    path = f"seasons/{made['id']}"
    assert (made["status"], made["standings"], made["rounds"]) == ("open", [], [])
    assert organizer.post(f"{path}/start").status_code == 409
    for player in players:
        player.post("clubs/join", {"code": club["code"]})
        player.post(f"{path}/join")
    assert players[0].post(f"{path}/start").status_code == 403
    [first] = organizer.post(f"{path}/start").json()["rounds"]
    assert [len(table["members"]) for table in first] == sizes
    assert all(Notice.objects.filter(person=one, is_open=True).exists() for one in people[1:])
    assert organizer.post(f"tables/{first[0]['id']}/watch").json()["status"] == "playing"
    season = Season.objects.get()
    for number in range(1, 6):
        for game in tables_of(season, number):
            assert game.play(500).view().winners
        sweeping.sweep()
        if number < 5:
            to_next_round(season, later)
    over = organizer.get(path).json()
    points = [row["points"] for row in over["standings"]]
    assert (over["status"], len(over["rounds"]), sum(points)) == ("finished", 5, count * 5 * 40)
    assert (points, over["standings"][0]["champion"]) == (sorted(points, reverse=True), True)
    names = {row["member"]: row["name"] for row in over["standings"]}
    for shown in over["rounds"][2]:
        table = Table.objects.get(pk=shown["id"])
        assert [seat.name for seat in table.seats.all()] == shown["names"]
        assert shown["names"] == [names[pk] for pk in shown["members"]]
        assert (table.fair_trades, table.allows_seat_links) == (True, False)
        assert rebuild.matches_log(table)


@pytest.mark.parametrize(
    "wrong",
    [{"rounds": 0}, {"rounds": 31}, {"days_between": 0}, {"table_size": 7}, {"preset": "no"}],
)
def test_a_plan_that_makes_no_season_is_refused(wrong):
    club, [ada] = make_club(1)
    answer = ApiClient(ada).post(f"clubs/{club.pk}/seasons", wrong)
    assert (answer.status_code, Season.objects.count()) == (400, 0)


def test_it_starts_by_itself_once_two_have_signed_up(later):
    club, [ada, ben] = make_club(2)
    season = make_season(club, [ada], start=False, starts_in_days=3)
    to_next_round(season, later)
    assert season.status == "open"
    seasons.sign_up(season.pk, ben)
    to_next_round(season, later)
    assert seated(season) == ["Ada", "Ben"]


def test_the_final_decides_the_champion_who_gets_a_trophy(later):
    club, people = make_club(4)
    season = make_season(club, people, rounds=1, table_size=2, final=True)
    winners = [game.finish(game.people[1]).people[1] for game in tables_of(season)]
    assert tables_of(season, 2) == []
    to_next_round(season, later)
    [final] = tables_of(season)
    assert set(final.people) == set(winners)
    final.finish(champion := final.people[1])
    assert [row[1:] for row in standings(season)] == [(1, 70), (2, 70), (3, 10), (3, 10)]
    assert champions(season) == [champion.name]
    assert {one.points for one in final.row.placings.all()} == {0}
    sheet = client_for(champion).get(f"/seasons/{season.pk}/standings.csv").text
    assert [row[-1] for row in csv.reader(StringIO(sheet))] == [
        "Place in the final",
        "1",
        "2",
        "",
        "",
    ]
    assert "Trophies" in client_for(champion).get("/profile/").text
    assert "Trophies" not in client_for(final.people[0]).get("/profile/").text
    told = Notice.objects.filter(topic=club.topic, is_open=True, title="Season 1 is over")
    assert [one.line for one in told] == [f"The trophy goes to {champion.name}."] * 5


def test_who_has_a_seat_in_the_next_round(later):
    club, people = make_club(6)
    ada, ben, cleo, dev, elif_, femi = people
    season = make_season(club, people[:5], rounds=3, table_size=6, days_between=1)
    tables_of(season)[0].finish(ada, ben)
    seasons.sit_out(season.pk, ada, True)
    seasons.withdraw(season.pk, ben)
    seasons.sign_up(season.pk, femi)
    Person.objects.filter(pk=cleo.pk).update(away_until=timezone.now() + timedelta(hours=50))
    to_next_round(season, later)
    assert seated(season) == ["Dev", "Elif", "Femi"]
    with pytest.raises(UserError, match="already begun"):
        seasons.sit_out(season.pk, dev, True, number=2)
    membership.leave(club.pk, elif_)
    seasons.sign_up(season.pk, ben)
    to_next_round(season, later)
    assert seated(season) == ["Ada", "Ben", "Cleo", "Dev", "Femi"]
    with pytest.raises(UserError, match="too late"):
        seasons.sign_up(season.pk, membership.join(club, make_person("Gil")).person)


def test_a_round_for_one_is_skipped_and_an_organizer_can_end_a_season_early(later):
    club, [ada, ben] = make_club(2)
    season = make_season(club, [ada, ben], final=True)
    tables_of(season)[0].finish(ben)
    seasons.sit_out(season.pk, ada, True)
    to_next_round(season, later)
    assert (season.round, seated(season)) == (2, [])
    assert "was skipped" in client_for(ada).get(season.get_absolute_url()).text
    seasons.stop(season.pk, ada)
    assert champions(season) == ["Ben"]


def test_an_organizer_who_does_not_play_hears_who_won():
    club, [ada, *players] = make_club(3)
    season = seasons.create(club.pk, ada, seasons.Plan(room=rooms.Room(), rounds=1))
    for person in players:
        seasons.sign_up(season.pk, person)
    seasons.start(season.pk, ada)
    tables_of(season)[0].finish(players[0])
    assert Notice.objects.get(person=ada, is_open=True).line == "The trophy goes to Ben."


def test_a_guest_who_signs_up_is_asked_for_a_way_to_reach_them():
    club, people = make_club([make_person(), make_guest("Gus")])
    url = make_season(club, people, start=False).get_absolute_url()
    for person in people:
        page = client_for(person).get(url).text
        assert ("confirm-email" in page) == ("We will nudge you" not in page) == person.is_guest


def test_blocked_players_sit_apart(later):
    club, people = make_club(4)
    Block.objects.create(blocker=people[2], blocked=people[1])
    season = make_season(club, people, table_size=2, days_between=1)
    for _round in range(4):
        assert all(set(game.people) != set(people[1:3]) for game in tables_of(season))
        to_next_round(season, later)


def test_a_forfeit_scores_nothing_and_a_stand_in_half(monkeypatch):
    club, people = make_club(3)
    season, (ada, ben, cleo) = make_season(club, people), people
    [game] = tables_of(season)
    game.forfeit(cleo)
    monkeypatch.setattr(stand_ins, "mostly_played", lambda _, seat: game.people[seat] == ada)
    game.finish(ada)
    assert standings(season) == [("Ben", 1, 40), ("Ada", 2, 35), ("Cleo", 3, 0)]
    assert records(club)["Ada"] == (1, 0, None)
    assert records(club)[ben.name][2] > records(club)["Cleo"][2]


def test_an_overrunning_table_has_one_more_round_and_then_the_scores_decide(later):
    club, people = make_club(2)
    season = make_season(club, people, rounds=3, days_between=1, room={"turn_hours": 48})
    [slow] = tables_of(season)
    slow.rig(cash={1: 2000})
    slow.move(0, "pause")
    slow.move(1, "pause")
    to_next_round(season, later)
    assert (season.round, slow.table.status) == (2, "paused")
    warned = Notice.objects.filter(title="Your game has run past its round", path=slow.url)
    assert [one.deadline for one in warned] == [season.deadline] * 2
    to_next_round(season, later)
    assert standings(season)[0] == (slow.people[1].name, 1, 70)
    assert "The time allowed for this game ran out" in client_for(people[0]).get(slow.url).text
    assert not warned.filter(is_open=True).exists()


def test_weekends_do_not_count_and_a_sped_up_clock_divides_the_days(time_machine, settings):
    time_machine.move_to(datetime(2027, 1, 7, 12, tzinfo=UTC), tick=False)
    club, people = make_club(2)
    plan = {"days_between": 5, "room": {"weekend_zone": "Europe/Berlin"}}
    season = make_season(club, people, **plan)
    assert season.deadline == timezone.now() + timedelta(days=7)
    assert tables_of(season)[0].table.weekend_zone == "Europe/Berlin"
    settings.CLOCK_SPEED = 24
    assert make_season(club, people, **plan).deadline == timezone.now() + timedelta(hours=5)


def test_no_round_passes_in_an_outage_and_its_time_is_given_back(later, time_machine):
    club, people = make_club(2)
    season, start = make_season(club, people, days_between=1), timezone.now()
    later(hours=1)
    time_machine.shift(timedelta(days=3))
    sweeping.sweep()
    Outage.objects.create(start=start + timedelta(hours=1), end=timezone.now())
    later(seconds=1, sweep=False)
    sweeping.sweep()
    [game] = tables_of(season)
    assert (season.round, season.deadline) == (1, start + timedelta(days=4))
    assert game.row.deadline == start + timedelta(days=5)
    now = timezone.now()
    Outage.objects.create(start=now + timedelta(hours=1), end=now, cause=Cause.CLOCK_STEP)
    timers.wake_those_owed_time()
    sweeping.sweep()
    assert game.row.deadline == start + timedelta(days=5, hours=-1)


def test_a_declared_outage_undoes_a_result_a_rating_and_a_trophy(later):
    club, people = make_club(2)
    season, start = make_season(club, people, rounds=1, days_between=30), timezone.now()
    [game] = tables_of(season)
    while game.table.status != "finished":
        later(hours=49)
    sweeping.sweep()
    assert champions(season) == [game.people[1].name]
    call_command("outage", start.isoformat(), timezone.now().isoformat(), stdout=StringIO())
    sweeping.sweep()
    season.refresh_from_db()
    assert (season.status, champions(season), records(club)) == ("running", [], {})
    assert [row[2] for row in standings(season)] == [0, 0]
    assert game.row.deadline > timezone.now()
    game.forfeit(game.people[1])
    assert champions(season) == [game.people[0].name]
    assert records(club)[game.people[0].name][:2] == (1, 1)


def test_a_broken_season_stops_no_other_and_leaves_no_half_of_a_round(later, monkeypatch):
    club, people = make_club(4)
    broken, sound = (make_season(club, people, table_size=2, days_between=1) for _ in range(2))

    def title(season, table):
        assert (season, table) != (broken, 2)
        return "A table"

    with monkeypatch.context() as patch:
        patch.setattr(rounds, "_title", title)
        to_next_round(sound, later)
    assert (broken.games.count(), sound.games.count(), Table.objects.count()) == (2, 4, 6)
    later(seconds=30, sweep=False)
    sweeping.sweep()
    assert broken.games.count() == 4


def test_a_deleted_account_forfeits_and_leaves_its_results_without_its_name(later):
    zed, ben, cleo = people = [make_person(name) for name in ("Zed", "Ben", "Cleo")]
    club, _people = make_club(people, "Zed and friends")
    season = make_season(club, people, rounds=2, days_between=1, room={"title": "The zed cup"})
    tables_of(season)[0].finish(zed, ben)
    [own] = data_of(zed)["clubs"]
    assert (own["name"], own["seasons"][0]["points"]) == ("Zed and friends", 70)
    assert own["records"][0]["rating"] == 1000 + own["games"][0]["rating_change"]
    to_next_round(season, later)
    lifecycle.erase(zed)
    tables_of(season)[0].finish(cleo)
    assert standings(season) == [("Cleo", 1, 80), ("Ben", 2, 80), ("Former member", 3, 70)]
    pages = [
        club.get_absolute_url(),
        season.get_absolute_url(),
        f"/seasons/{season.pk}/standings.csv",
    ]
    left = "".join(client_for(ben).get(page).text for page in pages)
    assert "Zed" not in left + str(list(Notice.objects.values()))
    assert "zed cup" not in left


def test_a_guest_who_signs_in_keeps_their_place_even_if_the_account_was_a_member_too(later):
    guest, ada, ben = people = [make_guest("Gus"), make_person("Ada"), make_person("Ben")]
    club, _people = make_club(people)
    alone, _people = make_club([guest], "The guest's own")
    season = make_season(club, people, days_between=1)
    tables_of(season)[0].finish(guest, ben)
    lifecycle.merge(guest, ada)
    assert alone.members.get().person == ada
    assert club.members.get(is_organizer=True).person == ada
    assert standings(season) == [("Ada", 1, 70), ("Ben", 2, 40)]
    assert records(club)["Ada"][:2] == (1, 1)
    to_next_round(season, later)
    assert (seated(season), Placing.objects.count()) == (["Ada", "Ben"], 5)


def test_the_csv_keeps_names_as_text_in_any_script():
    names = ["=1+1", 'Зоя, "Z"', "@home;-2", "李雷"]
    club, people = make_club([make_person(name) for name in names])
    season = make_season(club, people, room={"title": "Кубок"})
    tables_of(season)[0].finish(*people)
    answer = client_for(people[1]).get(f"/seasons/{season.pk}/standings.csv")
    assert answer.content.startswith(b"\xef\xbb\xbfPlace,Name,")
    assert answer["Content-Disposition"].startswith("attachment; filename*=utf-8''")
    rows = list(csv.reader(StringIO(answer.content.decode("utf-8-sig"))))
    assert rows[1] == ["1", "'=1+1", "70", "1", "1", "30", "70"]
    assert [row[1] for row in rows[2:]] == ['Зоя, "Z"', "'@home;'-2", "李雷"]
    assert "'=1+1" in client_for(people[1]).get(f"/clubs/{club.pk}/standings.csv").text


def test_a_live_table_that_starts_by_itself_waits_for_its_players():
    [game] = tables_of(make_season(*make_club(2), room={"mode": Mode.LIVE}))
    assert (game.view().hold.seats, game.view().deadlines) == ((0, 1), {})


@pytest.mark.parametrize("game", RULESETS)
def test_every_page_opens_for_a_member_at_every_stage(game, later):
    club, people = make_club(3)
    season = make_season(club, people[:2], start=False, rounds=1, final=True, room={"game": game})
    pages = ("", "standings/", "history/?before=9", "playing/?page=x", "seasons/", "members/")
    paths = [club.get_absolute_url() + page for page in pages]
    client, url = client_for(people[2]), season.get_absolute_url()

    def look(words):
        assert {client.get(path).status_code for path in paths} == {200}
        page = client.get(f"{url}?round=9&page=9&tables=0").text
        assert (words in page, "allows no stand-in" in page) == (True, False)

    look("Sign up")
    seasons.start(season.pk, people[0])
    look("Round 1 of 1")
    tables_of(season)[0].play(20).call_off()
    to_next_round(season, later)
    tables_of(season)[0].forfeit(people[0])
    look("The champion")
    assert champions(season) == ["Ben"]
